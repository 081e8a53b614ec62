package ui

import (
	"strings"

	"wb/core"
	"wb/internal/term"
)

// EventMark marks the kind of an event as the state that it led to is marked.
func (e *Env) EventMark(kind string) term.Mark {
	switch kind {
	case "task.added", "task.ready", "task.unclaimed", "task.reopened":
		return e.Task(core.TaskTodo, kind == "task.ready")
	case "task.claimed", "task.unblocked":
		return e.Task(core.TaskDoing, false)
	case "task.blocked":
		return e.Task(core.TaskBlocked, false)
	case "task.reported":
		return e.Task(core.TaskDone, false)
	case "task.accepted", "task.integrated":
		return e.Task(core.TaskAccepted, false)
	case "task.cancelled":
		return e.Task(core.TaskCancelled, false)
	case "task.rejected", "task.stale", "task.flagged", "session.problem", "bridge.offline":
		return e.Warning()
	case "version.added":
		return e.Version(core.VersionPlanned)
	case "version.released":
		return e.Version(core.VersionReleased)
	case "message.failed", "message.unknown":
		return e.Message(core.MessageStatus(strings.TrimPrefix(kind, "message.")))
	}
	return term.Mark{Glyph: e.Glyph("·", "."), Style: e.Muted}
}

// ShowEvent says where the thing that an event names is shown, if anywhere.
func ShowEvent(event core.Event) (Show, bool) {
	switch {
	case strings.HasPrefix(event.Kind, "version."):
		return Show{Tab: Tasks, Version: event.Subject}, true
	case event.Task != 0:
		return Show{Tab: Tasks, Task: event.Task}, true
	}
	return Show{Tab: Chat, Session: event.Session}, event.Session != 0
}

// ActivityName names what a session is doing. A bare "unknown" would not say what is unknown.
func (e *Env) ActivityName(activity core.Activity) string {
	if activity == core.ActivityUnknown {
		return e.T("chat.activity_unknown")
	}
	return Name(e, "activity", activity)
}
