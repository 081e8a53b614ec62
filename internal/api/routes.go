package api

import "wb/core"

// Tasks.
var (
	TaskList       = Endpoint[core.TaskList, core.List[core.Task]]{"GET", "/tasks", "List tasks"}
	TaskAdd        = Endpoint[core.TaskAdd, core.Task]{"POST", "/tasks", "Add a task"}
	TaskShow       = Endpoint[core.Ref, core.TaskDetail]{"GET", "/tasks/{id}", "Show a task with its history"}
	TaskEdit       = Endpoint[core.TaskEdit, core.TaskChange]{"PATCH", "/tasks/{id}", "Edit a task"}
	TaskClaimNext  = Endpoint[core.None, core.TaskChange]{"POST", "/tasks/claim", "Claim the best ready task"}
	TaskClaim      = Endpoint[core.Ref, core.TaskChange]{"POST", "/tasks/{id}/claim", "Claim a task"}
	TaskUnclaim    = Endpoint[core.TaskReason, core.TaskChange]{"POST", "/tasks/{id}/unclaim", "Free a claim"}
	TaskNote       = Endpoint[core.TaskNote, core.TaskChange]{"POST", "/tasks/{id}/note", "Add a note"}
	TaskProgress   = Endpoint[core.TaskProgress, core.TaskChange]{"POST", "/tasks/{id}/progress", "Record progress"}
	TaskBlock      = Endpoint[core.TaskReason, core.TaskChange]{"POST", "/tasks/{id}/block", "Say that a task is blocked"}
	TaskUnblock    = Endpoint[core.TaskReason, core.TaskChange]{"POST", "/tasks/{id}/unblock", "Say that a task can go on"}
	TaskReport     = Endpoint[core.TaskReport, core.TaskChange]{"POST", "/tasks/{id}/report", "Report a task as done"}
	TaskReject     = Endpoint[core.TaskReason, core.TaskChange]{"POST", "/tasks/{id}/reject", "Send reported work back"}
	TaskAccept     = Endpoint[core.TaskAccept, core.TaskChange]{"POST", "/tasks/{id}/accept", "Accept reported work"}
	TaskAcceptMany = Endpoint[core.TaskAcceptMany, core.List[core.TaskChange]]{"POST", "/tasks/accept", "Accept several tasks together"}
	TaskCancel     = Endpoint[core.TaskReason, core.TaskChange]{"POST", "/tasks/{id}/cancel", "Cancel a task"}
	TaskReopen     = Endpoint[core.TaskReason, core.TaskChange]{"POST", "/tasks/{id}/reopen", "Reopen a task"}
	PlanApply      = Endpoint[core.Plan, core.PlanResult]{"POST", "/apply", "Apply a plan of versions and tasks"}
)

// Versions.
var (
	VersionList    = Endpoint[core.None, core.List[core.Version]]{"GET", "/versions", "List versions"}
	VersionAdd     = Endpoint[core.VersionAdd, core.Version]{"POST", "/versions", "Add a version"}
	VersionShow    = Endpoint[core.Ref, core.Version]{"GET", "/versions/{id}", "Show a version"}
	VersionEdit    = Endpoint[core.VersionEdit, core.Version]{"PATCH", "/versions/{id}", "Edit a version"}
	VersionRelease = Endpoint[core.Ref, core.Version]{"POST", "/versions/{id}/release", "Release a version"}
)

// Sessions.
var (
	SessionList     = Endpoint[core.SessionList, core.List[core.Session]]{"GET", "/sessions", "List sessions"}
	SessionNew      = Endpoint[core.SessionNew, core.Session]{"POST", "/sessions", "Start a managed session"}
	SessionAttach   = Endpoint[core.SessionAttach, core.Session]{"POST", "/sessions/attach", "Attach the caller's conversation"}
	SessionRegister = Endpoint[core.SessionRegister, core.Session]{"POST", "/sessions/register", "Register a session that has no host"}
	SessionShow     = Endpoint[core.Ref, core.Session]{"GET", "/sessions/{id}", "Show a session"}
	SessionEdit     = Endpoint[core.SessionEdit, core.Session]{"PATCH", "/sessions/{id}", "Rename a session or change its role"}
	SessionHistory  = Endpoint[core.SessionHistory, core.List[core.Message]]{"GET", "/sessions/{id}/history", "Read a session's conversation"}
	SessionStop     = Endpoint[core.Ref, core.Session]{"POST", "/sessions/{id}/stop", "Stop the running turn"}
	SessionUnclaim  = Endpoint[core.TaskReason, core.List[core.TaskChange]]{"POST", "/sessions/{id}/unclaim", "Free all of a session's claims"}
	SessionArchive  = Endpoint[core.Ref, core.Session]{"POST", "/sessions/{id}/archive", "Archive a session"}
)

// Messages.
var (
	MessageList    = Endpoint[core.MessageList, core.List[core.Message]]{"GET", "/messages", "List messages"}
	MessageSend    = Endpoint[core.MessageSend, core.Message]{"POST", "/messages", "Send a message or a request"}
	MessageShow    = Endpoint[core.Ref, core.Message]{"GET", "/messages/{id}", "Show a message"}
	MessageCancel  = Endpoint[core.Ref, core.Message]{"POST", "/messages/{id}/cancel", "Cancel a message"}
	MessageResolve = Endpoint[core.MessageResolve, core.Message]{"POST", "/messages/{id}/resolve", "Settle an unknown message"}
)

// Tokens.
var (
	TokenList   = Endpoint[core.TokenList, core.List[core.Token]]{"GET", "/tokens", "List tokens"}
	TokenCreate = Endpoint[core.TokenCreate, core.IssuedToken]{"POST", "/tokens", "Create a token"}
	TokenRevoke = Endpoint[core.Ref, core.Token]{"POST", "/tokens/{id}/revoke", "Revoke a token"}
	TokenRotate = Endpoint[core.Ref, core.IssuedToken]{"POST", "/tokens/{id}/rotate", "Replace a token's secret"}
)

// Views.
var (
	Status       = Endpoint[core.None, core.Status]{"GET", "/status", "Show the workbench's state and the caller"}
	Overview     = Endpoint[core.OverviewQuery, core.Overview]{"GET", "/overview", "Show the overview"}
	OverviewSeen = Endpoint[core.OverviewSeen, core.None]{"POST", "/overview/seen", "Mark changes as seen"}
	Graph        = Endpoint[core.GraphQuery, core.Graph]{"GET", "/graph", "Show a window of the graph"}
	Brief        = Endpoint[core.None, core.Brief]{"GET", "/brief", "Tell the caller what to do next"}
	Cluster      = Endpoint[core.None, core.Cluster]{"GET", "/cluster", "Show the machines' load"}
	EventList    = Endpoint[core.EventList, core.List[core.Event]]{"GET", "/events", "List events"}
)

// What a bridge calls.
var (
	OrderResult  = Endpoint[core.OrderResult, core.None]{"POST", "/bridge/orders/{id}/result", "Post an order's result"}
	OrderText    = Endpoint[core.OrderText, core.None]{"POST", "/bridge/orders/{id}/text", "Post a running turn's text"}
	SessionToken = Endpoint[core.Ref, core.IssuedToken]{"POST", "/bridge/sessions/{id}/token", "Issue a managed session's token, revoking its last"}
)
