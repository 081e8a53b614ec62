package ui

import (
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
