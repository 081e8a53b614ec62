package core

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"unicode"
)

const resumeChoices = 8

// splitCommand reads "/name rest". A path, such as /usr/bin, is no command.
func splitCommand(text string) (name, rest string) {
	text = strings.TrimSpace(text)
	first, rest := text, ""
	if gap := strings.IndexFunc(text, unicode.IsSpace); gap >= 0 {
		first, rest = text[:gap], strings.TrimSpace(text[gap:])
	}
	for _, slash := range []string{"/", "／"} {
		if name, slashed := strings.CutPrefix(first, slash); slashed {
			if _, err := cleanName("command", name); err == nil {
				return strings.ToLower(name), rest
			}
		}
	}
	return "", text
}

func (h *hearing) converse(ctx context.Context) error {
	topic, err := h.findTopic(ctx, h.Place.Topic)
	if err != nil || topic == nil || (topic.Closed && !h.Message.Addressed) {
		return err
	}
	name, rest := splitCommand(h.Message.Text)
	if rest != "" && (name == "compact" || name == "close") {
		return Errorf(Invalid, "/%s takes nothing after it", name)
	}
	switch {
	case h.Message.Unreadable != "":
		return h.reply(ctx, ChatNote{Kind: "unreadable", Subject: h.Message.Unreadable})
	case name == "help" || name+rest == "":
		return h.reply(ctx, ChatNote{Kind: "help"})
	case name == "status" || (name == "cd" && rest == ""):
		return h.tellStatus(ctx, topic)
	case name == "team":
		return h.finish(ctx, h.tellTeam)
	case name == "schedules" || (name == "schedule" && rest == ""):
		return h.finish(ctx, h.tellSchedules)
	case name == "schedule":
		return h.schedule(ctx, topic, rest)
	case name == "close":
		return h.finish(ctx, func(tx *tx) error { return tx.closeTopic(topic) })
	case name == "new" || name == "cd" || name == "compact" || name == "resume":
		return h.changeConversation(ctx, topic, name, rest)
	}
	return h.say(ctx, topic, name, rest, nil)
}

func (h *hearing) tellStatus(ctx context.Context, topic *Topic) error {
	status, err := ViewService{h.engine}.Status(ctx, system(), None{})
	if err != nil {
		return err
	}
	note := ChatNote{Kind: "status", Subject: status.Name, Status: &status}
	if topic.Session != 0 {
		session, err := SessionService{h.engine}.Show(ctx, system(), Ref{ID: topic.Session.String()})
		if err != nil {
			return err
		}
		note.Sessions = []Session{session}
	}
	return h.reply(ctx, note)
}

func (h *hearing) tellTeam(tx *tx) error {
	sessions, err := tx.sessions(false, Window{})
	if err != nil {
		return err
	}
	agents, err := tx.agents()
	return cmp.Or(err, tx.postNote(h.Place, ChatNote{Kind: "team", Sessions: sessions.Items, Agents: agents}))
}

func (h *hearing) tellSchedules(tx *tx) error {
	schedules, err := tx.listSchedules(ScheduleList{})
	note := ChatNote{Kind: "no_schedules"}
	for _, schedule := range schedules.Items {
		note.Kind, note.Lines = "schedules", append(note.Lines, schedule.line())
	}
	return cmp.Or(err, tx.postNote(h.Place, note))
}

// schedule uses a verb on a schedule, or has the topic's agent make one from free text.
func (h *hearing) schedule(ctx context.Context, topic *Topic, text string) error {
	words := strings.Fields(strings.ToLower(text))
	verb := strings.Replace(words[0], "delete", "remove", 1)
	if len(words) > 2 || !slices.Contains(plainScheduleVerbs(), verb) {
		return h.say(ctx, topic, "", scheduleRequest(text), nil)
	}
	if !h.user.Decider {
		return h.reply(ctx, ChatNote{Kind: "not_decider"})
	}
	return h.finish(ctx, func(tx *tx) error {
		schedule, err := tx.useScheduleVerb(verb, strings.Join(words[1:], ""))
		if err != nil {
			return err
		}
		return tx.postNote(h.Place, ChatNote{Kind: "taken", Lines: []string{schedule.line()}})
	})
}

// scheduleRequest asks an agent to turn the person's words into a schedule.
func scheduleRequest(words string) string {
	return "Set up a schedule from my words below with `wb schedule add TEXT --tell person` (see its --help), " +
		"then tell me its id and next due times. Ask me if the time is unclear.\n\n" + words
}

