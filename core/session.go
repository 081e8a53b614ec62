package core

import "time"

// Role is what a session may do.
type Role string

// The roles. There is at most one controller and one deputy.
const (
	RoleController Role = "controller"
	RoleDeputy     Role = "deputy"
	RoleExecutor   Role = "executor"
	RoleLiaison    Role = "liaison"
	// RoleConsult belongs to the session that a choice starts, and cannot be given or left.
	RoleConsult Role = "consult"
)

func (r Role) holdsTasks() bool { return r != RoleLiaison && r != RoleConsult }

// SessionStatus is active or archived.
type SessionStatus string

// The statuses of a session.
const (
	SessionActive   SessionStatus = "active"
	SessionArchived SessionStatus = "archived"
)

// SessionMode is how wb reaches a session.
type SessionMode string

// The bridge started a managed session. An attached one is open in the person's own terminal.
// A registered one has no host.
const (
	ModeManaged    SessionMode = "managed"
	ModeAttached   SessionMode = "attached"
	ModeRegistered SessionMode = "registered"
)

// Activity is what a session is doing, as far as wb can see.
type Activity string

// The activities of a session.
const (
	ActivityWorking  Activity = "working"
	ActivityNeedsYou Activity = "needs_you"
	ActivityIdle     Activity = "idle"
	ActivityUnknown  Activity = "unknown"
)

// Problem is the last thing that went wrong in a session. A turn with no problem clears it.
type Problem string

// The problems of a session.
const (
	ProblemAuthMissing      Problem = "auth_missing"
	ProblemRateLimited      Problem = "rate_limited"
	ProblemQueueTimeout     Problem = "queue_timeout"
	ProblemPermissionDenied Problem = "permission_denied"
	ProblemHostMissing      Problem = "host_missing"
	// ProblemStartFailed is any other reason for which a host did not create or find the conversation.
	ProblemStartFailed Problem = "start_failed"
)

// Session is a conversation with an agent.
type Session struct {
	ID     SessionID     `json:"id"`
	Status SessionStatus `json:"status"`
	Name   string        `json:"name"`
	Role   Role          `json:"role"`
	Mode   SessionMode   `json:"mode"`
	Host   string        `json:"host,omitempty"`
	// Agent is the definition that it was started from, if any: an agent's name, or crew/member.
	Agent string `json:"agent,omitempty"`
	// Guest says that it is there to answer what it is sent, and is not told to look for tasks.
	Guest bool `json:"guest,omitempty"`
	// NativeID is the host's own id for the conversation; empty until the host has created it.
	NativeID      string   `json:"native_id,omitempty"`
	Bridge        string   `json:"bridge,omitempty"`
	Directory     string   `json:"directory,omitempty"`
	Facts         Facts    `json:"facts"`
	Activity      Activity `json:"activity"`
	Problem       Problem  `json:"problem,omitempty"`
	ProblemDetail string   `json:"problem_detail,omitempty"`
	// InFlight is the message whose turn is running.
	InFlight MessageID `json:"in_flight,omitzero"`
	// Queued counts the messages that wait.
	Queued int `json:"queued"`
	// Tasks lists what the session has claimed.
	Tasks []TaskID `json:"tasks"`
	// Notices counts those that wait for its next wake-up, or in its inbox.
	Notices int `json:"notices"`
	// Paused says that its automatic turns are held.
	Paused bool `json:"paused"`
	// WakeAt is when the back-off after a failed wake-up ends.
	WakeAt time.Time `json:"wake_at,omitzero"`
	// Prompt is the approval that its host is waiting on, and Decision the one that a consult is bound to.
	Prompt   DecisionID `json:"prompt,omitzero"`
	Decision DecisionID `json:"decision,omitzero"`
	// Model and Effort are empty for the host's own defaults.
	Model  string    `json:"model,omitempty"`
	Effort string    `json:"effort,omitempty"`
	Usage  TurnUsage `json:"usage"`
	// Abilities lists each one, supported or not. It is filled in where one session is shown.
	Abilities []Ability `json:"abilities,omitempty"`
	// Machine is where an attached conversation is open, and ShowSteps that its tool steps are mirrored.
	Machine   string `json:"machine,omitempty"`
	ShowSteps bool   `json:"show_steps,omitempty"`
	// Wait and Why say what keeps its host from starting a turn, if anything does.
	Wait Wait   `json:"wait,omitempty"`
	Why  string `json:"why,omitempty"`
	// ResetsAt is when its host's usage limit resets.
	ResetsAt time.Time `json:"resets_at,omitzero"`
	// Operation is the order, such as a rewind, that its messages wait for.
	Operation OrderKind `json:"operation,omitempty"`
	// Verbs lists what the caller could do now, of: send, send_files, steer, stop, restart, pause, resume, edit,
	// model, move, mirror_steps, target, unclaim, test, inspect, files, fork, rewind, compact, open, archive and
	// delete. Withheld holds those that only the host or the session's state rules out. Both are filled in
	// where sessions are listed, shown, started or adopted.
	Verbs    []string   `json:"verbs,omitempty"`
	Withheld []Withheld `json:"withheld,omitempty"`

	HostState     HostState `json:"-"`
	MirrorStartAt time.Time `json:"-"`
	// UnboundAt is its last message in an earlier conversation, and BoundAt its first order in this one.
	UnboundAt MessageID `json:"-"`
	BoundAt   int64     `json:"-"`
	// Typed is the running turn that the person typed in the host's own interface.
	Typed MessageID `json:"-"`
	// Target gets its tasks' notices; 0 stands for itself, unless it is Unmapped.
	Target       SessionID `json:"-"`
	Unmapped     bool      `json:"-"`
	WakeFailures int       `json:"-"`
	NudgeAt      time.Time `json:"-"`
	// HeardAt is the last write of a deputy's.
	HeardAt time.Time `json:"-"`

	// Head is the message that holds up the queue, if any, and HeadStatus is its status.
	Head       MessageID     `json:"-"`
	HeadStatus MessageStatus `json:"-"`
	HeadWait   Wait          `json:"-"`
	HeadWhy    string        `json:"-"`
}

