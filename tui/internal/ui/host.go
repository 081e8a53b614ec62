package ui

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
)

// hostTimeout outlasts the server's own wait for a bridge, so that the server says how that ended.
const hostTimeout = 100 * time.Second

// CallHost is Call for a use case that waits for a host.
func CallHost[In, Out any](endpoint api.Endpoint[In, Out], in In, then func(Out) tea.Cmd) Request {
	return func(ctx context.Context, c *client.Client) (Step, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), hostTimeout)
		defer cancel()
		return Call(endpoint, in, then)(ctx, c)
	}
}

// Await opens a dialog at once, and replaces it by the form that is made of a call's answer. If the
// person has closed it by then, nothing opens over what they went on to do.
func Await[In, Out any](e *Env, title string, endpoint api.Endpoint[In, Out], in In, build func(Out) *Form) tea.Cmd {
	waiting := &Form{Title: title, Note: e.Muted.Render(e.T("word.loading"))}
	request := CallHost(endpoint, in, func(out Out) tea.Cmd {
		if !e.Showing(waiting) {
			return nil
		}
		return e.Open(build(out))
	})
	return tea.Batch(e.Open(waiting), e.Try(request, func(err error) { waiting.Note, waiting.writer.Err = "", err }))
}

// RestartQueue gets a session's messages moving again.
func (e *Env) RestartQueue(session core.SessionID) Action {
	return Action{Key: "R", Label: "host.restart", Writes: true, Run: func() tea.Cmd {
		return e.Do(CallHost(api.SessionRestart, core.Ref{ID: session.String()}, func(s core.Session) tea.Cmd {
			return Say(e.T("host.restarted", s.Name))
		}))
	}}
}
