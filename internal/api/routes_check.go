package api

import "wb/core"

// Worktrees, checks and integration.
var (
	TaskStart   = Endpoint[core.TaskStart, core.TaskChange]{"POST", "/tasks/{id}/start", "Give a task a worktree and an executor"}
	TaskVerify  = Endpoint[core.Ref, core.CheckRun]{"POST", "/tasks/{id}/verify", "Run a reported task's check"}
	TaskReview  = Endpoint[core.Ref, core.Review]{"GET", "/tasks/{id}/review", "Show a report with its diff, checks and jobs"}
	VersionLand = Endpoint[core.Ref, core.Landing]{"POST", "/versions/{id}/land", "Fast-forward the checkouts to a version's branch"}
)
