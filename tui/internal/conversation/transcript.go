package conversation

import (
	"slices"
	"strings"
	"time"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/markdown"
	"wb/tui/internal/ui"
)

// foldedLines is how many notices of a wake-up, or steps of a turn, show until they are unfolded.
const foldedLines = 4

// transcript is the drawn conversation, and the place in it.
type transcript struct {
	// anchor is the message at the top of the view, and offset the line within it, so that new
	// text moves nothing that is being read. With no anchor the view follows the end.
	anchor core.MessageID
	offset int
	// The rest is as last drawn: starts holds the first line of each of ids.
	ids                []core.MessageID
	starts             []int
	top, total, height int
	bodies             map[core.MessageID]body
	// settled holds the lines of messages that are over, until they are fetched again or settledLook changes.
	settled     map[core.MessageID][]string
	settledLook look
}

// look is all, besides the message, that the lines of a settled one depend on.
type look struct {
	ui.Look
	name, today string
	unfolded    bool
}

// body is a message's wrapped text and reply, kept until what they were drawn from changes.
type body struct {
	from        bodySource
	text, reply []string
}

type bodySource struct {
	text, reply string
	unfolded    bool
	look        ui.Look
}

// move scrolls, and reports whether the start is then near.
func (t *transcript) move(lines int) (nearTop bool) {
	last := max(t.total-t.height, 0)
	t.top, t.anchor = min(max(t.top+lines, 0), last), 0
	if t.top < last {
		i, exact := slices.BinarySearch(t.starts, t.top)
		if !exact {
			i = max(i-1, 0)
		}
		t.anchor, t.offset = t.ids[i], t.top-t.starts[i]
	}
	return t.top < t.height
}

// Height is the number of lines last drawn.
func (c *Conversation) Height() int { return c.height }

// View draws the messages in view. name is what to call the session.
func (c *Conversation) View(name string, width, height int) []string {
	e := c.env
	if !c.latest.Loaded {
		return e.Waiting(&c.latest, width, height).Lines
	}
	if now := (look{e.Look(width), name, e.Now().Format(time.DateOnly), c.Unfolded}); now != c.settledLook {
		c.settled, c.settledLook = map[core.MessageID][]string{}, now
	}
	c.ids, c.starts, c.total = c.ids[:0], c.starts[:0], 0
	if c.earlier != "" {
		c.total++
	}
	blocks := make([][]string, len(c.messages))
	for i := range c.messages {
		if i > 0 {
			c.total++ // An empty line.
		}
		blocks[i] = c.lines(name, &c.messages[i], width)
		c.ids, c.starts = append(c.ids, c.messages[i].ID), append(c.starts, c.total)
		c.total += len(blocks[i])
	}
	c.height, c.top = height, max(c.total-height, 0)
	if i := slices.Index(c.ids, c.anchor); i >= 0 {
		c.top = min(max(c.starts[i]+c.offset, 0), c.top)
	}
	shown := make([]string, min(height, c.total-c.top))
	if c.earlier != "" && c.top == 0 && height > 0 {
		shown[0] = e.Muted.Render(e.T("chat.earlier"))
	}
	for i, block := range blocks {
		if y := c.starts[i] - c.top; y < len(shown) && y+len(block) > 0 {
			copy(shown[max(y, 0):], block[max(-y, 0):])
		}
	}
	if below := c.total - c.top - height; below > 0 && height > 1 {
		shown[height-1] = term.PadLeft(e.Accent.Render(e.T("chat.below", below+1)), width)
	}
	return shown
}

// lines draws a message, with as much of its reply as has come.
func (c *Conversation) lines(name string, stored *core.Message, width int) []string {
	if lines, drawn := c.settled[stored.ID]; drawn {
		return lines
	}
	m, live := *stored, c.env.Live[c.Session]
	if m.Status.Pending() && live.Message == m.ID && len(live.Text) > len(m.Reply) {
		m.Reply = live.Text
	}
	if m.Status.Pending() && live.Message == m.ID && len(live.Steps) >= len(m.Steps) {
		m.Steps = live.Steps
	}
	lines := c.drawMessage(name, m, width)
	if !mayChange(m) {
		c.settled[m.ID] = lines
	}
	return lines
}

