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
	TaskHandoff    = Endpoint[core.TaskHandoff, core.TaskChange]{"POST", "/tasks/{id}/handoff", "Record what passed to another session"}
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

// What a session's host is asked, and what its bridge mirrors.
var (
	SessionAdopt      = Endpoint[core.SessionAdopt, core.Session]{"POST", "/sessions/adopt", "Make a session of a discovered conversation"}
	SessionFork       = Endpoint[core.SessionFork, core.Session]{"POST", "/sessions/{id}/fork", "Copy a conversation into a new session"}
	SessionRewind     = Endpoint[core.SessionRewind, core.Session]{"POST", "/sessions/{id}/rewind", "Drop a conversation's last turns"}
	SessionCompact    = Endpoint[core.Ref, core.Session]{"POST", "/sessions/{id}/compact", "Shorten a conversation's context"}
	SessionOpen       = Endpoint[core.Ref, core.Opened]{"POST", "/sessions/{id}/open", "Carry on in the host's own interface"}
	SessionDelete     = Endpoint[core.Ref, core.Session]{"POST", "/sessions/{id}/delete", "Delete a conversation, on its host too"}
	SessionRestart    = Endpoint[core.Ref, core.Session]{"POST", "/sessions/{id}/restart", "Restart a session's queue"}
	SessionInspect    = Endpoint[core.Ref, core.Inspection]{"POST", "/sessions/{id}/inspect", "Look inside a conversation"}
	SessionTest       = Endpoint[core.Ref, core.LinkTest]{"POST", "/sessions/{id}/test", "Send a nonce to prove the link"}
	SessionTestResult = Endpoint[core.Ref, core.LinkTest]{"GET", "/sessions/{id}/test", "Show how the latest link test stands"}
	HostModels        = Endpoint[core.HostQuery, core.List[core.Model]]{"POST", "/hosts/models", "List a host's models"}
	HostDiscover      = Endpoint[core.HostQuery, core.List[core.Discovered]]{"POST", "/hosts/discover", "List a host's own conversations"}
	BridgeSessions    = Endpoint[core.None, core.List[core.OrderSession]]{"GET", "/bridge/sessions", "List the calling bridge's sessions"}
	Mirror            = Endpoint[core.Mirror, core.None]{"POST", "/bridge/sessions/{id}/mirror", "Mirror an attached conversation"}
)

// Messages.
var (
	MessageList    = Endpoint[core.MessageList, core.List[core.Message]]{"GET", "/messages", "List messages"}
	MessageSend    = Endpoint[core.MessageSend, core.Message]{"POST", "/messages", "Send a message or a request"}
	MessageShow    = Endpoint[core.Ref, core.Message]{"GET", "/messages/{id}", "Show a message"}
	MessageCancel  = Endpoint[core.Ref, core.Message]{"POST", "/messages/{id}/cancel", "Cancel a message"}
	MessageResolve = Endpoint[core.MessageResolve, core.Message]{"POST", "/messages/{id}/resolve", "Settle an unknown message"}
)

// Notices.
var (
	Inbox      = Endpoint[core.Page, core.List[core.Notice]]{"POST", "/inbox", "Read the caller's inbox"}
	InboxAck   = Endpoint[core.InboxAck, core.InboxAcked]{"POST", "/inbox/ack", "Mark notices as handled"}
	NoticeList = Endpoint[core.NoticeList, core.List[core.Notice]]{"GET", "/notices", "List anyone's notices"}
	Escalate   = Endpoint[core.Escalate, core.Notice]{"POST", "/escalations", "Send a matter one level up"}
	TargetList = Endpoint[core.None, core.List[core.Target]]{"GET", "/targets", "List the execution notification targets"}
	TargetSet  = Endpoint[core.TargetSet, core.Target]{"PUT", "/targets/{id}", "Change a session's target"}
	Pause      = Endpoint[core.PauseScope, core.Pauses]{"POST", "/pause", "Hold automatic turns"}
	Resume     = Endpoint[core.PauseScope, core.Pauses]{"POST", "/resume", "Let automatic turns go on"}
)

