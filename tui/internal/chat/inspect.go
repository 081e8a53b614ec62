package chat

import (
	"cmp"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/conversation"
	"wb/tui/internal/ui"
)

func (t *tab) amount(n *int64) string {
	switch {
	case n == nil:
		return t.env.T("word.unknown")
	case *n >= 1e6:
		return fmt.Sprintf("%.1fM", float64(*n)/1e6)
	case *n >= 1e3:
		return fmt.Sprintf("%.1fk", float64(*n)/1e3)
	}
	return fmt.Sprint(*n)
}

// usage words tokens, context use and cost. What the host did not report is unknown, never 0.
func (t *tab) usage(u core.TurnUsage) (tokens, context, cost string) {
	e := t.env
	tokens, context, cost = e.T("word.unknown"), t.amount(u.ContextUsed), e.T("word.unknown")
	if u.InputTokens != nil || u.OutputTokens != nil {
		tokens = e.T("host.in_out", t.amount(u.InputTokens), t.amount(u.OutputTokens))
	}
	if u.ContextUsed != nil && u.ContextSize != nil && *u.ContextSize > 0 {
		context = fmt.Sprintf("%.0f%%", 100*float64(*u.ContextUsed)/float64(*u.ContextSize))
	}
	if u.Cost != nil {
		if cost = fmt.Sprintf("$%.2f", *u.Cost); *u.Cost > 0 && *u.Cost < 0.01 {
			cost = "<$0.01"
		}
	}
	return tokens, context, cost
}

// usageRule is the rule under a session's head, with its usage on it.
func (t *tab) usageRule(s core.Session, width int) string {
	e := t.env
	if s.Mode == core.ModeRegistered {
		return e.Rule(width)
	}
	tokens, context, cost := t.usage(s.Usage)
	parts := []string{e.T("host.tokens_are", tokens), e.T("host.context_is", context), e.T("host.cost_is", cost)}
	for len(parts) > 1 && term.Width(e.Join(parts...))+2 > width {
		parts = parts[1:]
	}
	text := " " + e.Muted.Render(e.Join(parts...))
	return e.Rule(width-term.Width(text)) + text
}

// inspect shows what wb knows of a session at once, and what its host says when that comes.
func (t *tab) inspect(s core.Session) tea.Cmd {
	e, form := t.env, &ui.Form{Title: t.title("host.inspect", s)}
	switch reason := unsupported(s, "inspect"); {
	case reason != "":
		form.Note = t.inspection(s, nil, e.T("host.unsupported", reason))
	case !e.CanWrite():
		form.Note = t.inspection(s, nil, e.T("shell.read_only"))
	default:
		form.Note = t.inspection(s, nil, e.T("word.loading"))
		request := ui.CallHost(api.SessionInspect, ref(s), func(inside core.Inspection) tea.Cmd {
			s.Usage = inside.Usage
			form.Note = t.inspection(s, &inside, "")
			return nil
		})
		return tea.Batch(e.Open(form), e.Try(request, func(err error) { form.Note = t.inspection(s, nil, term.Line(err.Error())) }))
	}
	return e.Open(form)
}

// inspection lays out a session. If inside is nil, missing says why.
func (t *tab) inspection(s core.Session, inside *core.Inspection, missing string) string {
	e, p := t.env, &ui.Page{Env: t.env, Width: ui.NoteWidth}
	tokens, context, cost := t.usage(s.Usage)
	if s.Usage.ContextUsed != nil && s.Usage.ContextSize != nil {
		context = e.Join(context, t.amount(s.Usage.ContextUsed)+" / "+t.amount(s.Usage.ContextSize))
	}
	p.Fact(e.T("host.model"), e.Join(cmp.Or(term.Line(s.Model), e.T("host.default")), term.Line(s.Effort)))
	p.Fact(e.T("chat.directory"), term.Line(s.Directory))
	p.Fact(e.T("chat.host"), e.Join(term.Line(s.Host), term.Line(s.Machine), term.Line(s.NativeID)))
	p.Fact(e.T("host.tokens"), tokens)
	p.Fact(e.T("host.context"), context)
	p.Fact(e.T("host.cost"), cost)
	if inside == nil {
		p.Heading(e.T("host.inside"), "")
		p.Wrap(e.Muted.Render(missing))
	} else {
		section(p, e.T("host.todos"), inside.Todos, func(todo core.Todo) {
			status := map[string]core.TaskStatus{"in_progress": core.TaskDoing, "completed": core.TaskAccepted}[todo.Status]
			p.Hang(e.Task(status, false).String()+" ", term.Line(todo.Text))
		})
		section(p, e.T("host.subagents"), inside.Subagents, func(step core.Step) { p.Add(conversation.Step(e, step, true, p.Width)) })
		section(p, e.T("host.queue"), inside.Queue, func(text string) { p.Hang(e.Message(core.MessageQueued).String()+" ", term.Line(text)) })
	}
	p.Heading(e.T("host.abilities"), "")
	var supported, reasons []string
	lacking := map[string][]string{}
	for _, ability := range t.abilities[s.ID] {
		name := ui.Name(e, "ability", ability.Name)
		if ability.Supported {
			supported = append(supported, name)
		} else if lacking[ability.Why] = append(lacking[ability.Why], name); len(lacking[ability.Why]) == 1 {
			reasons = append(reasons, ability.Why)
		}
	}
	if len(supported) > 0 {
		p.Hang(e.Fact(true).String()+" ", strings.Join(supported, ", "))
	}
	for _, reason := range reasons {
		p.Hang(e.Fact(false).String()+" ", strings.Join(lacking[reason], ", ")+"\n"+e.Muted.Render(e.T("host.unsupported", term.Line(reason))))
	}
	return strings.Join(p.Lines, "\n")
}

// section tells a part that the host does not reveal, which is nil, from one that is empty.
func section[T any](p *ui.Page, title string, items []T, draw func(T)) {
	aside := ""
	if items == nil {
		aside = p.Env.T("word.unknown")
	} else if len(items) == 0 {
		aside = p.Env.T("word.none")
	}
	p.Heading(title, aside)
	for _, item := range items {
		draw(item)
	}
}