// Withheld is a verb that the caller has the right to, and how it would be refused.
type Withheld struct {
	Verb string `json:"verb"`
	// Code is Unsupported for what the host cannot do, and Conflict for what may pass.
	Code Code   `json:"code"`
	Why  string `json:"why"`
}

// Facts are four separate things known of a session. None implies another.
type Facts struct {
	Registered   Fact `json:"registered"`
	BridgeOnline Fact `json:"bridge_online"`
	ModelReplied Fact `json:"model_replied"`
	// Verified says that work of the session's was accepted.
	Verified Fact `json:"verified"`
}

// Fact is something that holds or not. At is when that was last seen to change or happen.
type Fact struct {
	Holds bool      `json:"holds"`
	At    time.Time `json:"at,omitzero"`
}

// SessionNew asks a bridge to start a managed session. With Agent, what is left out comes from its definition.
type SessionNew struct {
	Name      string `json:"name"`
	Host      string `json:"host"`
	Agent     string `json:"agent,omitempty" doc:"a defined agent, or crew/member; name and host may then be empty"`
	Role      string `json:"role,omitempty"`
	Directory string `json:"directory,omitempty" doc:"absolute; the bridge's first allowed directory if absent"`
	Bridge    string `json:"bridge,omitempty" doc:"needed only if several bridges have the host"`
	Model     string `json:"model,omitempty"`
	Effort    string `json:"effort,omitempty"`
	Guest     bool   `json:"guest,omitempty" doc:"it only answers what it is sent, and does not look for tasks"`
}

// SessionAttach gives the conversation that the caller is in its identity.
type SessionAttach struct {
	Name      string `json:"name,omitempty"`
	Role      string `json:"role,omitempty"`
	Directory string `json:"directory,omitempty"`
	// Machine is the caller's host name, which picks the bridge that runs there.
	Machine string `json:"machine,omitempty"`
	// History mirrors the earlier turns too, and ShowSteps the titles of tool calls.
	History   bool `json:"history,omitempty"`
	ShowSteps bool `json:"show_steps,omitempty"`
	// Replace moves the session called Name, with its role, tasks and notices, into this conversation.
	Replace bool `json:"replace,omitempty"`
}

// SessionRegister makes a session that has no host.
type SessionRegister struct {
	Name      string `json:"name"`
	Role      string `json:"role,omitempty"`
	Directory string `json:"directory,omitempty"`
}

// SessionEdit changes the fields that are present.
type SessionEdit struct {
	ID     string  `json:"id"`
	Name   *string `json:"name,omitempty"`
	Role   *string `json:"role,omitempty"`
	Model  *string `json:"model,omitempty"`
	Effort *string `json:"effort,omitempty"`
	// Directory moves a managed session, which then starts a new conversation on its host.
	Directory *string `json:"directory,omitempty"`
	// ShowSteps turns the mirroring of an attached session's tool steps on or off.
	ShowSteps *bool `json:"show_steps,omitempty"`
	// Handover takes the role from its holder, who becomes an executor.
	Handover bool `json:"handover,omitempty"`
}

// SessionList chooses sessions: the active ones, unless All is set.
type SessionList struct {
	Page
	All bool `json:"all,omitempty"`
}

// SessionHistory asks for a session's latest messages. They come oldest first, and the list's
// cursor leads to earlier ones.
type SessionHistory struct {
	ID string `json:"id"`
	Page
}