// Decisions.
var (
	DecisionList        = Endpoint[core.DecisionList, core.List[core.Decision]]{"GET", "/decisions", "List decisions"}
	DecisionAdd         = Endpoint[core.DecisionAdd, core.Decision]{"POST", "/decisions", "Open a card"}
	DecisionShow        = Endpoint[core.Ref, core.DecisionDetail]{"GET", "/decisions/{id}", "Show a decision with its revisions"}
	DecisionAnswer      = Endpoint[core.DecisionAnswer, core.Decision]{"POST", "/decisions/{id}/answer", "Choose, answer, approve or refuse"}
	DecisionRevise      = Endpoint[core.DecisionRevise, core.Decision]{"POST", "/decisions/{id}/revise", "Revise a card"}
	DecisionConsult     = Endpoint[core.DecisionConsult, core.Message]{"POST", "/decisions/{id}/consult", "Ask a choice's consult session"}
	DecisionReturn      = Endpoint[core.DecisionReason, core.Decision]{"POST", "/decisions/{id}/return", "Send an answer back"}
	DecisionAccept      = Endpoint[core.DecisionReason, core.Decision]{"POST", "/decisions/{id}/accept", "Accept a submitted choice"}
	DecisionImplemented = Endpoint[core.DecisionReason, core.Decision]{"POST", "/decisions/{id}/implemented", "Record that a choice was carried out"}
	DecisionForward     = Endpoint[core.DecisionReason, core.Decision]{"POST", "/decisions/{id}/forward", "Pass a question one level up"}
	DecisionWithdraw    = Endpoint[core.DecisionReason, core.Decision]{"POST", "/decisions/{id}/withdraw", "Withdraw a card"}
	DecisionArchive     = Endpoint[core.Ref, core.Decision]{"POST", "/decisions/{id}/archive", "Archive a choice's consult session"}
	RelayAdd            = Endpoint[core.RelayAdd, core.Notice]{"POST", "/relays", "Relay the person's answer or acceptance"}
	RelayConfirm        = Endpoint[core.Ref, core.Notice]{"POST", "/relays/{id}/confirm", "Confirm what was relayed"}
)

// Incidents.
var (
	IncidentList    = Endpoint[core.IncidentList, core.List[core.Incident]]{"GET", "/incidents", "List incidents"}
	IncidentRaise   = Endpoint[core.IncidentRaise, core.Incident]{"POST", "/incidents", "Raise an incident"}
	IncidentRecover = Endpoint[core.IncidentRecover, core.Incident]{"POST", "/incidents/recover", "Record a recovery"}
)

// Jobs.
var (
	JobList   = Endpoint[core.JobList, core.List[core.Job]]{"GET", "/jobs", "List the jobs that are linked to tasks"}
	JobLink   = Endpoint[core.JobLink, core.Job]{"POST", "/jobs/{id}/link", "Tie a job to a task"}
	JobShow   = Endpoint[core.Ref, core.Job]{"GET", "/jobs/{id}", "Show a job"}
	JobLog    = Endpoint[core.JobLogQuery, core.JobLog]{"GET", "/jobs/{id}/log", "Read the tail of a job's log"}
	JobCancel = Endpoint[core.Ref, core.Job]{"POST", "/jobs/{id}/cancel", "Cancel a linked job"}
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
	Snapshot     = Endpoint[core.None, core.Snapshot]{"POST", "/snapshots", "Write a snapshot of the database"}
	EventList    = Endpoint[core.EventList, core.List[core.Event]]{"GET", "/events", "List events"}
)

// What a bridge calls.
var (
	OrderResult    = Endpoint[core.OrderResult, core.None]{"POST", "/bridge/orders/{id}/result", "Post an order's result"}
	OrderText      = Endpoint[core.OrderText, core.None]{"POST", "/bridge/orders/{id}/text", "Post a running turn's text"}
	OrderWebhook   = Endpoint[core.Ref, core.Webhook]{"GET", "/bridge/orders/{id}/webhook", "Fetch the webhook that an order is to post to"}
	PromptOpen     = Endpoint[core.PromptOpen, core.Decision]{"POST", "/bridge/orders/{id}/prompt", "Turn a host's prompt into an approval"}
	PromptWithdraw = Endpoint[core.Ref, core.None]{"POST", "/bridge/prompts/{id}/withdraw", "Withdraw a host's prompt"}
	SessionToken   = Endpoint[core.Ref, core.IssuedToken]{"POST", "/bridge/sessions/{id}/token", "Issue a managed session's token, revoking its last"}
)

// Worktrees, checks and integration.
var (
	TaskStart   = Endpoint[core.TaskStart, core.TaskChange]{"POST", "/tasks/{id}/start", "Give a task a worktree and an executor"}
	TaskVerify  = Endpoint[core.Ref, core.CheckRun]{"POST", "/tasks/{id}/verify", "Run a reported task's check"}
	TaskReview  = Endpoint[core.Ref, core.Review]{"GET", "/tasks/{id}/review", "Show a report with its diff, checks and jobs"}
	VersionLand = Endpoint[core.Ref, core.Landing]{"POST", "/versions/{id}/land", "Fast-forward the checkouts to a version's branch"}
)

