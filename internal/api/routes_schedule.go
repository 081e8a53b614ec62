package api

import "wb/core"

// Schedules.
var (
	ScheduleList   = Endpoint[core.ScheduleList, core.List[core.Schedule]]{"GET", "/schedules", "List schedules"}
	ScheduleAdd    = Endpoint[core.ScheduleAdd, core.ScheduleDetail]{"POST", "/schedules", "Add a schedule"}
	ScheduleShow   = Endpoint[core.Ref, core.ScheduleDetail]{"GET", "/schedules/{id}", "Show a schedule with its next due times"}
	ScheduleEdit   = Endpoint[core.ScheduleEdit, core.ScheduleDetail]{"PATCH", "/schedules/{id}", "Edit a schedule"}
	SchedulePause  = Endpoint[core.Ref, core.ScheduleDetail]{"POST", "/schedules/{id}/pause", "Pause a schedule"}
	ScheduleResume = Endpoint[core.Ref, core.ScheduleDetail]{"POST", "/schedules/{id}/resume", "Resume a schedule"}
	ScheduleRun    = Endpoint[core.Ref, core.ScheduleDetail]{"POST", "/schedules/{id}/run", "Run a schedule now"}
	ScheduleRemove = Endpoint[core.Ref, core.ScheduleDetail]{"POST", "/schedules/{id}/remove", "Remove a schedule"}
	ScheduleLogs   = Endpoint[core.ScheduleLogs, core.List[core.ScheduleRun]]{"GET", "/schedules/{id}/logs", "List a schedule's runs"}
)

// Specs and plans.
var (
	SpecList    = Endpoint[core.SpecList, core.List[core.Spec]]{"GET", "/specs", "List specs and plans"}
	SpecAdd     = Endpoint[core.SpecAdd, core.Spec]{"POST", "/specs", "Add a spec or a plan"}
	SpecShow    = Endpoint[core.Ref, core.SpecDetail]{"GET", "/specs/{id}", "Show a version with its text"}
	SpecRevise  = Endpoint[core.SpecRevise, core.Spec]{"POST", "/specs/{id}/revise", "Rewrite a draft, or start the next version"}
	SpecSubmit  = Endpoint[core.SpecSubmit, core.Spec]{"POST", "/specs/{id}/submit", "Ask the person to sign a draft off"}
	SpecComment = Endpoint[core.SpecCommentAdd, core.SpecComment]{"POST", "/specs/{id}/comments", "Comment on a version, or answer a comment"}
)
