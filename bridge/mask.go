package bridge

import (
	"slices"
	"strings"

	"wb/core"
	"wb/internal/secret"
)

// maxPostedBytes lets two texts fit in a request however much JSON escapes them.
const maxPostedBytes = core.MaxRequestBytes / 16

// fit masks a result and brings it within the size of a request. Text is masked
// before it is cut, since half a secret has no shape.
func (b *bridge) fit(result core.OrderResult) core.OrderResult {
	masker := b.masker()
	mask := masker.Unfinished
	if result.Outcome == core.OrderDone {
		mask = masker.Text
	}
	result.Reply, result.Why = clip(mask(result.Reply), maxPostedBytes), clip(masker.Text(result.Why), maxPostedBytes)
	if result.Details == nil {
		return result
	}
	details := *result.Details
	line := func(text *string) { *text = clipLine(masker.Text(*text)) }
	details.Steps, details.Inspection.Subagents = maskSteps(masker, details.Steps), maskSteps(masker, details.Inspection.Subagents)
	details.Command, details.Inspection.Queue = changed(details.Command, line), changed(details.Inspection.Queue, line)
	details.Inspection.Todos = changed(details.Inspection.Todos, func(t *core.Todo) { line(&t.Text) })
	details.Discovered = changed(details.Discovered, func(d *core.Discovered) { d.Title = clipLine(masker.Unfinished(d.Title)) })
	result.Details = &details
	return result
}

// maskSteps takes titles as unfinished, because hosts cut them short.
func maskSteps(masker *secret.Masker, steps []core.Step) []core.Step {
	return changed(steps, func(s *core.Step) { s.Title = clipLine(masker.Unfinished(strings.TrimSuffix(s.Title, "…"))) })
}

// changed returns a copy of items with change applied to each.
func changed[T any](items []T, change func(*T)) []T {
	items = slices.Clone(items)
	for i := range items {
		change(&items[i])
	}
	return items
}

func clipLine(text string) string {
	const limit = 1000
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

// clip cuts the middle out of text that is longer than limit bytes.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	const mark = "\n[… cut by wb …]\n"
	keep := (limit - len(mark)) / 2
	return strings.ToValidUTF8(text[:keep]+mark+text[len(text)-keep:], "")
}
