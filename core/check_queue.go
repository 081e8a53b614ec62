package core

import (
	"cmp"
	"slices"
)

// A bridge runs this many checks at once, beside one integration.
const checksAtOnce = 2

func (tx *tx) queueRun(t *Task, check string, integrating bool) error {
	return tx.Checks.Put(&CheckRun{
		Task: t.ID, Attempt: t.Attempt, Integrating: integrating, Check: check, Repo: t.Repo,
		CheckOutcome: CheckOutcome{Status: CheckWaiting}, At: tx.now,
	})
}

// workQueue starts the runs whose turn has come. A run becomes an order only while its bridge is
// online, so that until then it can be withdrawn for certain.
func (tx *tx) workQueue() error {
	runs, err := tx.Checks.Open()
	for i := 0; err == nil && i < len(runs); i++ {
		run := &runs[i]
		if run.Status == CheckWaiting && !slices.ContainsFunc(runs[:i], func(earlier CheckRun) bool { return earlier.Task == run.Task }) {
			err = tx.startRun(run, runs)
		}
	}
	return err
}

func (tx *tx) startRun(run *CheckRun, open []CheckRun) error {
	t, err := tx.task(run.Task)
	if err != nil {
		return err
	}
	bridge, err := tx.bridgeOfWork(t)
	if err != nil {
		return err
	}
	if why := bridge.absence(); why != run.Why {
		run.Why = why
		if err := tx.Checks.Put(run); err != nil {
			return err
		}
	}
	if reading, err := tx.Checks.ReadingDiff(t.ID); err != nil || reading || run.Why != "" || !run.hasRoom(bridge.ID, open) {
		return err
	}
	order, err := tx.gitOrder(GitCheck, t, bridge.ID)
	if err != nil {
		return err
	}
	if order.Git.Check = run.Check; run.Integrating {
		if err := tx.askToIntegrate(t, run, order.Git); err != nil {
			return err
		}
	}
	run.Status, run.Bridge, run.Order, run.At = CheckRunning, bridge.ID, order.ID, tx.now
	tx.emitTask(t, "checking", run.Line())
	return cmp.Or(tx.Orders.Insert(order), tx.Checks.Put(run))
}

func (r *CheckRun) hasRoom(bridge string, open []CheckRun) bool {
	room := checksAtOnce
	if r.Integrating {
		room = 1
	}
	for _, other := range open {
		if other.Status == CheckRunning && other.Bridge == bridge && other.Integrating == r.Integrating {
			room--
		}
	}
	return room > 0
}

// askToIntegrate completes an order with where the work goes, and the pass that may spare a second check.
func (tx *tx) askToIntegrate(t *Task, run *CheckRun, order *GitOrder) error {
	if t.Version != "" && !t.Intent.NoMerge {
		order.Action = GitIntegrate
	}
	earlier, err := tx.Checks.OfTask(t.ID, reviewRuns)
	if i := slices.IndexFunc(earlier, func(r CheckRun) bool {
		return r.Status == CheckPassed && r.Attempt == run.Attempt && r.Check == run.Check && r.Repo == run.Repo && r.Commit == order.Commit
	}); i >= 0 {
		order.PassedTip, order.PassedMerge = earlier[i].Tip, earlier[i].Merge
	}
	return err
}

func (tx *tx) openRuns(t *Task) ([]CheckRun, error) {
	if t.Proof != ProofChecking && t.Proof != ProofPending {
		return nil, nil
	}
	runs, err := tx.Checks.Open()
	return slices.DeleteFunc(runs, func(r CheckRun) bool { return r.Task != t.ID }), err
}

// requireRecallable refuses to take back an integration that a bridge is carrying out. Only the
// person may give up on one whose bridge is gone.
func (tx *tx) requireRecallable(t *Task) error {
	runs, err := tx.openRuns(t)
	for _, run := range runs {
		if !run.Integrating || run.Status != CheckRunning {
			continue
		}
		if bridge, err := tx.gitBridge(run.Bridge); err != nil || (tx.actor.isOwner() && bridge.absence() != "") {
			return err
		}
		return Errorf(Conflict, "bridge %s is integrating %s now; wait for its outcome, which `wb task show %[2]s` tells", run.Bridge, t.ID)
	}
	return err
}

// withdrawRuns ends what a bridge has yet to do for a task's report, and with it any intent to accept.
func (tx *tx) withdrawRuns(t *Task, why string) error {
	runs, err := tx.openRuns(t)
	for i := 0; err == nil && i < len(runs); i++ {
		run := &runs[i]
		inDoubt := run.Integrating && run.Status == CheckRunning
		err = tx.stopRun(run)
		run.Status, run.Why, run.At = CheckWithdrawn, why, tx.now
		err = cmp.Or(err, tx.Checks.Put(run))
		if err == nil && inDoubt && t.Version != "" {
			err = tx.record(t, run.kind(), run.Line()+". Bridge "+run.Bridge+" may have merged it into "+integrationBranch(t.Version)+" already; look at that branch.")
		} else {
			tx.emitTask(t, run.kind(), run.Line())
		}
	}
	t.Intent = nil
	return err
}

// stopRun takes back a run's order, and has the bridge end its command, whose room goes to the next run.
func (tx *tx) stopRun(run *CheckRun) error {
	if run.Status != CheckRunning {
		return nil
	}
	stop := tx.newBridgeOrder(OrderGit, run.Bridge)
	stop.Git = &GitOrder{Action: GitStop, Task: run.Task, Order: run.Order}
	return cmp.Or(tx.Orders.Settle(run.Order, nil), tx.Orders.Insert(stop))
}

// kind names the end of a run in a history, where "checked by wb" must mean that a check passed.
func (r *CheckRun) kind() string {
	if r.Check != "" && r.Status.Good() {
		return "checked"
	}
	return "run"
}

func (tx *tx) learnOfCheck(t *Task, order string, answer GitResult, mishap string) error {
	runs, err := tx.openRuns(t)
	i := slices.IndexFunc(runs, func(r CheckRun) bool { return r.Order == order })
	if err != nil || i < 0 {
		return err
	}
	run := &runs[i]
	switch outcome := answer.Check; {
	case mishap == "" && answer.Fault != "":
		run.CheckOutcome = CheckOutcome{Status: CheckFailed, Why: answer.Fault}
	case mishap == "" && outcome != nil && (outcome.Status.Good() || outcome.Status.bad()):
		run.CheckOutcome = *outcome
	default:
		run.CheckOutcome = CheckOutcome{Status: CheckError, Why: cmp.Or(mishap, "the bridge gave no verdict")}
	}
	run.At = tx.now
	if err := cmp.Or(tx.Checks.Put(run), tx.pinCommit(t, run.Commit)); err != nil {
		return err
	}
	if run.Status.bad() {
		tx.emitTask(t, run.kind(), run.Line())
		return tx.sendBack(t, cmp.Or(answer.Fault, run.advice()))
	}
	if run.Integrating {
		return tx.endIntegration(t, run)
	}
	return tx.endCheck(t, run)
}

// endCheck sends a pass to the controller, and a check that could not run to the deputy.
func (tx *tx) endCheck(t *Task, run *CheckRun) error {
	level := LevelDeputy
	if t.Proof = ProofNotChecked; run.Status.Good() {
		level, t.Proof, t.Failures = LevelController, ProofCheckPassed, 0
	}
	if err := tx.record(t, run.kind(), run.Line()); err != nil || t.Intent != nil {
		return err
	}
	return tx.askForReview(t, level, run.Line()+". "+t.Report.By+" reported: "+t.Report.Summary)
}
