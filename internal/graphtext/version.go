package graphtext

import (
	"wb/core"
	"wb/internal/term"
)

// leastPart is the fewest columns in which the start of a phrase is worth showing.
const leastPart = 12

// version gives a version's name and as much of how it stands as suits width, most important first.
func (p Painter) version(v core.Version, width int) string {
	theme, w := p.Theme, p.Words
	var parts []string
	say := func(style term.Style, text string) { parts = append(parts, style.Render(term.Line(text))) }
	switch {
	case v.Release != nil:
		say(theme.Good, w.T("graph.released", w.Day(v.Release.At, p.Now)))
		say(theme.Muted, w.T("graph.accepted", v.Progress.Accepted))
	case v.Progress.Total == 0:
		say(theme.Muted, w.T("graph.no_tasks"))
	default:
		say(theme.Muted, w.T("graph.progress", v.Progress.Accepted, v.Progress.Total))
	}
	if v.Status == core.VersionPlanned {
		if v.Late {
			say(theme.Bad, w.T("word.late"))
		}
		if v.Due != "" {
			say(theme.Muted, w.T("word.due", w.Date(v.Due, p.Now)))
		}
		if !v.ETA.IsZero() {
			say(theme.Muted, w.T("word.eta", w.Time(v.ETA, p.Now)))
		}
		if len(v.CriticalPath) > 1 {
			say(theme.Muted, theme.Punctuation(w.T("graph.critical", path(v.CriticalPath))))
		}
	}
	say(theme.Muted, v.Goal)
	name, text := theme.Bold.Render(term.Line(v.ID))+gap, ""
	for _, part := range parts {
		if term.Width(name+theme.Join(text, theme.Truncate(part, leastPart))) > width {
			break
		}
		text = theme.Join(text, part)
	}
	return name + text
}

// path shows only the start of a long path, since the server may have sent no more than that.
func path(ids []core.TaskID) string {
	if len(ids) > 3 {
		return join(ids[:2], " → ") + " → …"
	}
	return join(ids, " → ")
}
