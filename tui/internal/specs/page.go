package specs

import (
	"fmt"
	"strconv"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/card"
	"wb/tui/internal/markdown"
	"wb/tui/internal/ui"
)

func label(s core.Spec) string { return fmt.Sprint(term.Line(s.Name), " v", s.Version) }

// state says where a version stands, and of a draft what became of its sign-off.
func state(e *ui.Env, s core.Spec) (term.Mark, string) {
	name := ui.Name(e, "specs.status", s.Status)
	switch {
	case s.Status == core.SpecDraft && s.SignoffStatus == core.DecisionOpen:
		return e.Warning(), e.T("specs.awaits")
	case s.Status == core.SpecDraft && s.SignoffStatus != "":
		return e.Decision(s.SignoffStatus), e.Join(name, e.T("specs.signoff_is", ui.Name(e, "decision", s.SignoffStatus)))
	case s.Status == core.SpecDraft:
		return e.Task(core.TaskTodo, false), name
	case s.Status == core.SpecExecuting:
		return e.Task(core.TaskDoing, false), name
	case s.Status == core.SpecSuperseded:
		return e.Task(core.TaskCancelled, false), e.T("specs.superseded_by", s.SupersededBy)
	}
	return e.Fact(true), name
}

func (t *tab) entries() []ui.Entry {
	e, entries := t.Env, make([]ui.Entry, len(t.specs))
	for i, s := range t.specs {
		mark, status := state(e, s)
		entries[i] = ui.Entry{
			Key: s.ID.String(), Mark: mark, Name: s.ID.String(), Title: term.Line(s.Title), When: e.Words.Time(s.Edited.At, e.Now()),
			State: e.Join(mark.Render(status), e.Muted.Render(e.Join(ui.Name(e, "specs.kind", s.Kind), label(s), term.Line(e.Words.Actor(s.Author.By))))),
		}
	}
	return entries
}

func page(p *ui.Page, s core.SpecDetail) {
	e := p.Env
	mark, status := state(e, s.Spec)
	p.Title(s.ID.String(), term.Line(s.Title))
	p.Wrap(e.Join(mark.Label(status), e.Muted.Render(e.Join(ui.Name(e, "specs.kind", s.Kind), label(s.Spec), e.Stamp(s.Edited)))))
	if s.Approval != nil {
		p.Fact(e.T("specs.field.approved"), e.Join(e.Stamp(*s.Approval), s.Signoff.String()))
	}
	if s.For != 0 {
		p.Fact(e.T("specs.field.for"), e.Accent.Render(s.For.String()))
	}
	if card.Document(p, s.Document); len(s.Work) > 0 {
		p.Heading(e.T("specs.tasks"), strconv.Itoa(len(s.Work)))
	}
	painter := e.Painter(p.Width)
	for _, task := range s.Work {
		p.Add(e.Spread(e.Accent.Render(task.ID.String())+"  "+term.Line(task.Title), painter.Status(task, p.Width/2), p.Width))
	}
	p.Heading(e.T("specs.text"), "")
	p.Add(markdown.Render(e.Theme, s.Text, p.Width)...)
	if len(s.Comments) > 0 {
		p.Heading(e.T("specs.comments"), strconv.Itoa(len(s.Comments)))
	}
	for _, comment := range s.Comments {
		about := e.Stamp(comment.Stamp)
		if comment.ReplyTo != 0 {
			about = e.Join(about, e.T("specs.reply_to", comment.ReplyTo))
		}
		p.Wrap(e.Accent.Render(fmt.Sprint("#", comment.Number)) + " " + e.Muted.Render(about))
		p.Indent(markdown.Render(e.Theme, comment.Text, p.Width-2))
	}
}
