package core

import "time"

// About describes the running server.
type About struct {
	// Name is the workbench's name.
	Name    string `json:"name"`
	Version string `json:"version"`
	// URL is where the server listens on TCP. If it is empty, URLProblem says why.
	URL        string `json:"url"`
	URLProblem string `json:"url_problem,omitempty"`
	PID        int    `json:"pid"`
	TokenFile  string `json:"token_file"`
	// Sample says that the data is made up, and must be labelled so.
	Sample bool `json:"sample"`
}

// Status is the state of a workbench, and who the caller is in it.
type Status struct {
	About
	Position
	StartedAt time.Time  `json:"started_at"`
	Caller    Caller     `json:"caller"`
	Bridges   []Bridge   `json:"bridges"`
	Tasks     TaskCounts `json:"tasks"`
	// Paused says that all automatic turns are held.
	Paused bool `json:"paused"`
	// Decisions counts the cards that wait for the person.
	Decisions int `json:"decisions"`
}

// Caller is who the server takes a request to come from.
type Caller struct {
	// Kind is a TokenKind, or "unattached" for an agent that has no session yet.
	Kind      string    `json:"kind"`
	Name      string    `json:"name"`
	SessionID SessionID `json:"session_id,omitzero"`
	Role      Role      `json:"role,omitempty"`
	// Directory is the session's; inside an agent wb reads files only under it.
	Directory string `json:"directory,omitempty"`
	// Decision is the one that a consult is bound to.
	Decision DecisionID `json:"decision,omitzero"`
}

// Overview answers, in order: what needs me, what changed since I last looked, will the version
// ship, who is doing what, and is anything broken.
type Overview struct {
	Seq int64 `json:"seq"`
	// NeedsYou holds the first 50 of NeedsYouTotal.
	NeedsYou      []Attention `json:"needs_you"`
	NeedsYouTotal int         `json:"needs_you_total"`
	// News is what the person is told but need not act on, such as a release, until they acknowledge it.
	News    []Notice `json:"news"`
	Changes Changes  `json:"changes"`
	// Versions holds the planned versions, in order.
	Versions []Version  `json:"versions"`
	Tasks    TaskCounts `json:"tasks"`
	Sessions []Session  `json:"sessions"`
	// Claimed holds the first 50 tasks that are doing or blocked.
	Claimed  []TaskBrief `json:"claimed"`
	Problems []Attention `json:"problems"`
	Bridges  []Bridge    `json:"bridges"`
	Usage    UsageReport `json:"usage"`
}

// AttentionKind is why something is listed on the overview.
type AttentionKind string

// What can need the person, then what can be broken.
const (
	// AttentionAccept is done work that no session may accept.
	AttentionAccept AttentionKind = "accept"
	// AttentionUnknownMessage is a message that only a person can settle.
	AttentionUnknownMessage AttentionKind = "unknown_message"
	// AttentionSession is a session's Problem; Detail starts with its name.
	AttentionSession AttentionKind = "session_problem"

	// AttentionOwnPrompt is an attached session that waits on a prompt of its host's; Detail says where to answer.
	AttentionOwnPrompt AttentionKind = "own_prompt"
	// AttentionQueueStuck is a controller or deputy whose host will not start its mail. Restart its queue.
	AttentionQueueStuck AttentionKind = "queue_stuck"
	// AttentionDecision is an open card.
	AttentionDecision AttentionKind = "decision"
	// AttentionNotice is anything else that was routed to the person; Notice says what.
	AttentionNotice AttentionKind = "notice"

	AttentionIncident              AttentionKind = "incident"
	AttentionBridgeOffline         AttentionKind = "bridge_offline"
	AttentionBlocked               AttentionKind = "blocked"
	AttentionStale                 AttentionKind = "stale"
	AttentionPrerequisiteCancelled AttentionKind = "prerequisite_cancelled"
)

// Attention points to one thing that needs the person or is broken.
type Attention struct {
	Kind AttentionKind `json:"kind"`
	// Subject is an id, as in Event.
	Subject string `json:"subject"`
	// SessionID is where to look in Chat, if the subject is a session or a message.
	SessionID SessionID `json:"session_id,omitzero"`
	Title     string    `json:"title"`
	Detail    string    `json:"detail,omitempty"`
	At        time.Time `json:"at,omitzero"`
	// Notice can be acknowledged, which takes the item off the list. Relay can be confirmed.
	Notice *Notice `json:"notice,omitempty"`
	Relay  *Relay  `json:"relay,omitempty"`
}

// Changes is what others did to tasks, versions and decisions after the event After.
type Changes struct {
	After int64 `json:"after"`
	// Total stops at 1,000, and Latest holds the last 20, oldest first.
	Total  int     `json:"total"`
	Latest []Event `json:"latest"`
}

// OverviewQuery asks for the overview. Without After, changes count from the last OverviewSeen.
type OverviewQuery struct {
	After *int64 `json:"after,omitempty"`
}

// OverviewSeen records that the person has looked at everything up to Seq. It makes no event.
type OverviewSeen struct {
	Seq int64 `json:"seq"`
}

// Brief tells a caller its role, its tasks and what to do next. Each list holds at most five
// tasks, with titles cut short, so that its text stays under 2 KB.
type Brief struct {
	Caller
	// Tasks are the open ones assigned to the caller, claimed ones first.
	Tasks      []TaskBrief `json:"tasks"`
	TasksTotal int         `json:"tasks_total"`
	// Ready is listed for a caller that holds no claim, and Review for one that may judge reports.
	Ready       []TaskBrief `json:"ready"`
	ReadyTotal  int         `json:"ready_total"`
	Review      []TaskBrief `json:"review"`
	ReviewTotal int         `json:"review_total"`
	// Inbox counts the notices that wait for the caller, and Submitted lists the choices for it to check.
	Inbox     int          `json:"inbox"`
	Submitted []DecisionID `json:"submitted,omitempty"`
	Next      string       `json:"next"`
}
