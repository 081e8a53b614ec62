package ui

import "wb/internal/term"

// View draws the list with the selection, or what is open.
func (b *Browser[Detail]) View(width, height int) (frame Frame) {
	e := b.Env
	if b.opened != "" {
		frame.Append(b.pageView("↓", min(width-4, WidestText), height), "  ", "  ")
		return frame
	}
	lines := b.lines()
	switch {
	case !b.loader.Loaded:
		return e.Waiting(&b.loader, width, height)
	case len(lines) == 0:
		return b.Empty(width, height)
	case width >= BesideWidth:
		b.listWidth, b.listHeight = min(width*2/5, 64), height
		return e.Beside(b.listView(lines), b.pageView("enter", min(width-b.listWidth-3, WidestText), height), b.listWidth, height)
	}
	b.listWidth, b.listHeight = width, min(len(lines), height)
	frame = b.listView(lines)
	if room := height - len(frame.Lines) - 1; room >= previewHeight {
		frame.Add(e.Rule(width))
		frame.Append(b.pageView("enter", width-4, room), "  ", "  ")
	}
	return frame
}

func (b *Browser[Detail]) pageView(key string, width, height int) Frame {
	s := b.shown
	switch {
	case s == nil:
		return Frame{}
	case !s.loader.Loaded:
		return b.Env.Waiting(&s.loader, width, height)
	}
	return s.sheet.View(b.Env, key, width, height, func(p *Page) { b.Page(p, s.detail) })
}

func (b *Browser[Detail]) listView(lines []listLine) (frame Frame) {
	e, nameWidth := b.Env, 0
	for _, line := range lines {
		if line.entry != nil && line.entry.Name != "" {
			nameWidth = max(nameWidth, term.Width(line.entry.Name)+2)
		}
	}
	from, to := b.list.Window(b.listHeight)
	for _, line := range lines[from:to] {
		entry := line.entry
		if entry == nil {
			frame.Add(" " + e.Heading(line.heading, "", b.listWidth-2))
			continue
		}
		text := term.Pad("", nameWidth+2) + entry.State
		if !line.second {
			text = e.Spread(entry.Mark.String()+" "+e.Accent.Render(term.Pad(entry.Name, nameWidth))+entry.Title, e.Muted.Render(entry.When), b.listWidth-3)
		}
		frame.Add(e.Row(text, entry.Key == b.list.Key(), b.listWidth))
	}
	return frame
}