func (c *Conversation) body(m core.Message, width int) body {
	e := c.env
	b, from := c.bodies[m.ID], bodySource{m.Text, m.Reply, c.Unfolded, e.Look(width)}
	if b.from == from {
		return b
	}
	b = body{from, term.Wrap(term.Text(m.Text), width-2), markdown.Render(e.Theme, m.Reply, width-2)}
	bar, style := c.bar(m), term.Style{}
	if m.WakeUp {
		if style = e.Muted; !c.Unfolded {
			b.text = c.folded(m.Text, width-2)
		}
	}
	for i := range b.text {
		b.text[i] = bar + style.Render(b.text[i])
	}
	for i := range b.reply {
		b.reply[i] = "  " + b.reply[i]
	}
	if c.bodies == nil {
		c.bodies = map[core.MessageID]body{}
	}
	c.bodies[m.ID] = b
	return b
}

// folded gives a wake-up's first notices, one a line, without the instructions around them.
func (c *Conversation) folded(text string, width int) []string {
	lines := strings.Split(term.Text(text), "\n")
	isInstruction := func(line string) bool { return !strings.HasPrefix(line, "N-") && !strings.HasPrefix(line, "- ") }
	if notices := slices.DeleteFunc(slices.Clone(lines), isInstruction); len(notices) > 0 {
		lines = notices
	}
	if hidden := len(lines) - foldedLines; hidden > 1 {
		lines = append(lines[:foldedLines], c.env.T("overview.more", hidden))
	}
	for i, line := range lines {
		lines[i] = c.env.Truncate(line, width)
	}
	return lines
}

// bar is the margin of what was said to the session. wb's own is the quieter.
func (c *Conversation) bar(m core.Message) string {
	if m.WakeUp {
		return c.env.Faint.Render(c.env.Glyph("┆ ", ": "))
	}
	return c.env.Accent.Render(c.env.Glyph("┃ ", "> "))
}

func (c *Conversation) drawMessage(name string, m core.Message, width int) (lines []string) {
	e, b := c.env, c.body(m, width)
	heading := func(name string, style term.Style, at time.Time) string {
		if at.IsZero() {
			return style.Render(term.Line(name))
		}
		return style.Render(term.Line(name)) + " " + e.Muted.Render(e.Words.Moment(at, e.Now()))
	}
	mark := e.Message(m.Status)
	if m.Status == core.MessageDelivered && m.Reply == "" {
		mark = term.Mark{Glyph: e.Glyph("◌", "."), Style: e.Muted}
	}
	state := e.Muted.Render(m.ID.String())
	if m.Status == core.MessageAnswered {
		state = mark.Label(ui.Name(e, "message", m.Status)) + "  " + state
	}
	from := heading(e.Words.Actor(m.From), e.Accent.With(e.Bold), m.CreatedAt)
	if m.WakeUp {
		from = heading(e.T("chat.wake_up"), e.Muted, m.CreatedAt)
	}
	if m.Mirrored {
		from = e.Join(from, e.Muted.Render(e.T("host.mirrored")))
	}
	lines = append(append(lines, e.Spread(c.bar(m)+from, state, width)), b.text...)
	if len(m.Attachments) > 0 {
		lines = append(lines, e.Truncate(c.bar(m)+c.attached(m.Attachments), width))
	}
	if len(b.reply)+len(m.Steps) > 0 {
		lines = append(append(lines, "", "  "+heading(name, e.Bold, m.SettledAt)), c.steps(m, width)...)
		lines = append(lines, b.reply...)
	}
	if why := c.explain(m); why != "" || m.Status != core.MessageAnswered {
		margin := mark.String() + " "
		for _, line := range term.Wrap(e.Join(mark.Render(ui.Name(e, "message", m.Status)), e.Muted.Render(why)), width-2) {
			lines, margin = append(lines, margin+line), "  "
		}
	}
	return lines
}

// explain says why a message stands where it does. Delivery is never shown as a sign of life.
func (c *Conversation) explain(m core.Message) string {
	e := c.env
	switch {
	case m.Wait == core.WaitBridgeOffline:
		return e.T("chat.bridge_offline")
	case m.Wait != "" && m.Wait != core.WaitRetry:
		return ui.Name(e, "wait", m.Wait)
	case m.Into != 0 && (m.Status == core.MessageDelivered || m.Status == core.MessageAnswered):
		return e.T("host.steered", m.Into.String())
	case m.Status == core.MessageDelivered && m.Reply != "":
		return e.T("chat.replying", e.Words.Duration(e.Now().Sub(m.DeliveredAt)))
	case m.Status == core.MessageDelivered:
		return e.T("chat.no_reply_for", e.Words.Duration(e.Now().Sub(m.DeliveredAt)))
	case m.Why != "":
		return term.Line(m.Why)
	case m.Status == core.MessageAnswered && m.Reply == "":
		return e.T("chat.no_text")
	}
	return ""
}
