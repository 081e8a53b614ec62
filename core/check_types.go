package core

import (
	"fmt"
	"strings"
	"time"
)

// Proof is what wb itself has seen of a task's work.
type Proof string

// The proofs of reported work, of work that wb sent back, and of accepted work.
const (
	ProofChecking      Proof = "checking"
	ProofCheckPassed   Proof = "check_passed"
	ProofNotChecked    Proof = "not_checked"
	ProofPending       Proof = "integration_pending"
	ProofNotIntegrated Proof = "not_integrated"

	ProofSentBack Proof = "sent_back"

	ProofChecked    Proof = "checked"
	ProofStated     Proof = "stated"
	ProofOverridden Proof = "overridden"
)

// Label says a proof in English.
func (p Proof) Label() string {
	switch p {
	case ProofChecking:
		return "wb is checking it"
	case ProofCheckPassed:
		return "check passed"
	case ProofNotChecked:
		return "wb could not check it"
	case ProofPending:
		return "integration pending"
	case ProofNotIntegrated:
		return "wb could not integrate it"
	case ProofSentBack:
		return "sent back by wb"
	case ProofChecked:
		return "checked by wb"
	case ProofStated:
		return "stated by the acceptor"
	case ProofOverridden:
		return "check overridden by the person"
	}
	return string(p)
}

// WorktreeStatus is where a task's worktree stands.
type WorktreeStatus string

// The statuses of a worktree. A kept one belongs to a closed task, and could not be removed safely.
const (
	WorktreeMaking   WorktreeStatus = "making"
	WorktreeReady    WorktreeStatus = "ready"
	WorktreeFailed   WorktreeStatus = "failed"
	WorktreeRemoving WorktreeStatus = "removing"
	WorktreeRemoved  WorktreeStatus = "removed"
	WorktreeKept     WorktreeStatus = "kept"
)

// Worktree is a task's own checkout and branch, on a bridge. Its stamp says who started the task.
type Worktree struct {
	Stamp
	Status WorktreeStatus `json:"status" enum:"making,ready,failed,removing,removed,kept"`
	Bridge string         `json:"bridge"`
	Branch string         `json:"branch"`
	// From is the branch that it was cut from.
	From      string `json:"from,omitempty"`
	Directory string `json:"directory,omitempty"`
	// Agent is the host or defined agent that was asked for, and Executor the name of its session.
	Agent      string    `json:"agent"`
	Executor   string    `json:"executor"`
	ExecutorID SessionID `json:"executor_id,omitzero"`
	// Why says why it failed or was kept.
	Why string `json:"why,omitempty"`
}

// TaskStart gives a ready task a worktree and a new executor.
type TaskStart struct {
	ID   string `json:"id"`
	Host string `json:"host,omitempty" doc:"a host or a defined agent; needed unless there is only one"`
	Name string `json:"name,omitempty" doc:"the executor's name; t12 for T-12 if absent"`
}

// Intent is an acceptance that waits for its check and its merge.
type Intent struct {
	Stamp
	Evidence string `json:"evidence"`
	NoMerge  bool   `json:"no_merge,omitempty"`
	Override bool   `json:"override,omitempty"`
}

// CheckStatus is how far a run has come.
type CheckStatus string

// The statuses of a run. Failed, timed out and conflict are verdicts on the work; an error is not.
const (
	CheckWaiting   CheckStatus = "waiting"
	CheckRunning   CheckStatus = "running"
	CheckPassed    CheckStatus = "passed"
	CheckMerged    CheckStatus = "merged"
	CheckFailed    CheckStatus = "failed"
	CheckTimedOut  CheckStatus = "timed_out"
	CheckConflict  CheckStatus = "conflict"
	CheckError     CheckStatus = "error"
	CheckWithdrawn CheckStatus = "withdrawn"
)

// Open reports whether the run has yet to end.
func (s CheckStatus) Open() bool { return s == CheckWaiting || s == CheckRunning }

// Good reports whether the run ended in the work's favour.
func (s CheckStatus) Good() bool { return s == CheckPassed || s == CheckMerged }

func (s CheckStatus) bad() bool { return s == CheckFailed || s == CheckTimedOut || s == CheckConflict }

// CheckOutcome is what a bridge saw of one merge and check.
type CheckOutcome struct {
	Status CheckStatus `json:"status" enum:"waiting,running,passed,merged,failed,timed_out,conflict,error,withdrawn"`
	// Commit was merged with Branch, which stood at Tip, and that gave Merge. Without git all are empty.
	Branch string `json:"branch,omitempty"`
	Commit string `json:"commit,omitempty"`
	Tip    string `json:"tip,omitempty"`
	Merge  string `json:"merge,omitempty"`
	// Seconds is absent if no command ran, and ExitCode also if it was killed.
	ExitCode *int     `json:"exit_code,omitempty"`
	Seconds  *float64 `json:"seconds,omitempty"`
	// Output is the end of what the command printed.
	Output    string   `json:"output,omitempty"`
	Conflicts []string `json:"conflicts,omitempty"`
	Why       string   `json:"why,omitempty"`
}

