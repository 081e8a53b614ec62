package ui

import (
	"slices"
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
	case "task.reported", "task.accepting":
		return e.Task(core.TaskDone, false)
	case "task.accepted", "task.integrated":
		return e.Task(core.TaskAccepted, false)
	case "task.cancelled":
		return e.Task(core.TaskCancelled, false)
	case "task.rejected", "task.stale", "task.flagged", "session.problem", "bridge.offline":
		return e.Warning()
	case "task.eta_passed", "notice.escalated", "incident.escalated", "decision.added", "decision.returned", "decision.relayed":
		return e.Warning()
	case "incident.raised", "decision.undelivered", "decision.consult_archive_failed":
		return e.Failure()
	case "incident.recovered", "task.checked", "spec.approved", "spec.completed":
		return e.Fact(true)
	case "budget.warning", "budget.spent", "channel.dropped":
		return e.Warning()
	case "pipeline.completed", "pipeline.failed", "pipeline.cancelled", "pipeline.paused":
		return RunMark(e, strings.TrimPrefix(kind, "pipeline."))
	case "session.paused", "schedule.paused":
		return e.Paused()
	case "decision.submitted", "decision.accepted", "decision.implemented", "decision.answered", "decision.approved",
		"decision.refused", "decision.withdrawn", "decision.expired":
		return e.Decision(core.DecisionStatus(strings.TrimPrefix(kind, "decision.")))
	case "version.added":
		return e.Version(core.VersionPlanned)
	case "version.released", "version.landed":
		return e.Version(core.VersionReleased)
	case "message.failed", "message.unknown":
		return e.Message(core.MessageStatus(strings.TrimPrefix(kind, "message.")))
	}
	return term.Mark{Glyph: e.Glyph("·", "."), Style: e.Muted}
}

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
	return Show{Tab: Chat, Session: event.Session}, event.Session != 0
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

// ActivityName names what a session is doing. A bare "unknown" would not say what is unknown.
func (e *Env) ActivityName(activity core.Activity) string {
	if activity == core.ActivityUnknown {
		return e.T("chat.activity_unknown")
	}
	return Name(e, "activity", activity)
}
