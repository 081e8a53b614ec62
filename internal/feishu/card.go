package feishu

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"wb/core"
	"wb/internal/i18n"
	"wb/internal/notify"
)

// A running turn shows only its end.
const (
	liveSteps = 5
	liveChars = 1000
)

// Draw lays a card out.
func (a *App) Draw(card core.ChatCard) []json.RawMessage {
	switch {
	case card.Place.Comment != "":
		return commentPages(a.sentence(*card.Note))
	case card.Turn != nil:
		return a.pages(a.turn(card))
	case card.Decision != nil:
		return a.pages(a.decision(card))
	case card.Digest != nil:
		return a.pages(a.digest(*card.Digest))
	}
	return a.pages(a.note(*card.Note, card.Place))
}

func (a *App) turn(card core.ChatCard) layout {
	m := card.Turn
	l := layout{title: m.Session, subtitle: m.ID.String() + " · " + i18n.Name(a.words, "message", m.Status), colour: "blue", body: plain(card.About)}
	if card.About != "" {
		l.title = m.From + " → " + m.Session
	}
	open := link(a.words.T("channel.open"), card.Link)
	if !m.Status.Pending() {
		l.colour = cmp.Or(map[core.MessageStatus]string{core.MessageAnswered: "green", core.MessageCancelled: "grey"}[m.Status], "red")
		l.body, l.foot = append(l.body, markdown(m.Reply)...), append(plain(clip(m.Why, 500)), open...)
		if m.Reply+m.Why == "" {
			l.body = append(l.body, plain(a.words.T("feishu.no_reply"))...)
		}
		return l
	}
	var steps []string
	for _, step := range m.Steps[max(0, len(m.Steps)-liveSteps):] {
		mark := "✓"
		if step.Failed {
			mark = "✗"
		} else if step.EndedAt.IsZero() {
			mark = "▸"
		}
		steps = append(steps, mark+" "+clip(step.Title, 80))
	}
	reply := markdown(m.Reply)
	if runes := []rune(m.Reply); len(runes) > liveChars {
		reply = plain("…" + string(runes[len(runes)-liveChars:]))
	}
	if m.Status == core.MessageDelivered {
		l.subtitle = m.ID.String() + " · " + a.words.T("activity.working")
	} else {
		steps = append(steps, clip(m.Why, 200))
	}
	l.body = slices.Concat(l.body, plain(strings.Join(steps, "\n")), reply)
	l.foot = append([]object{button(a.words.T("feishu.stop"), "danger", object{"stop": card.Key})}, open...)
	return l
}

func (a *App) digest(digest core.Digest) layout {
	message := notify.Describe(a.words, digest)
	l := layout{title: message.Title, colour: "orange"}
	for _, line := range message.Lines {
		l.body = slices.Concat(l.body, plain(line.Text), link(a.words.T("channel.open"), line.Link))
	}
	return l
}

func (a *App) sentence(note core.ChatNote) string {
	if note.Subject == "" {
		return a.words.T("feishu.note." + note.Kind)
	}
	return a.words.T("feishu.note."+note.Kind, note.Subject)
}

func (a *App) note(note core.ChatNote, place core.ChatPlace) layout {
	lines := append([]string{a.sentence(note)}, note.Lines...)
	if status := note.Status; status != nil {
		lines = append(lines, a.words.T("feishu.work", status.Tasks.Doing, status.Tasks.Blocked, status.Tasks.Done, status.Decisions))
		for _, bridge := range status.Bridges {
			lines = append(lines, fmt.Sprint(a.words.T("noun.bridge"), " ", bridge.ID, " · ", i18n.Name(a.words, "bridge", bridge.Status)))
		}
	}
	for _, session := range note.Sessions {
		lines = append(lines, a.sessionLine(session))
	}
	if len(note.Agents) > 0 {
		lines = append(lines, "", a.words.T("feishu.agents"))
	}
	for _, agent := range note.Agents {
		lines = append(lines, "/"+agent.ID+" · "+clip(agent.Description, 100))
	}
	l := layout{body: plain(strings.Join(lines, "\n"))}
	for _, choice := range note.Choices {
		l.foot = append(l.foot, button(choice.Label, "default", object{"say": choice.Say, "topic": place.Topic}))
	}
	return l
}

func (a *App) sessionLine(s core.Session) string {
	facts := []string{s.Name, i18n.Name(a.words, "role", s.Role), s.Host, i18n.Name(a.words, "activity", s.Activity), s.Directory, clip(s.ProblemDetail, 200)}
	if s.Status != core.SessionActive {
		facts[3] = i18n.Name(a.words, "session", s.Status)
	}
	for _, task := range s.Tasks {
		facts = append(facts, task.String())
	}
	return strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), " · ")
}