// CheckRun is one verification of a task's report, or with Integrating one try at carrying out its acceptance.
type CheckRun struct {
	ID          int64  `json:"id"`
	Task        TaskID `json:"task"`
	Attempt     int    `json:"attempt"`
	Integrating bool   `json:"integrating,omitempty"`
	// Check is empty for a merge alone.
	Check  string `json:"check,omitempty"`
	Repo   string `json:"repo,omitempty"`
	Bridge string `json:"bridge,omitempty"`
	CheckOutcome
	// At is when it took its status.
	At time.Time `json:"at"`

	Order string `json:"-"`
}

// Line says a run in English, without its output.
func (r *CheckRun) Line() string {
	what, work := "check "+r.Check, ""
	if r.Check == "" || (r.Integrating && !r.Status.Good() && !r.Status.bad()) {
		what = "integration"
	}
	if r.Tip != "" {
		work = " on " + ShortCommit(r.Commit) + " merged with " + r.Branch
	}
	took := ""
	if r.Seconds != nil {
		took = fmt.Sprintf(" in %.1f s", *r.Seconds)
	}
	line := what + " is " + string(r.Status)
	switch r.Status {
	case CheckPassed:
		line = what + " passed" + took + work
	case CheckMerged:
		line = "merged " + ShortCommit(r.Commit) + " into " + r.Branch + " at " + ShortCommit(r.Merge)
		if r.Seconds != nil {
			line += ", where " + what + " passed" + took
		} else if r.Check != "" {
			line += ", where " + what + " had passed"
		}
	case CheckFailed:
		if line = what + " failed"; r.ExitCode != nil {
			line += fmt.Sprintf(" (exit %d)", *r.ExitCode)
		}
		line += took + work
	case CheckTimedOut:
		line = what + " timed out" + work
	case CheckConflict:
		line = ShortCommit(r.Commit) + " conflicts with " + r.Branch + " in " + clip(strings.Join(r.Conflicts, ", "), maxSummaryChars)
	case CheckError:
		line = what + " could not run"
	}
	return joinNonBlank(line, r.Why)
}

// ShortCommit abbreviates a commit's id for a person.
func ShortCommit(id string) string { return id[:min(len(id), 10)] }

// Review is all that bears on accepting a task. Its Report is the one under review, even if wb sent it back.
type Review struct {
	Task
	Diff *Diff `json:"diff,omitempty"`
	// Checks holds the latest runs, newest first.
	Checks     []CheckRun `json:"checks"`
	LinkedJobs []Job      `json:"linked_jobs"`
	Verbs      []string   `json:"verbs"`
}

// DiffStatus says whether a bridge has read a diff.
type DiffStatus string

// The statuses of a diff.
const (
	DiffReading     DiffStatus = "reading"
	DiffReady       DiffStatus = "ready"
	DiffUnavailable DiffStatus = "unavailable"
)

// Diff is what a reported commit changes, from Base, where it left the integration branch.
type Diff struct {
	Status DiffStatus `json:"status" enum:"reading,ready,unavailable"`
	Why    string     `json:"why,omitempty"`
	Commit string     `json:"commit,omitempty"`
	Base   string     `json:"base,omitempty"`
	// Files holds the first 1,000 of FilesTotal.
	Files      []DiffFile `json:"files"`
	FilesTotal int        `json:"files_total"`
	// Uncommitted names up to 20 files that were changed in the worktree, and are not in the commit.
	Uncommitted []string `json:"uncommitted,omitempty"`

	Order string `json:"-"`
}

// DiffFile is one file's change. From is its old path, if it moved.
type DiffFile struct {
	Path    string `json:"path"`
	From    string `json:"from,omitempty"`
	Added   int    `json:"added"`
	Removed int    `json:"removed"`
	Binary  bool   `json:"binary,omitempty"`
	// Patch holds unified hunks, and Cut says that their end is left out for size.
	Patch string `json:"patch"`
	Cut   bool   `json:"cut,omitempty"`
}

// Landing says how a version's branch was brought into the person's checkouts.
type Landing struct {
	ID     string       `json:"id"`
	Status string       `json:"status" enum:"landed"`
	Repos  []LandedRepo `json:"repos"`
}

// LandedRepo is a checkout whose base branch went From one commit To another. They are the same if it had the work already.
type LandedRepo struct {
	Repo      string `json:"repo,omitempty"`
	Bridge    string `json:"bridge"`
	Directory string `json:"directory"`
	Base      string `json:"base"`
	From      string `json:"from"`
	To        string `json:"to"`
}
