package conversation

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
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
				data, err := readAttachment(path)
				if err != nil {
					return nil, err
				}
				file, err := server.Upload(ctx, filepath.Base(path), data)
				return func() tea.Cmd { c.Files = append(c.Files, file); return nil }, err
			}
		},
	})
}

// readAttachment looks before it reads: a pipe or a device might never end.
func readAttachment(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, fmt.Errorf("read the file: %w", err)
	case !info.Mode().IsRegular():
		return nil, core.Errorf(core.Invalid, "%s is not a regular file", path)
	case info.Size() > core.MaxUploadBytes:
		return nil, core.Errorf(core.TooLarge, "%s is over the limit of %d MiB", path, core.MaxUploadBytes>>20)
	}
	return os.ReadFile(path)
}

func (c *Conversation) attached(files []core.Attachment) string {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = term.Line(file.Name)
	}
	return c.env.Muted.Render(c.env.T("host.attached", strings.Join(names, ", ")))
}