// Agents, crews and skills.
var (
	AgentList        = Endpoint[core.None, core.List[core.Agent]]{"GET", "/agents", "List the hosts and defined agents, with the caller's sticky sessions"}
	DefinitionList   = Endpoint[core.DefinitionList, core.List[core.Definition]]{"GET", "/definitions", "List agents, crews and skills"}
	DefinitionCreate = Endpoint[core.DefinitionCreate, core.Definition]{"POST", "/definitions", "Create an agent, a crew or a skill"}
	DefinitionShow   = Endpoint[core.DefinitionRef, core.Definition]{"GET", "/definitions/{id}", "Show a definition with its files"}
	DefinitionEdit   = Endpoint[core.DefinitionEdit, core.Definition]{"PATCH", "/definitions/{id}", "Change a definition's files"}
	DefinitionDelete = Endpoint[core.DefinitionDelete, core.Definition]{"POST", "/definitions/{id}/delete", "Delete a definition"}
	DefinitionShare  = Endpoint[core.DefinitionShare, core.None]{"PUT", "/bridge/definitions", "Share the calling bridge's definitions"}
	CrewUp           = Endpoint[core.CrewUp, core.Crew]{"POST", "/crews/{id}/up", "Start a crew's members that are not running"}
)

// Dispatches.
var (
	DispatchList   = Endpoint[core.DispatchList, core.List[core.Dispatch]]{"GET", "/dispatches", "List dispatches"}
	DispatchAdd    = Endpoint[core.DispatchAdd, core.Dispatch]{"POST", "/dispatches", "Hand work to an agent"}
	DispatchShow   = Endpoint[core.Ref, core.Dispatch]{"GET", "/dispatches/{id}", "Show a dispatch"}
	DispatchCancel = Endpoint[core.Ref, core.Dispatch]{"POST", "/dispatches/{id}/cancel", "Cancel a dispatch"}
)

// Pipelines.
var (
	PipelineList   = Endpoint[core.PipelineList, core.List[core.Pipeline]]{"GET", "/pipelines", "List pipelines"}
	PipelineRun    = Endpoint[core.PipelineRun, core.Pipeline]{"POST", "/pipelines", "Start a pipeline"}
	PipelineShow   = Endpoint[core.Ref, core.Pipeline]{"GET", "/pipelines/{id}", "Show a pipeline with its results"}
	PipelineCancel = Endpoint[core.Ref, core.Pipeline]{"POST", "/pipelines/{id}/cancel", "Stop a pipeline and its running steps"}
	PipelinePause  = Endpoint[core.Ref, core.Pipeline]{"POST", "/pipelines/{id}/pause", "Start no further step"}
	PipelineResume = Endpoint[core.Ref, core.Pipeline]{"POST", "/pipelines/{id}/resume", "Let a paused pipeline go on"}
	PipelineInject = Endpoint[core.PipelineInject, core.Pipeline]{"POST", "/pipelines/{id}/inject", "Add words for the steps to come"}
	PipelineRerun  = Endpoint[core.PipelineRerun, core.Pipeline]{"POST", "/pipelines/{id}/rerun", "Run a pipeline again from a step"}
)

// Runs.
var (
	RunStart  = Endpoint[core.RunStart, core.Run]{"POST", "/runs", "Ask an agent, in the caller's sticky session"}
	RunShow   = Endpoint[core.Ref, core.Run]{"GET", "/runs/{id}", "Show a run"}
	RunCancel = Endpoint[core.Ref, core.Run]{"POST", "/runs/{id}/cancel", "Cancel a run"}
	StickyEnd = Endpoint[core.StickyRef, core.List[core.StickySession]]{"POST", "/sticky-sessions/end", "End the caller's sticky sessions of one key"}
)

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
	SpecLink    = Endpoint[core.SpecLink, core.Spec]{"POST", "/specs/{id}/link", "Link a spec to a Feishu document"}
)

// Spending and budgets.
var (
	UsageShow    = Endpoint[core.UsageQuery, core.UsageReport]{"GET", "/usage", "Show tokens and cost by session, task and version"}
	BudgetList   = Endpoint[core.None, core.List[core.Budget]]{"GET", "/budgets", "List budgets"}
	BudgetSet    = Endpoint[core.BudgetSet, core.Budget]{"POST", "/budgets", "Set a budget"}
	BudgetRemove = Endpoint[core.BudgetRef, core.Budget]{"POST", "/budgets/remove", "Remove a budget"}
)

// Workspace files.
var (
	FileShow = Endpoint[core.FileRef, core.File]{"GET", "/sessions/{id}/files", "List a folder or read a file of a session's"}
	FileSave = Endpoint[core.FileSave, core.File]{"POST", "/sessions/{id}/files", "Save a file of a session's"}
)

// Moving in and out. A core.TransferRow stands for any number of them, one a line.
var (
	Import       = Endpoint[core.TransferRow, core.ImportResult]{"POST", "/import", "Import rows, given as JSON Lines"}
	ImportDryRun = Endpoint[core.TransferRow, core.ImportResult]{"POST", "/import/dry-run", "Say what importing those rows would do"}
	Export       = Endpoint[core.None, core.TransferRow]{"GET", "/export", "Export versions, tasks and decisions as JSON Lines"}
)

// Channels.
var (
	ChannelList = Endpoint[core.None, core.List[core.Channel]]{"GET", "/channels", "List the channels that are on"}
	ChannelTest = Endpoint[core.ChannelTest, core.List[core.ChannelTrial]]{"POST", "/channels/test", "Send a trial through each channel"}
)
