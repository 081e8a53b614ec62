package core

import "cmp"

const stepsKept = 200

// add counts a turn into a session's sum.
func (u *TurnUsage) add(turn *TurnUsage) {
	if turn == nil {
		return
	}
	*u = TurnUsage{
		InputTokens: sum(u.InputTokens, turn.InputTokens), OutputTokens: sum(u.OutputTokens, turn.OutputTokens), Cost: sum(u.Cost, turn.Cost),
		ContextUsed: cmp.Or(turn.ContextUsed, u.ContextUsed), ContextSize: cmp.Or(turn.ContextSize, u.ContextSize),
	}
}

func sum[N int64 | float64](a, b *N) *N {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	return new(*a + *b)
}

// cleanSteps keeps the last steps of a turn, each on one line.
func cleanSteps(steps []Step) []Step {
	steps = steps[max(0, len(steps)-stepsKept):]
	for i := range steps {
		steps[i].Title = clip(steps[i].Title, maxSummaryChars)
	}
	return steps
}
