package core

import (
	"cmp"
	"fmt"
	"strings"
)

// Every failure of this many in a row goes to the deputy.
const failuresBeforeDeputy = 3

// involvesBridge reports whether a bridge, and not only the acceptor, has a say in the task's acceptance.
func (t *Task) involvesBridge() bool { return t.Check != "" || t.hasBranch() }

// deriveProof keeps the stored proof only for a task that is done and waits for review.
func (t *Task) deriveProof() {
	switch {
	case t.Status == TaskAccepted && t.Acceptance != nil && !t.Acceptance.Imported:
		t.Proof = cmp.Or(t.Acceptance.Basis, ProofStated)
	case t.Intent != nil:
		t.Proof = ProofPending
	case t.Status.claimed() && t.SentBack != nil:
		t.Proof = ProofSentBack
	case t.Status != TaskDone:
		t.Proof = ""
	}
}

// examine has a bridge read a reported task's diff and run its check, as far as it has either.
func (tx *tx) examine(t *Task) error {
	if err := tx.withdrawRuns(t, "a newer one replaces it"); err != nil {
		return err
	}
	if err := tx.readDiff(t); err != nil {
		return err
	}
	if t.Check == "" {
		return tx.setProof(t, "")
	}
	tx.emitTask(t, "checking", t.Check)
	return cmp.Or(tx.queueRun(t, t.Check, false), tx.setProof(t, ProofChecking))
}

func (tx *tx) setProof(t *Task, proof Proof) error {
	if t.Proof == proof {
		return nil
	}
	t.Proof = proof
	return tx.Tasks.Update(t)
}

// tellOfReport tells the deputy of a report, unless a check is about to say who should hear of it.
func (tx *tx) tellOfReport(t *Task, text string) error {
	if t.Check != "" {
		bridge, err := tx.bridgeOfWork(t)
		if err != nil || bridge.absence() == "" {
			return err
		}
		text = "(its check waits: " + bridge.absence() + ") " + text
	}
	return tx.askForReview(t, LevelDeputy, text)
}

func (tx *tx) askForReview(t *Task, level Level, text string) error {
	report := t.notice(NoticeReport, text)
	report.Level, report.Avoid = level, t.AssigneeID
	return cmp.Or(tx.closeReportNotices(t, "wb has more to say of it"), tx.tellAbove(t, report))
}

func (tx *tx) closeReportNotices(t *Task, why string) error {
	if !t.involvesBridge() {
		return nil
	}
	return tx.eachNotice(NoticeFilter{Subjects: []string{t.ID.String()}, Kind: NoticeReport, Statuses: waitingStatuses()}, func(n *Notice) error {
		return tx.settleNotice(n, NoticeClosed, why)
	})
}

func (tx *tx) readDiff(t *Task) error {
	if t.Report == nil || (t.Report.Commit == "" && !t.hasBranch()) {
		return tx.Checks.PutDiff(t.ID, nil)
	}
	bridge, err := tx.bridgeOfWork(t)
	if err != nil {
		return err
	}
	if bridge.ID == "" {
		return tx.Checks.PutDiff(t.ID, &Diff{Status: DiffUnavailable, Why: bridge.absence(), Files: []DiffFile{}})
	}
	order, err := tx.gitOrder(GitDiff, t, bridge.ID)
	if err != nil {
		return err
	}
	return cmp.Or(tx.Orders.Insert(order), tx.Checks.PutDiff(t.ID, &Diff{Status: DiffReading, Why: bridge.absence(), Files: []DiffFile{}, Order: order.ID}))
}

func (tx *tx) learnOfDiff(t *Task, order string, answer GitResult, mishap string) error {
	if awaited, err := tx.Checks.Diff(t.ID); err != nil || awaited == nil || awaited.Order != order {
		return err
	}
	diff := answer.Diff
	if diff == nil {
		diff = &Diff{Status: DiffUnavailable, Why: cmp.Or(mishap, answer.Fault, "the directory is not in a git repository"), Files: []DiffFile{}}
	}
	tx.emitTask(t, "diff", diff.Why)
	if err := tx.Checks.PutDiff(t.ID, diff); err != nil || t.Status != TaskDone || !t.involvesBridge() {
		return err
	}
	if answer.Fault != "" {
		return tx.sendBack(t, answer.Fault)
	}
	return tx.pinCommit(t, diff.Commit)
}

// pinCommit puts a commit's full id in the report, so that what is merged is what was reviewed,
// wherever the branch goes later.
func (tx *tx) pinCommit(t *Task, commit string) error {
	if commit == "" || commit == t.Report.Commit {
		return nil
	}
	t.Report.Commit = commit
	return tx.Tasks.Update(t)
}

// sendBack rejects a report for what wb saw. The third failure in a row wakes the deputy in the
// executor's place, so that an executor and a check cannot go round for ever. The person hears
// each time of a report of their own, since the verdict comes after they have moved on.
func (tx *tx) sendBack(t *Task, why string) error {
	t.SentBack = t.Report
	t.Failures++
	if err := tx.reject(t, why); err != nil || !t.Status.claimed() {
		return err
	}
	n := t.notice(NoticeRejected, why)
	switch {
	case t.Assignee == OwnerName:
		n.Level = LevelPerson
	case t.failsRepeatedly():
		n.Level, n.Avoid = LevelDeputy, t.AssigneeID
		n.Text = fmt.Sprintf("wb has sent it back %d times in a row, so %s is not woken again; a note on the task wakes it. %s", t.Failures, t.Assignee, why)
	default:
		return nil
	}
	tx.notify(n)
	return nil
}

func (t *Task) failsRepeatedly() bool {
	return t.SentBack != nil && t.Failures%failuresBeforeDeputy == 0
}

// advice tells an executor what a bad run asks of it, within the room that a wake-up gives.
func (r *CheckRun) advice() string {
	if r.Status == CheckConflict {
		return r.Line() + ". Run `git merge " + r.Branch + "`, resolve that, commit, and report again."
	}
	const tailChars = 300
	text := r.Line() + ". Fix it, commit, and report again."
	if output := []rune(strings.TrimSpace(r.Output)); len(output) > tailChars {
		return text + " `wb task review " + r.Task.String() + " --stat` has more of its output, which ends:\n…" + string(output[len(output)-tailChars:])
	} else if len(output) > 0 {
		return text + " Its output:\n" + string(output)
	}
	return text
}

// permitProofEdit keeps an edit from being a way round a check, or changing what is being merged.
func (tx *tx) permitProofEdit(before, t *Task, field string) error {
	switch {
	case field != "check" && field != "repo" && field != "version":
		return nil
	case t.Intent != nil:
		return Errorf(Conflict, "%s is being integrated, so its %s cannot change; wait for that, or reject it", t.ID, field)
	case field == "repo" && (t.hasBranch() || t.Worktree.is(WorktreeMaking)):
		return Errorf(Conflict, "%s has a worktree in its repository, so that cannot change; cancel it and add another task", t.ID)
	case field == "version" || before.Check == "":
		return nil
	}
	judged, err := tx.Checks.Judged(t.ID)
	if err != nil {
		return err
	}
	if judged || (t.Status == TaskDone && t.Check == "") {
		return tx.actor.require(mayOwn, "change the "+field+" of "+t.ID.String()+" now that its check has a say")
	}
	return tx.actor.require(mayPlan, "change the "+field+" of a task that has a check")
}
