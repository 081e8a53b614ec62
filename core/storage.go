package core

import (
	"context"
	"time"
)

// Storage keeps a workbench. It and the table interfaces are implemented by package store alone,
// and may gain methods. A method that returns a pointer returns nil for what does not exist.
type Storage interface {
	// Read runs fn on one snapshot.
	Read(ctx context.Context, fn func(Tables) error) error
	// Write runs fn alone, and returns once its changes are on disk, or undone if it failed.
	Write(ctx context.Context, fn func(Tables) error) error
	// FreeBytes is the room left on the storage's disk.
	FreeBytes() (uint64, error)
}

// Tables are the stored nouns, within one transaction.
type Tables struct {
	Tasks     TaskTable
	Versions  VersionTable
	Sessions  SessionTable
	Messages  MessageTable
	Events    EventTable
	Tokens    TokenTable
	Bridges   BridgeTable
	Orders    OrderTable
	Jobs      JobTable
	Uploads   UploadTable
	Keys      KeyTable
	Notices   NoticeTable
	Rounds    RoundTable
	Decisions DecisionTable
	Incidents IncidentTable

	Checks      CheckTable
	Transfers   TransferTable
	Usage       UsageTable
	Definitions DefinitionTable
	Dispatches  DispatchTable
	Runs        RunTable
	Pipelines   PipelineTable
	Schedules   ScheduleTable
	Specs       SpecTable
	Channels    ChannelTable
	Topics      TopicTable
}

// TaskTable stores tasks. What it returns has Links, and none of the fields that derive from them.
type TaskTable interface {
	Get(TaskID) (*Task, error)
	ByKey(key string) (*Task, error)
	List(TaskFilter, Window) (List[Task], error)
	IDs(TaskFilter) ([]TaskID, error)
	// Insert gives the task its id.
	Insert(*Task) error
	Update(*Task) error
	// Index makes the task's text searchable once the transaction is committed.
	Index(*Task)
	SetNeeds(TaskID, []TaskID) error
	// Upstream lists a task's prerequisites and all its children.
	Upstream(TaskID) ([]TaskID, error)
	// Counts gives the counts of each version that has tasks, with "" for no version.
	Counts() (map[string]TaskCounts, error)
	// Outlines describes the tasks that an event after seq is about, or with seq 0 all of them.
	Outlines(seq int64) ([]TaskOutline, error)
	AddRecord(*Task, TaskRecord) error
	History(TaskID) ([]TaskRecord, error)
	// LastAttemptBy is the latest attempt at a task that a session had held by some time, or 0.
	LastAttemptBy(TaskID, SessionID, time.Time) (int, error)
	// NextStale is the earliest StaleAt, or zero.
	NextStale() (time.Time, error)
	NextOverdue() (time.Time, error)
}

// TaskFilter keeps the tasks that match every field that is set. They come by id; with StaleBy
// by that time; and with Ready
// by priority and then id.
type TaskFilter struct {
	// IDs is set unless it is nil.
	IDs      []TaskID
	Statuses []TaskStatus
	Ready    bool
	Version  string
	Assignee string
	// Unassigned keeps tasks with no assignee.
	Unassigned bool
	// NotAssigneeID leaves out the tasks of a session.
	AssigneeID, NotAssigneeID SessionID
	Label, Search             string
	// Needing keeps the dependants of a task, and Parent its children.
	Needing, Parent TaskID
	Stale           bool
	// StaleBy keeps tasks whose StaleAt is no later, and OverdueBy likewise.
	StaleBy, OverdueBy time.Time
	NeedsCancelled     bool
	// AwaitsReview leaves out the tasks that wb is checking or integrating.
	AwaitsReview bool
}

// TaskOutline is what the graph's skeleton keeps of a task.
type TaskOutline struct {
	ID, Parent TaskID
	Status     TaskStatus
	Version    string
	Needs      []int64
	Merged     bool
	ETA        time.Time
}

// VersionTable stores versions, with none of the fields that derive from tasks.
type VersionTable interface {
	// Get ignores letter case.
	Get(name string) (*Version, error)
	// List gives all versions in delivery order.
	List() ([]Version, error)
	// Insert places a version before the one named, or last.
	Insert(version Version, before string) error
	Update(Version) error
}

// SessionTable stores sessions. What it returns lacks Activity and InFlight.
type SessionTable interface {
	Get(SessionID) (*Session, error)
	// ByName ignores letter case, and prefers the active session to the latest archived one.
	ByName(name string) (*Session, error)
	// ByNativeID and ByRole find active sessions only.
	ByNativeID(host, nativeID string) (*Session, error)
	ByRole(Role) (*Session, error)
	// Identities gives the table with finders that read only who a session is: its id, status,
	// name, role, mode, directory and decision. Such a session must not be saved.
	Identities() SessionTable
	List(all bool, window Window) (List[Session], error)
	// Insert gives the session its id.
	Insert(*Session) error
	Update(*Session) error
	// Members lists the active sessions.
	Members() ([]Member, error)
	MarkHeard(SessionID, time.Time) error
	// NextDue is the earliest WakeAt or NudgeAt of an active session, or zero.
	NextDue() (time.Time, error)
	// NextRelease is the earliest ResetsAt, or zero.
	NextRelease() (time.Time, error)
	// AllPaused says whether a new session starts paused.
	AllPaused() (bool, error)
	SetAllPaused(bool) error
}

