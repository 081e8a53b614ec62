package overview

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// showChannels says how each way out of wb is doing, and offers to try them all.
func showChannels(e *ui.Env) tea.Cmd {
	title := e.T("channels.title")
	return ui.Await(e, title, api.ChannelList, core.None{}, func(channels core.List[core.Channel]) *ui.Form {
		if len(channels.Items) == 0 {
			return &ui.Form{Title: title, Note: e.T("channels.none")}
		}
		p := &ui.Page{Env: e, Width: ui.NoteWidth}
		for _, c := range channels.Items {
			var waiting, worked string
			if c.Waiting > 0 {
				waiting = e.T("channels.waiting", c.Waiting)
			}
			if !c.WorkedAt.IsZero() {
				worked = e.T("channels.worked", e.Words.Moment(c.WorkedAt, e.Now()))
			}
			channel(p, c.ID, c.Status, e.Join(term.Line(c.Format), waiting, worked), c.Why)
		}
		form := &ui.Form{Title: title, Note: strings.Join(p.Lines, "\n"), Verb: e.T("channels.test")}
		if e.CanWrite() {
			form.Apply = func(ui.Values) tea.Cmd { return testChannels(e) }
		}
		return form
	})
}

func testChannels(e *ui.Env) tea.Cmd {
	title := e.T("channels.title")
	return ui.Await(e, title, api.ChannelTest, core.ChannelTest{}, func(trials core.List[core.ChannelTrial]) *ui.Form {
		p := &ui.Page{Env: e, Width: ui.NoteWidth}
		for _, trial := range trials.Items {
			channel(p, trial.ID, trial.Status, "", trial.Why)
		}
		return &ui.Form{Title: title, Note: strings.Join(p.Lines, "\n")}
	})
}

func channel(p *ui.Page, name, status, about, problem string) {
	e, mark := p.Env, p.Env.Fact(status != "untried")
	switch status {
	case "retrying":
		mark = e.Warning()
	case "failing", "failed":
		mark = e.Failure()
	}
	p.Hang(mark.String()+" ", e.Join(e.Bold.Render(term.Line(name)), mark.Render(ui.Name(e, "channels.status", status)), e.Muted.Render(about)))
	if problem != "" {
		p.Hang("  ", term.Line(problem))
	}
}
