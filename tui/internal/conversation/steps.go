package conversation

import (
	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// steps draws the last of a turn's steps, or all of them when unfolded.
func (c *Conversation) steps(m core.Message, width int) (lines []string) {
	e, steps := c.env, m.Steps
	if hidden := len(steps) - foldedLines; hidden > 1 && !c.Unfolded {
		steps, lines = steps[hidden:], []string{"  " + e.Muted.Render(e.T("host.earlier_steps", hidden))}
	}
	for _, step := range steps {
		lines = append(lines, "  "+Step(e, step, m.Status.Pending(), width-2))
	}
	return lines
}

// Step draws a tool's use or a subagent, with the time it has taken. One with no end has a known
// time only while its turn is running.
func Step(e *ui.Env, step core.Step, running bool, width int) string {
	mark, took, title := e.Message(core.MessageAnswered), "", term.Line(step.Title)
	switch {
	case step.EndedAt.IsZero() && !running:
		mark, took = e.Activity(core.ActivityUnknown), e.T("host.no_end")
	case step.EndedAt.IsZero():
		if mark = e.Activity(core.ActivityWorking); !step.StartedAt.IsZero() {
			took = e.Words.Duration(e.Now().Sub(step.StartedAt))
		}
	case !step.StartedAt.IsZero():
		took = e.Words.Duration(step.EndedAt.Sub(step.StartedAt))
	}
	if step.Failed {
		mark, took = e.Failure(), e.Join(e.T("message.failed"), took)
	}
	if step.Subagent {
		title = e.T("host.subagent", title)
	}
	return e.Spread(mark.String()+" "+e.Muted.Render(title), e.Muted.Render(took), width)
}
