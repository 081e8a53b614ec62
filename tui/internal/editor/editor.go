// Package editor lets the person change a text in VISUAL or EDITOR. Until the server has taken the
// result, it stays in a file.
package editor

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"wb/internal/client"
	"wb/internal/shell"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

type draft struct {
	env            *ui.Env
	name, original string
	save           func(text string) ui.Request
	file           string
}

// Edit gives the terminal to the editor, and saves the text if it was changed. The end of name
// names the editor's file, so that it knows the kind of text.
func Edit(e *ui.Env, name, text string, save func(text string) ui.Request) tea.Cmd {
	d, parent := &draft{env: e, name: name, original: text, save: save}, e.Getenv("TMPDIR")
	return func() tea.Msg {
		folder, err := os.MkdirTemp(parent, "wb-edit-")
		if err == nil {
			d.file = filepath.Join(folder, plainName(name))
			err = os.WriteFile(d.file, []byte(text), 0o600)
		}
		if err != nil {
			return ui.Fail(fmt.Errorf("make a file to edit: %w", err))()
		}
		return ui.Step(d.open)
	}
}

// plainName keeps an agent's choice of name from meaning anything to a shell or an editor.
func plainName(name string) string {
	plain := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' || r == '-' {
			return r
		}
		return '_'
	}, path.Base(name))
	if strings.Trim(plain, ".") == "" {
		return "text"
	}
	return plain
}

func (d *draft) open() tea.Cmd {
	e := d.env
	command := shell.Editor(e.Context, e.Getenv, d.file)
	// Bubble Tea would hand over the Screen, which is no file, and so give the editor a pipe.
	command.Env, command.Stdout = e.Environ, e.Screen.File
	return tea.ExecProcess(command, func(ended error) tea.Msg {
		text, unread := os.ReadFile(d.file)
		if unread == nil && string(text) == d.original {
			d.discard()
		}
		return ui.Step(func() tea.Cmd { return d.closed(string(text), ended, unread) })
	})
}

func (d *draft) closed(text string, ended, unread error) tea.Cmd {
	e := d.env
	switch {
	case unread != nil:
		return ui.Fail(fmt.Errorf("read the edited file: %w", unread))
	case text == d.original && ended != nil:
		return ui.Send(ui.Notice{Text: e.T("editor.failed", ended.Error()), Failed: true})
	case text == d.original:
		return ui.Say(e.T("editor.unchanged", d.name))
	case !utf8.ValidString(text):
		d.refused(e.T("editor.not_utf8"))
		return nil
	case ended != nil:
		d.refused(e.T("editor.failed", ended.Error()))
		return nil
	}
	save := d.save(text).Then(func() tea.Cmd { return ui.Send(ui.Wrote{}) })
	return e.Try(func(ctx context.Context, c *client.Client) (ui.Step, error) {
		step, err := save(ctx, c)
		if err == nil {
			d.discard()
		}
		return step, err
	}, func(err error) { d.refused(err.Error()) })
}

func (d *draft) refused(why string) {
	e := d.env
	e.Open(&ui.Form{
		Title: e.T("editor.not_saved", term.Line(d.name)), Verb: e.T("editor.again"),
		Note:  e.Failure().Label(term.Line(why)) + "\n\n" + e.T("editor.kept", e.Code.Render(term.Line(d.file))),
		Apply: func(ui.Values) tea.Cmd { return d.open() },
	})
}

// discard leaves at worst a copy in a folder that only the person can read.
func (d *draft) discard() { _ = os.RemoveAll(filepath.Dir(d.file)) }