// Member is what routing needs to know of a session. Target is 0 if it is unmapped, and the
// session itself if its target is archived.
type Member struct {
	ID, Target SessionID
	Name       string
	Role       Role
}

// MessageTable stores messages.
type MessageTable interface {
	Get(MessageID) (*Message, error)
	// List gives the newest first.
	List(MessageFilter, Window) (List[Message], error)
	// NextQueued is the message that a session should get next.
	NextQueued(session SessionID, personOnly bool) (*Message, error)
	// Insert gives the message its id.
	Insert(*Message) error
	Update(*Message) error
	// NextRetry is the earliest RetryAt, or zero.
	NextRetry() (time.Time, error)
	NextTimeout() (time.Time, error)
	ByMirrorKey(session SessionID, key string) (*Message, error)
	// Erase blanks a session's messages, and marks them deleted.
	Erase(SessionID) error
}

// MessageFilter keeps the messages that match every field that is set.
type MessageFilter struct {
	Session  SessionID
	Statuses []MessageStatus
	Search   string
	// RetryBy keeps messages whose RetryAt is no later, and TimeoutBy likewise.
	RetryBy, TimeoutBy time.Time
	From               string
	// NeedsPerson leaves out the wake-ups that hold up no queue.
	NeedsPerson bool
	// Kept leaves out the dropped ones.
	Kept, NoWakeUps bool
}

// EventTable stores events.
type EventTable interface {
	Epoch() (string, error)
	RenewEpoch() (string, error)
	// Seq is the number of the last event.
	Seq() (int64, error)
	// Append gives the event its Seq.
	Append(*Event) error
	List(EventFilter, Window) (List[Event], error)
	// Seen is how far the person has looked. MarkSeen never lowers it.
	Seen() (int64, error)
	MarkSeen(seq int64) error
}

// EventFilter keeps the events that match every field that is set. They come newest first, or
// with Forward oldest first.
type EventFilter struct {
	Forward bool
	After   int64
	// Kinds are whole kinds or their nouns, and NotKinds whole kinds.
	Kinds    []string
	NotKinds []string
	Session  SessionID
	Task     TaskID
	NotActor string
	Search   string
}

// TokenTable stores tokens.
type TokenTable interface {
	ByHash(hash string) (*Token, error)
	// ByName finds an active token, ignoring letter case.
	ByName(name string) (*Token, error)
	List(all bool) ([]Token, error)
	Insert(Token) error
	Update(Token) error
}

// BridgeTable stores the bridges that have ever connected.
type BridgeTable interface {
	List() ([]Bridge, error)
	Put(Bridge) error
	NextAlarm() (time.Time, error)
}

// OrderTable stores orders.
type OrderTable interface {
	Get(id string) (*StoredOrder, error)
	// Unsettled lists a bridge's open orders whose Serial is above after, oldest first.
	Unsettled(bridge string, after int64) ([]StoredOrder, error)
	Insert(Order) error
	// Settle closes an order, and drops its copy of the message's text. It keeps the result, if one is given.
	Settle(id string, result *OrderResult) error
	SettleAll() error
	// ForgetFile drops the text and entries that an order's result holds of a workspace's file.
	ForgetFile(id string) error
	// NextSerial is the Serial of the next order.
	NextSerial() (int64, error)
}

// StoredOrder is an order with its place in line.
type StoredOrder struct {
	Order
	Serial  int64
	Settled bool
	Result  *OrderResult
}

// JobTable stores the jobs that are linked to tasks.
type JobTable interface {
	// Find gives the link of a job, which its id and time of submission name together. With a zero
	// time it gives the latest of that id.
	Find(id string, submitted time.Time) (*Job, error)
	// List gives the newest first: the live ones, or a task's, or with neither all.
	List(live bool, task TaskID, window Window) (List[Job], error)
	Put(*Job) error
}

// UploadTable stores files by their hashes.
type UploadTable interface {
	Get(id string) (*Attachment, error)
	Data(id string) ([]byte, error)
	Put(file Attachment, data []byte) error
}

// KeyTable stores the results of writes by their idempotency keys.
type KeyTable interface {
	Get(actor, key string) (*KeyedResult, error)
	Put(actor, key string, result KeyedResult) error
	DeleteBefore(time.Time) error
}

// KeyedResult is the JSON that a request, known by its hash, was answered with.
type KeyedResult struct {
	Request, Response []byte
	At                time.Time
}
