package ui

import (
	"strings"

	"wb/core"
	"wb/internal/term"
)

// RunMark marks the status of something that runs and ends: a check, a schedule's run, a pipeline
// or its step. Their statuses share their words.
func RunMark[Status ~string](e *Env, status Status) term.Mark {
	switch status {
	case "pending", "queued", "waiting":
		return e.Task(core.TaskTodo, false)
	case "running":
		return e.Activity(core.ActivityWorking)
	case "paused":
		return e.Paused()
	case "completed", "passed", "merged":
		return e.Fact(true)
	case "failed", "timed_out", "conflict":
		return e.Failure()
	case "cancelled", "withdrawn":
		return e.Message(core.MessageCancelled)
	case "skipped":
		return e.Fact(false)
	case "missed", "error":
		return e.Warning()
	}
	return e.Message(core.MessageUnknown)
}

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
