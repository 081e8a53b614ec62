package chat

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/conversation"
	"wb/tui/internal/ui"
)

const (
	linesPerSession = 2
	// widestText keeps lines readable on a wide terminal.
	widestText = 124
)

func (t *tab) View(width, height int) ui.Frame {
	e := t.env
	if t.files != nil {
		return t.files.View(width, height)
	}
	if !t.loader.Loaded {
		return e.Waiting(&t.loader, width, height)
	}
	session, c := t.selected()
	if c == nil {
		next := e.Hint("n", e.T("chat.start_first")) + "\n" + e.Hint("N", e.T("host.discover_first")) + "\n" + e.Hint("[", e.T("chat.crew_first"))
		if _, why := t.hosts(); why != "" {
			next = e.Warning().Label(why)
		}
		if !e.CanWrite() {
			next = ""
		}
		return e.Empty(width, height, e.T("chat.empty"), e.Muted.Render(e.T("chat.empty_explain")), next)
	}
	if t.sidebar = min(max(width/4, 24), 34); width < 64 {
		t.sidebar = 0
	}
	return e.Beside(t.sessionList(height), t.pane(session, c, min(width-t.sidebar-3, widestText), height), t.sidebar, height)
}

func facts(s core.Session) [4]core.Fact {
	return [...]core.Fact{s.Facts.Registered, s.Facts.BridgeOnline, s.Facts.ModelReplied, s.Facts.Verified}
}

func (t *tab) state(s core.Session) (term.Mark, string) {
	e := t.env
	switch {
	case s.Status == core.SessionArchived:
		return e.Message(core.MessageCancelled), ui.Name(e, "session", s.Status)
	case s.Problem != "" && s.Activity != core.ActivityWorking:
		return e.Warning(), ui.Name(e, "problem", s.Problem)
	case s.Paused && s.Activity != core.ActivityWorking && s.Activity != core.ActivityNeedsYou:
		return e.Paused(), e.T("chat.paused")
	}
	return e.Activity(s.Activity), ui.Name(e, "activity", s.Activity)
}

func (t *tab) sessionList(height int) (frame ui.Frame) {
	e, width := t.env, t.sidebar-3
	from, to := t.list.Window(height)
	for row := from; row < to; row++ {
		s := t.sessions[row/linesPerSession]
		mark, state := t.state(s)
		var line string
		if row%linesPerSession == 0 {
			role := ""
			if c := t.conversations[s.ID]; c != nil && c.Draft.Value() != "" && s.ID.String() != t.list.Key() {
				role = e.Warn.Render(e.T("chat.draft"))
			} else if s.Role != core.RoleExecutor {
				role = e.Muted.Render(ui.Name(e, "role", s.Role))
			}
			if term.Width(s.Name)+term.Width(role)+3 > width {
				role = ""
			}
			line = e.Spread(mark.String()+" "+e.Bold.Render(term.Line(s.Name)), role, width)
		} else {
			var marks strings.Builder
			for _, fact := range facts(s) {
				marks.WriteString(e.Fact(fact.Holds).String())
			}
			if state = mark.Render(state); s.Queued > 0 {
				queued := fmt.Sprint(s.Queued, " ", ui.Name(e, "message", core.MessageQueued))
				if term.Width(state+queued)+8 > width {
					queued = fmt.Sprint("+", s.Queued)
				}
				state += " " + e.Warn.Render(queued)
			}
			line = e.Spread("  "+state, marks.String(), width)
		}
		frame.Add(e.Row(line, s.ID.String() == t.list.Key(), t.sidebar))
	}
	return frame
}

func (t *tab) pane(session core.Session, c *conversation.Conversation, width, height int) ui.Frame {
	e := t.env
	head, input := t.head(session, c, width), t.input(session, c, width, height)
	head = head[:min(len(head), max(height-len(input.Lines)-4, 1))]
	frame := ui.Frame{Lines: append(head, t.usageRule(session, width))}
	t.inputTop = height - len(input.Lines)
	switch room := max(t.inputTop-len(frame.Lines), 0); {
	case c.Empty() && canSend(session) && session.Mode == core.ModeManaged:
		frame.Add(e.Empty(width, room, e.T("chat.no_message"), e.Muted.Render(e.T("chat.no_message_explain"))).Lines...)
	case c.Empty():
		frame.Add(e.Empty(width, room, e.T("chat.no_message")).Lines...)
	default:
		frame.Add(c.View(session.Name, width, room)...)
	}
	frame.Lines = slices.Concat(frame.Lines, make([]string, height))[:max(t.inputTop, 0)]
	frame.Append(input, "", "")
	return frame
}

