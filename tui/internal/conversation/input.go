package conversation

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// Unsent reports whether there is a draft.
func (c *Conversation) Unsent() bool { return strings.TrimSpace(c.Draft.Value()) != "" }

// Send gives the draft to call, and leaves it in place until the server has it.
func (c *Conversation) Send(call func(text string, sent func(core.Message) tea.Cmd) ui.Request) tea.Cmd {
	if !c.Unsent() {
		return nil
	}
	text, files := c.Draft.Value(), c.Files
	return c.sender.Write(c.env, fmt.Sprint(text, files), call(text, func(core.Message) tea.Cmd {
		c.Draft.SetValue(strings.TrimPrefix(c.Draft.Value(), text))
		c.anchor, c.Files = 0, slices.DeleteFunc(slices.Clone(c.Files), func(file core.Attachment) bool { return slices.Contains(files, file) })
		return nil
	}))
}

// Input draws the draft in up to a third of height, under the reason why it was not sent.
func (c *Conversation) Input(placeholder string, focused bool, width, height int) (frame ui.Frame) {
	e, border := c.env, c.env.Faint
	if focused {
		border = e.Accent
	}
	if err := c.sender.Err; err != nil {
		why := e.T("chat.not_sent", term.Line(err.Error()))
		if core.CodeOf(err) == core.Unreachable {
			why = e.T("chat.not_confirmed")
		}
		lines := term.Wrap(e.Failure().Label(why), width)
		frame.Add(lines[:min(len(lines), 3)]...)
	}
	if len(c.Files) > 0 {
		frame.Add(e.Truncate(c.attached(c.Files), width))
	}
	frame.Append(e.Box("", c.Draft.View(width-4, height/3, placeholder, focused), border, width), "", "")
	return frame
}
