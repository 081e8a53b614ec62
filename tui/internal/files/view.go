package files

import (
	"path"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// View draws the folder or the file under its path.
func (p *Page) View(width, height int) (frame ui.Frame) {
	e, file := p.env, p.file
	if file == nil {
		return e.Waiting(p.loader, width, height)
	}
	frame.Append(ui.Frame{Lines: p.head(width - 3)}, "  ", "  ")
	p.headHeight = len(frame.Lines)
	switch room := height - p.headHeight; {
	case file.Kind == core.FileBinary:
		frame.Append(e.Empty(width, room, e.T("files.binary")), "", "")
	case file.Kind == core.FileText && file.Text == "":
		frame.Append(e.Empty(width, room, e.T("files.empty_file")), "", "")
	case file.Kind == core.FileText:
		frame.Append(p.sheet.View(e, "↓", width-3, room, func(page *ui.Page) { page.Numbered(file.Text) }), "  ", "  ")
	case len(file.Entries) == 0:
		frame.Append(e.Empty(width, room, e.T("files.empty_folder")), "", "")
	default:
		from, to := p.list.Window(room)
		for _, entry := range file.Entries[from:to] {
			frame.Add(e.Row(p.entry(entry, min(width-3, ui.WidestText)), entry.Path == p.list.Key(), width))
		}
	}
	return frame
}

func (p *Page) head(width int) []string {
	e, file, page := p.env, p.file, ui.Page{Env: p.env, Width: width}
	about := e.Join(term.Size(float64(file.Size)), e.Words.Moment(file.ModifiedAt, e.Now()))
	switch {
	case !p.loader.Loaded && p.loader.Err == nil:
		about = e.T("word.loading")
	case file.EntriesTotal > len(file.Entries):
		about = e.T("overview.first", len(file.Entries), file.EntriesTotal)
	case file.Kind == core.FileFolder:
		about = ""
	}
	place := path.Join(path.Base(p.session.Directory), file.Path)
	page.Add(e.Heading(e.Join(term.Line(p.session.Name), term.Line(place)), about, width))
	if file.Kind == core.FileText && file.Why != "" {
		page.Wrap(e.Muted.Render(e.T("files.read_only", term.Line(file.Why))))
	}
	if p.loader.Err != nil {
		page.Wrap(e.Failure().Label(term.Line(p.loader.Err.Error())))
	}
	return page.Lines
}

func (p *Page) entry(entry core.FileEntry, width int) string {
	e := p.env
	name, size := term.Line(entry.Name), term.Size(float64(entry.Size))
	if entry.Folder {
		name, size = name+"/", ""
	}
	if entry.Why != "" {
		return e.Muted.Render(e.Join(name, term.Line(entry.Why)))
	}
	if entry.Folder {
		name = e.Accent.Render(name)
	}
	if entry.Link {
		name += "  " + e.Muted.Render(e.T("files.link"))
	}
	return e.Spread(name, e.Muted.Render(size+term.PadLeft(e.Words.Time(entry.ModifiedAt, e.Now()), 13)), width)
}