// head says who the session is, its four facts with their times, and what is wrong with it.
func (t *tab) head(s core.Session, c *conversation.Conversation, width int) []string {
	e := t.env
	about := e.Join(ui.Name(e, "role", s.Role), term.Line(s.Agent), term.Line(strings.Join(strings.Fields(s.Host+" "+s.Model+" "+s.Effort), " ")), ui.Name(e, "mode", s.Mode))
	if room := width - term.Width(s.Name+about+s.ID.String()) - 6; term.Width(term.Line(s.Directory)) <= room {
		about = e.Join(about, term.Line(s.Directory))
	} else if s.Directory != "" && room >= 6 {
		about = e.Join(about, e.Glyph("…/", ".../")+term.Line(path.Base(s.Directory)))
	}
	lines := []string{e.Spread(e.Bold.Render(term.Line(s.Name))+"  "+e.Muted.Render(about), e.Muted.Render(s.ID.String()), width)}
	cells, total := make([]string, 4), 0
	for i, fact := range facts(s) {
		name := ui.Name(e, "fact", []string{"registered", "bridge_online", "model_replied", "verified"}[i])
		if !fact.Holds {
			name = e.Muted.Render(e.T([]string{"chat.not_registered", "chat.not_online", "chat.not_replied", "chat.not_verified"}[i]))
		}
		if cells[i] = e.Fact(fact.Holds).String() + " " + name; !fact.At.IsZero() {
			cells[i] += " " + e.Muted.Render(e.Words.Time(fact.At, e.Now()))
		}
		total += term.Width(cells[i]) + 3
	}
	if total-3 <= width {
		lines = append(lines, strings.Join(cells, "   "))
	} else {
		lines = append(lines, e.Fit(cells[0], width/2)+cells[1], e.Fit(cells[2], width/2)+cells[3])
	}
	if s.Problem != "" {
		problem := term.Wrap(e.Join(e.Warning().Label(ui.Name(e, "problem", s.Problem)), term.Line(s.ProblemDetail)), width)
		lines = append(lines, problem[:min(len(problem), 3)]...)
	}
	if line := t.waitLine(s); line != "" {
		wrapped := term.Wrap(line, width)
		lines = append(lines, wrapped[:min(len(wrapped), 3)]...)
	}
	if line := t.mailLine(s); line != "" {
		lines = append(lines, term.Wrap(line, width)...)
	}
	if unknown := c.Unknown(); unknown > 0 {
		lines = append(lines, e.Message(core.MessageUnknown).Label(e.N("chat.unknown_count", unknown)))
	}
	return lines
}

// waitLine says what keeps the session's host from starting a turn.
func (t *tab) waitLine(s core.Session) string {
	e := t.env
	switch {
	case s.Operation != "":
		return e.Activity(core.ActivityWorking).Label(e.T("host.operation", ui.Name(e, "ability", s.Operation)))
	case !s.ResetsAt.IsZero():
		return e.Warning().Label(e.T("host.held_until", e.Words.Moment(s.ResetsAt, e.Now())))
	case s.Wait == "":
		return ""
	}
	mark := e.Message(core.MessageQueued)
	if s.Activity == core.ActivityNeedsYou {
		mark = e.Warning()
	}
	return e.Join(mark.Label(ui.Name(e, "wait", s.Wait)), e.Muted.Render(term.Line(s.Why)))
}

func (t *tab) input(s core.Session, c *conversation.Conversation, width, height int) ui.Frame {
	e := t.env
	if !canSend(s) && c.Draft.Value() == "" {
		return t.cardView(s, width, height)
	}
	placeholder := e.T("chat.press_enter", term.Line(s.Name))
	if t.Typing() {
		placeholder = e.T("chat.write_to", term.Line(s.Name))
	}
	frame := t.cardView(s, width, height)
	frame.Append(c.Input(placeholder, t.Typing(), width, height), "", "")
	return frame
}
