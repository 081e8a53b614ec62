package review

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/client"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// shownBytes is how much of a log's end is laid out.
const shownBytes = 256 << 10

// attachment is a file that came with the report. It is downloaded when its pane is first shown.
type attachment struct {
	core.Attachment
	env    *ui.Env
	pane   pane
	asked  bool
	err    error
	text   *string
	binary bool
}

// keepAttachments follows the report's list, and keeps what was read of those that stay.
func (p *Page) keepAttachments() {
	known := p.attachments
	if p.attachments = nil; p.review.Report == nil {
		return
	}
	for _, file := range p.review.Report.Attachments {
		if i := slices.IndexFunc(known, func(a *attachment) bool { return a.Attachment == file }); i >= 0 {
			p.attachments, known = append(p.attachments, known[i]), slices.Delete(known, i, i+1)
			continue
		}
		a := &attachment{Attachment: file, env: p.env, binary: strings.HasPrefix(file.MediaType, "image/")}
		a.pane = pane{title: func() string { return term.Line(a.Name) }, layOut: a.page}
		p.attachments = append(p.attachments, a)
	}
}

func (p *Page) focusedAttachment() *attachment {
	if i := slices.IndexFunc(p.attachments, func(a *attachment) bool { return &a.pane == p.focus }); i >= 0 {
		return p.attachments[i]
	}
	return nil
}

func (a *attachment) load() tea.Cmd {
	if a.asked || a.binary {
		return nil
	}
	a.asked, a.err = true, nil
	return a.env.Try(func(ctx context.Context, c *client.Client) (ui.Step, error) {
		data, err := c.Download(ctx, a.ID)
		tail, binary := string(data[max(len(data)-shownBytes, 0):]), bytes.IndexByte(data, 0) >= 0
		return func() tea.Cmd {
			a.text, a.binary = &tail, binary
			a.pane.Redraw()
			return nil
		}, err
	}, func(err error) {
		a.asked, a.err = false, err
		a.pane.Redraw()
	})
}

func (a *attachment) page(p *ui.Page) {
	e := a.env
	p.Heading(term.Line(a.Name), e.Join(term.Line(a.MediaType), term.Size(float64(a.Size))))
	switch {
	case a.binary:
		p.Wrap(e.Muted.Render(e.T("review.not_text")))
	case a.err != nil:
		p.Wrap(e.Failure().Label(term.Line(a.err.Error())))
	case a.text == nil:
		p.Add(e.Muted.Render(e.T("word.loading")))
	default:
		if a.Size > shownBytes {
			p.Wrap(e.Warning().Label(e.T("review.tail", term.Size(shownBytes))))
		}
		p.Verbatim("", term.Style{}, strings.TrimRight(term.Text(*a.text), "\n"))
	}
}

func (a *attachment) askSave() tea.Cmd {
	e := a.env
	return e.Open(&ui.Form{
		Title: term.Line(a.Name), Fields: []ui.Field{{Name: "path", Label: e.T("review.save_to"), Value: term.Line(filepath.Base(a.Name))}},
		Submit: func(v ui.Values) ui.Request {
			path := e.Path(v["path"])
			return func(ctx context.Context, c *client.Client) (ui.Step, error) {
				data, err := c.Download(ctx, a.ID)
				if err == nil {
					err = create(path, data)
				}
				return func() tea.Cmd { return ui.Say(e.T("tasks.saved", path)) }, err
			}
		},
	})
}

// create never replaces a file: the name on offer is an agent's.
func create(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return fmt.Errorf("save the file: %w", err)
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
