package chat

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// linkCheck is the dialog of a link test, which follows the test while it is open.
type linkCheck struct {
	form    *ui.Form
	session core.Ref
	loader  ui.Loader
}

func (t *tab) testLink(s core.Session) tea.Cmd {
	title := t.title("host.test", s)
	return ui.Await(t.env, title, api.SessionTest, ref(s), func(test core.LinkTest) *ui.Form {
		t.check = &linkCheck{form: &ui.Form{Title: title, Note: describeTest(t.env, test)}, session: ref(s)}
		return t.check.form
	})
}

func (l *linkCheck) open(e *ui.Env) bool { return l != nil && e.Showing(l.form) }

func (l *linkCheck) load(e *ui.Env) tea.Cmd {
	if !l.open(e) {
		return nil
	}
	return l.loader.Fetch(e, ui.Call(api.SessionTestResult, l.session, func(test core.LinkTest) tea.Cmd {
		l.form.Note = describeTest(e, test)
		return nil
	}))
}

func describeTest(e *ui.Env, test core.LinkTest) string {
	p := &ui.Page{Env: e, Width: ui.NoteWidth}
	p.Add(e.Join(e.Bold.Render(ui.Name(e, "link", test.Status)), e.Muted.Render(test.ID.String())), "")
	for _, step := range test.Steps {
		mark := e.Fact(step.Status == "passed")
		switch step.Status {
		case "waiting":
			mark = e.Message(core.MessageQueued)
		case "failed":
			mark = e.Failure()
		}
		p.Add(mark.String() + " " + term.Pad(ui.Name(e, "link", step.Name), 12) + mark.Render(ui.Name(e, "link", step.Status)))
		for _, text := range []string{step.Why, step.Fix} {
			if text != "" {
				p.Hang("  ", term.Text(text))
			}
		}
	}
	return strings.Join(p.Lines, "\n")
}
