package core

import "time"

// ScheduleID is written SC-3.
type ScheduleID int64

func (id ScheduleID) String() string { return formatID("SC", id) }

// MarshalText writes the id with its prefix.
func (id ScheduleID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads SC-3, sc-3 or 3.
func (id *ScheduleID) UnmarshalText(text []byte) (err error) {
	*id, err = parseScheduleID(string(text))
	return err
}

func parseScheduleID(text string) (ScheduleID, error) {
	return parseID[ScheduleID]("schedule", "SC", text)
}

// ScheduleStatus says whether a schedule falls due.
type ScheduleStatus string

// A schedule is completed when its one time has passed and its run has ended. A removed one keeps its log.
const (
	ScheduleActive    ScheduleStatus = "active"
	SchedulePaused    ScheduleStatus = "paused"
	ScheduleCompleted ScheduleStatus = "completed"
	ScheduleRemoved   ScheduleStatus = "removed"
)

// ScheduleKind is the form of a rule.
type ScheduleKind string

// The kinds of rule.
const (
	ScheduleOnce     ScheduleKind = "once"
	ScheduleInterval ScheduleKind = "interval"
	ScheduleCron     ScheduleKind = "cron"
)

// ScheduleRule says when a schedule falls due.
type ScheduleRule struct {
	Kind ScheduleKind `json:"kind" enum:"once,interval,cron"`
	// At is the one time, or the first of an interval's.
	At time.Time `json:"at,omitzero"`
	// Every is an interval's length, such as 1h30m.
	Every string `json:"every,omitempty"`
	Cron  string `json:"cron,omitempty"`
	// Zone is an IANA name, or empty for the server's own.
	Zone string `json:"zone,omitempty"`
}

// The policies for a run that cannot start on time, and who hears how a run ended.
const (
	scheduleRunOnce, scheduleSkip           = "run_once", "skip"
	scheduleTellCreator, scheduleTellPerson = "creator", "person"
)

// Schedule sends one text to one session whenever its rule falls due.
type Schedule struct {
	ID     ScheduleID     `json:"id"`
	Status ScheduleStatus `json:"status"`
	Text   string         `json:"text"`
	Rule   ScheduleRule   `json:"rule"`
	// Missed is run_once, for one late run in place of all that were missed, or skip, for no run
	// that cannot start within five minutes.
	Missed  string `json:"missed" enum:"run_once,skip"`
	Tell    string `json:"tell" enum:"creator,person"`
	Created Stamp  `json:"created"`
	// Agent is set if the session is the schedule's own, which is started again if it is archived.
	Agent     string    `json:"agent,omitempty"`
	Session   string    `json:"session"`
	SessionID SessionID `json:"session_id"`
	Directory string    `json:"directory,omitempty"`
	// NextAt is zero unless a due time lies ahead.
	NextAt time.Time `json:"next_at,omitzero"`
	// Why is the reason for which wb paused it.
	Why string `json:"why,omitempty"`
	// Last is the run that is under way, or else the latest. Its reply is cut to 200 characters.
	Last *ScheduleRun `json:"last,omitempty"`
	// Verbs lists what the caller could do now, of: edit, pause, resume, run and remove.
	Verbs []string `json:"verbs"`

	// StartBy is when a run that is still queued is dropped.
	StartBy time.Time `json:"-"`
}

// ScheduleDetail is a schedule with its next five due times.
type ScheduleDetail struct {
	Schedule
	Upcoming []time.Time `json:"upcoming"`
}

// ScheduleRunStatus is what became of a due time.
type ScheduleRunStatus string

// A run follows its message. Skipped means that the run before had not ended, and missed that this
// one could not start in time.
const (
	ScheduleRunPending   ScheduleRunStatus = "pending"
	ScheduleRunRunning   ScheduleRunStatus = "running"
	ScheduleRunCompleted ScheduleRunStatus = "completed"
	ScheduleRunFailed    ScheduleRunStatus = "failed"
	ScheduleRunCancelled ScheduleRunStatus = "cancelled"
	ScheduleRunUnknown   ScheduleRunStatus = "unknown"
	ScheduleRunSkipped   ScheduleRunStatus = "skipped"
	ScheduleRunMissed    ScheduleRunStatus = "missed"
)

// ScheduleRun is one entry in a schedule's log.
type ScheduleRun struct {
	// ID counts from 1 within the schedule.
	ID       int               `json:"id"`
	Status   ScheduleRunStatus `json:"status"`
	Schedule ScheduleID        `json:"schedule"`
	// Due times in a row that were skipped or missed share an entry: Count of them, from DueAt to LastDueAt.
	DueAt     time.Time `json:"due_at"`
	LastDueAt time.Time `json:"last_due_at"`
	Count     int       `json:"count"`
	// AskedBy is set on a run that someone asked for outside the rule.
	AskedBy string    `json:"asked_by,omitempty"`
	Message MessageID `json:"message,omitzero"`
	Reply   string    `json:"reply,omitempty"`
	Why     string    `json:"why,omitempty"`
	EndedAt time.Time `json:"ended_at,omitzero"`
}

// ScheduleTiming is a rule as it is typed: At, Every with or without At, or Cron.
type ScheduleTiming struct {
	At    string `json:"at,omitempty" doc:"2h, 17:30 or 2026-12-30 09:00; with every, the first time"`
	Every string `json:"every,omitempty" doc:"a span of at least a minute: 30m, 2h, 1d"`
	Cron  string `json:"cron,omitempty" doc:"five fields, or @hourly, @daily, @weekly, @monthly or @yearly"`
	Zone  string `json:"zone,omitempty" doc:"an IANA name, such as Asia/Shanghai; the server's own if absent"`
}

// ScheduleTarget names a session, or an agent to start one from. With neither, a new schedule goes to
// the caller's session, or from the person to the controller.
type ScheduleTarget struct {
	Session   string `json:"session,omitempty"`
	Agent     string `json:"agent,omitempty"`
	Directory string `json:"directory,omitempty" doc:"an agent's, absolute; the caller's if absent"`
}

// ScheduleAdd describes a new schedule.
type ScheduleAdd struct {
	Text string `json:"text"`
	ScheduleTiming
	ScheduleTarget
	Missed string `json:"missed,omitempty" doc:"run_once, the default, or skip"`
	Tell   string `json:"tell,omitempty" doc:"who gets each result: creator, the default, or person"`
}

// ScheduleEdit changes the fields that are not blank. At, Every or Cron replaces the rule.
type ScheduleEdit struct {
	ID   string `json:"id"`
	Text string `json:"text,omitempty"`
	ScheduleTiming
	ScheduleTarget
	Missed string `json:"missed,omitempty"`
	Tell   string `json:"tell,omitempty"`
}

// ScheduleList chooses schedules, oldest first: all but the removed, unless All or Status says otherwise.
type ScheduleList struct {
	Page
	Status []string `json:"status,omitempty"`
	All    bool     `json:"all,omitempty"`
}

// ScheduleLogs asks for a schedule's runs, newest first.
type ScheduleLogs struct {
	ID string `json:"id"`
	Page
}

// ScheduleTable stores schedules and their logs.
type ScheduleTable interface {
	Get(ScheduleID) (*Schedule, error)
	List(ScheduleFilter, Window) (List[Schedule], error)
	// Insert gives the schedule its id.
	Insert(*Schedule) error
	Update(*Schedule) error
	// NextDue is the earliest NextAt or StartBy.
	NextDue() (time.Time, error)
	// PutRun gives a new run its id, and forgets the entries before the last keep.
	PutRun(run *ScheduleRun, keep int) error
	// Runs gives the newest first.
	Runs(ScheduleID, Window) (List[ScheduleRun], error)
	// LastSent gives the last run that has a message: of those before the id, unless that is 0.
	LastSent(schedule ScheduleID, before int) (*ScheduleRun, error)
	RunOf(MessageID) (*ScheduleRun, error)
}

// ScheduleFilter keeps the schedules that match every field that is set.
type ScheduleFilter struct {
	Statuses []ScheduleStatus
	Session  SessionID
	// DueBy keeps those whose NextAt or StartBy has come by then.
	DueBy time.Time
}