// closeTopic archives a session that the topic started, and leaves any other as it is.
func (tx *tx) closeTopic(topic *Topic) error {
	if topic.Started {
		session, err := tx.session(topic.Session)
		if err == nil && session.Status == SessionActive && session.Role == RoleExecutor {
			err = tx.archive(session)
		}
		if err != nil {
			return err
		}
	}
	return cmp.Or(tx.Topics.Put(&Topic{Place: topic.Place, Closed: true}), tx.postNote(topic.Place, ChatNote{Kind: "closed"}))
}

// changeConversation is for a decider, unless the topic started its session.
func (h *hearing) changeConversation(ctx context.Context, topic *Topic, name, rest string) error {
	if topic.Session == 0 {
		return Errorf(Conflict, "this topic has no session for /%s to act on; write to the controller, or name an agent, as in /codex", name)
	}
	if !topic.Started && !h.user.Decider {
		return h.reply(ctx, ChatNote{Kind: "not_decider"})
	}
	sessions := SessionService{h.engine}
	session, err := sessions.Show(ctx, system(), Ref{ID: topic.Session.String()})
	switch {
	case err != nil:
		return err
	case name == "compact":
		if _, err := sessions.Compact(ctx, h.actor(), Ref{ID: session.ID.String()}); err != nil {
			return err
		}
		return h.reply(ctx, ChatNote{Kind: "compacted", Subject: session.Name})
	case session.Mode != ModeManaged:
		return Errorf(Unsupported, "%s is %s, and /%s needs a session that wb started", session.Name, session.Mode, name)
	case name == "resume":
		return h.resume(ctx, session, rest)
	case name == "new":
		return h.say(ctx, topic, "", rest, (*tx).startAfresh)
	}
	if !path.IsAbs(rest) && !strings.HasPrefix(rest, "~") {
		rest = path.Join(session.Directory, rest)
	}
	return h.finish(ctx, func(tx *tx) error {
		session, err := tx.activeSession(session.ID.String())
		if err == nil {
			err = tx.editConversation(session, SessionEdit{Directory: &rest})
		}
		if err != nil {
			return err
		}
		return tx.postNote(h.Place, ChatNote{Kind: "moved", Subject: session.Directory})
	})
}

// startAfresh gives a session a new conversation on its host. The old one stays there.
func (tx *tx) startAfresh(session *Session) error {
	if err := session.requireStill(); err != nil {
		return err
	}
	if err := tx.unbind(session); err != nil {
		return err
	}
	tx.emitSession(session, "replaced", "a new conversation")
	_, err := tx.order(OrderStart, session, nil)
	return cmp.Or(err, tx.Sessions.Update(session))
}

// resume offers the host's newest free conversations in the session's directory, or moves the session into one.
func (h *hearing) resume(ctx context.Context, session Session, id string) error {
	sessions, host := SessionService{h.engine}, HostQuery{Host: session.Host, Bridge: session.Bridge}
	resumed := ChatNote{Kind: "resumed", Subject: session.Name}
	if id != "" && id == session.NativeID {
		return h.reply(ctx, resumed)
	}
	found, err := sessions.Discover(ctx, h.user.actor(""), host)
	if err != nil {
		return err
	}
	free := slices.DeleteFunc(found.Items, func(d Discovered) bool {
		return d.Session != "" || (d.Open != nil && *d.Open) || (session.Directory != "" && d.Directory != session.Directory)
	})
	if id == "" {
		slices.SortStableFunc(free, func(a, b Discovered) int { return b.UpdatedAt.Compare(a.UpdatedAt) })
		note := ChatNote{Kind: "no_conversations"}
		for _, d := range free[:min(len(free), resumeChoices)] {
			note.Kind, note.Choices = "conversations", append(note.Choices, ChatChoice{Label: clip(cmp.Or(d.Title, d.ID), 60), Say: "/resume " + d.ID})
		}
		return h.reply(ctx, note)
	}
	i := slices.IndexFunc(free, func(d Discovered) bool { return d.ID == id })
	if i < 0 {
		return Errorf(NotFound, "%s has no free conversation %s in this directory; /resume lists those that are", session.Host, clip(id, maxNameChars))
	}
	_, err = sessions.Adopt(ctx, h.actor(), SessionAdopt{
		HostQuery: host, NativeID: id, Managed: true,
		SessionAttach: SessionAttach{Name: session.ID.String(), Directory: free[i].Directory, Replace: true},
	})
	if err != nil {
		return err
	}
	return h.reply(ctx, resumed)
}
