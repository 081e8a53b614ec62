package ui

import (
	"slices"
	"strings"

	"wb/core"
)

// ShowEvent says where the thing that an event names is shown, if anywhere.
func ShowEvent(event core.Event) (Show, bool) {
	noun, _, _ := strings.Cut(event.Kind, ".")
	if show, ok := ShowSubject(event.Subject); ok && slices.Contains([]string{"decision", "notice", "schedule", "spec", "pipeline"}, noun) {
		return show, true
	}
	switch {
	case noun == "version":
		return Show{Tab: Tasks, Version: event.Subject}, true
	case noun == "incident" || noun == "budget":
		return Show{Tab: Overview}, true
	case event.Task != 0:
		return Show{Tab: Tasks, Task: event.Task}, true
	}
	return Show{Tab: Chat, Session: event.SessionID}, event.SessionID != 0
}

// ShowSubject says where a task, a session, a decision, a schedule, a spec or a pipeline is shown, given its id in full.
func ShowSubject(subject string) (show Show, ok bool) {
	switch prefix, _, _ := strings.Cut(subject, "-"); prefix {
	case "T":
		show.Tab, ok = Tasks, show.Task.UnmarshalText([]byte(subject)) == nil
	case "D":
		show.Tab, ok = Decisions, show.Decision.UnmarshalText([]byte(subject)) == nil
	case "S":
		show.Tab, ok = Chat, show.Session.UnmarshalText([]byte(subject)) == nil
	case "SC":
		show.Tab, ok = Tasks, show.Schedule.UnmarshalText([]byte(subject)) == nil
	case "SP":
		show.Tab, ok = Tasks, show.Spec.UnmarshalText([]byte(subject)) == nil
	case "P":
		show.Tab, ok = Chat, show.Pipeline.UnmarshalText([]byte(subject)) == nil
	}
	return show, ok
}
