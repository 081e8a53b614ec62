package conversation

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/client"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// Attach asks for a file of this machine, and uploads it to go with the next message.
func (c *Conversation) Attach() tea.Cmd {
	e := c.env
	return e.Open(&ui.Form{
		Title: e.T("host.attach_title"), Verb: e.T("host.attach"), Fields: []ui.Field{{Name: "path", Label: e.T("host.path"), Hint: e.T("host.path_hint")}},
		Submit: func(v ui.Values) ui.Request {
			path := e.Path(v["path"])
			return func(ctx context.Context, server *client.Client) (ui.Step, error) {
				file, err := ui.Upload(ctx, server, path)
				return func() tea.Cmd { c.Files = append(c.Files, file); return nil }, err
			}
		},
	})
}

func (c *Conversation) attached(files []core.Attachment) string {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = term.Line(file.Name)
	}
	return c.env.Muted.Render(c.env.T("host.attached", strings.Join(names, ", ")))
}
