// Package files browses, reads and edits the files in a session's directory, through its bridge.
package files

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/tui/internal/editor"
	"wb/tui/internal/ui"
)

// Page shows one folder or file at a time. It reads only when asked, since each read goes to a bridge.
type Page struct {
	env     *ui.Env
	session core.Session
	leave   func() tea.Cmd
	// loader is that of the latest read, and file the last thing read, if any.
	loader *ui.Loader
	file   *core.File
	list   ui.List
	sheet  ui.Sheet
	// headHeight is as last drawn, for the mouse.
	headHeight int
}

// Open reads the session's directory. leave is called when the person has done.
func Open(env *ui.Env, session core.Session, leave func() tea.Cmd) (*Page, tea.Cmd) {
	p := &Page{env: env, session: session, leave: leave}
	return p, p.read("")
}

func (p *Page) ref(path string) core.FileRef {
	return core.FileRef{ID: p.session.ID.String(), Path: path}
}

func (p *Page) read(path string) tea.Cmd {
	loader := &ui.Loader{}
	p.loader = loader
	return loader.Fetch(p.env, ui.CallHost(api.FileShow, p.ref(path), func(file core.File) tea.Cmd {
		if loader == p.loader {
			p.show(file)
		}
		return nil
	}))
}

func (p *Page) show(file core.File) {
	keys := make([]string, len(file.Entries))
	for i, entry := range file.Entries {
		keys[i] = entry.Path
	}
	last := p.file
	moved := last != nil && last.Path != file.Path
	if moved {
		p.list, p.sheet = ui.List{}, ui.Sheet{}
	}
	if p.list.SetRows(keys); moved {
		p.list.Select(last.Path)
	}
	p.file = &file
	p.sheet.Redraw()
}

func (p *Page) openEntry() tea.Cmd {
	entry := p.file.Entries[p.list.Index()]
	if entry.Why != "" {
		return ui.Send(ui.Notice{Text: entry.Why, Failed: true})
	}
	return p.read(entry.Path)
}

func (p *Page) edit() tea.Cmd {
	e, file := p.env, *p.file
	return editor.Edit(e, file.Path, file.Text, func(text string) ui.Request {
		return ui.CallHost(api.FileSave, core.FileSave{FileRef: p.ref(file.Path), Text: text, Revision: file.Revision}, func(core.File) tea.Cmd {
			return tea.Batch(ui.Say(e.T("tasks.saved", file.Path)), p.read(file.Path))
		})
	})
}

// Actions lists what can be done with what is shown.
func (p *Page) Actions() (actions []ui.Action) {
	file := p.file
	if file == nil {
		file = &core.File{}
	}
	if p.list.Index() >= 0 {
		actions = append(actions, ui.Action{Key: "enter", Label: "shell.open", Run: p.openEntry})
	}
	if file.Kind == core.FileText && file.Editable {
		actions = append(actions, ui.Action{Key: "e", Label: "tasks.edit", Writes: true, Run: p.edit})
	}
	if file.Path != "" {
		actions = append(actions, ui.Action{Key: "backspace", Label: "files.up", Run: func() tea.Cmd { return p.read(file.Parent) }})
	}
	return slices.Concat(actions, []ui.Action{
		{Key: "esc", Label: "files.close", Run: p.leave},
		{Key: "r", Label: "files.reload", Run: func() tea.Cmd { return p.read(file.Path) }},
	})
}

// Update takes keys and the mouse.
func (p *Page) Update(msg tea.Msg) tea.Cmd {
	if click, ok := msg.(tea.MouseClickMsg); ok && p.list.Click(click.Y-p.headHeight) {
		return p.openEntry()
	}
	p.list.Move(msg)
	p.sheet.Move(msg)
	return nil
}
