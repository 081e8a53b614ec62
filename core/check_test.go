package core_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"wb/core"
)

const (
	workCommit = "c0ffee0000c0ffee0000c0ffee0000c0ffee0000"
	branchTip  = "7170000000717000000071700000007170000000"
	mergeOfIt  = "3e76e000003e76e000003e76e000003e76e00000"
)

// gitOrders takes the git orders that the bridge has been sent, and checks what they ask.
func (c *crew) gitOrders(want ...core.GitAction) (orders []core.Order) {
	c.t.Helper()
	c.poll()
	var got []core.GitAction
	c.others = slices.DeleteFunc(c.others, func(order core.Order) bool {
		if order.Kind == core.OrderGit {
			orders, got = append(orders, order), append(got, order.Git.Action)
		}
		return order.Kind == core.OrderGit
	})
	if !slices.Equal(got, want) {
		c.t.Fatalf("git orders = %v, want %v", got, want)
	}
	return orders
}

func (c *crew) gitOrder(want core.GitAction) core.Order {
	c.t.Helper()
	return c.gitOrders(want)[0]
}

func (c *crew) answerGit(order core.Order, answer core.GitResult) {
	c.t.Helper()
	c.post(order, core.OrderResult{Outcome: core.OrderDone, Details: &core.OrderDetails{Git: &answer}})
}

func (c *crew) endRun(order core.Order, status core.CheckStatus) {
	c.t.Helper()
	outcome := core.CheckOutcome{Status: status, Branch: order.Git.Branch, Commit: order.Git.Commit, Tip: branchTip, Merge: mergeOfIt}
	switch status {
	case core.CheckFailed:
		outcome.ExitCode, outcome.Output = new(1), "want 2, got 3\n"
	case core.CheckConflict:
		outcome.Conflicts = []string{"price.go"}
	}
	c.answerGit(order, core.GitResult{Check: &outcome})
}

// checked has a session claim a new task of v1 with the check "unit".
func (c *crew) checked(actor core.Actor) string {
	c.t.Helper()
	if _, err := c.Versions.Show(c.ctx, c.owner, core.Ref{ID: "v1"}); err != nil {
		do(c.world, c.Versions.Add, c.owner, core.VersionAdd{Name: "v1"})
	}
	id := do(c.world, c.Tasks.Add, c.owner, core.TaskAdd{Title: "Price it", Version: "v1", Check: "unit"}).ID.String()
	do(c.world, c.Tasks.Claim, actor, core.Ref{ID: id})
	return id
}

// reportCommit reports, and gives the diff as the bridge would.
func (c *crew) reportCommit(actor core.Actor, id string) {
	c.t.Helper()
	do(c.world, c.Tasks.Report, actor, core.TaskReport{ID: id, Summary: "all tests pass", Commit: "HEAD"})
	c.answerGit(c.gitOrder(core.GitDiff), core.GitResult{Diff: &core.Diff{
		Status: core.DiffReady, Commit: workCommit, Files: []core.DiffFile{{Path: "price.go", Added: 1, Patch: "@@ -0,0 +1 @@\n+x\n"}}, FilesTotal: 1,
	}})
}

func (c *crew) passed(actor core.Actor) string {
	c.t.Helper()
	id := c.checked(actor)
	c.reportCommit(actor, id)
	c.endRun(c.gitOrder(core.GitCheck), core.CheckPassed)
	return id
}

func (c *crew) stands(id string, status core.TaskStatus, proof core.Proof) core.TaskDetail {
	c.t.Helper()
	task := c.task(id)
	if task.Status != status || task.Proof != proof || task.Merged != (status == core.TaskAccepted && task.Version != "") {
		c.t.Fatalf("%s is %s (%q, merged: %v), want %s (%q)", id, task.Status, task.Proof, task.Merged, status, proof)
	}
	return task
}

func overriding(id string) core.TaskAccept {
	return core.TaskAccept{ID: id, AcceptTerms: core.AcceptTerms{Evidence: "the check is wrong", Override: true}}
}

func TestAFailedCheckGoesToTheExecutorTheThirdToTheDeputyAndAPassToTheController(t *testing.T) {
	c := newCrew(t)
	id := c.checked(c.ann)
	for _, woken := range []string{"ann", "ann", "dep"} {
		c.reportCommit(c.ann, id)
		c.stands(id, core.TaskDone, core.ProofChecking)
		c.woken("")
		check := c.gitOrder(core.GitCheck)
		equal(c.world, "the commit to check", check.Git.Commit, workCommit)
		c.endRun(check, core.CheckFailed)
		c.stands(id, core.TaskDoing, core.ProofSentBack)
		c.says(c.woken(woken), "check unit failed (exit 1)", "want 2, got 3")
	}
	c.pass(time.Hour)
	c.woken("")
	review := do(c.world, c.Checks.Review, c.owner, core.Ref{ID: id})
	if review.Report == nil || review.Diff == nil || review.Diff.Files[0].Path != "price.go" || len(review.Checks) != 3 {
		t.Errorf("the review of work that was sent back = %+v, want its report, diff and three runs", review)
	}
	c.note(c.dep, id, "mind the rounding")
	c.says(c.woken("ann"), "mind the rounding", "check unit failed")

	c.reportCommit(c.ann, id)
	c.endRun(c.gitOrder(core.GitCheck), core.CheckPassed)
	c.stands(id, core.TaskDone, core.ProofCheckPassed)
	c.says(c.woken("boss"), "check unit passed", "ann reported: all tests pass")
}

func (c *crew) failCheck(actor core.Actor, id string) {
	c.t.Helper()
	c.reportCommit(actor, id)
	c.endRun(c.gitOrder(core.GitCheck), core.CheckFailed)
}

func TestWorkThatIsSentBackIsNeverLeftWithNobodyTold(t *testing.T) {
	thrice := func(c *crew, actor core.Actor, name string) string {
		id := c.checked(actor)
		for range 2 {
			c.failCheck(actor, id)
			c.woken(name)
		}
		c.failCheck(actor, id)
		return id
	}
	t.Run("the deputy's own goes to the controller", func(t *testing.T) {
		c := newCrew(t)
		thrice(c, c.dep, "dep")
		c.says(c.woken("boss"), "3 times in a row")
	})
	t.Run("a lone agent's goes to the person, whose note wakes it", func(t *testing.T) {
		c := newLoneController(t)
		id := thrice(c, c.boss, "boss")
		c.woken("")
		c.asksOfPerson("rejected " + id)
		c.note(c.owner, id, "try once more")
		c.says(c.woken("boss"), "check unit failed")
	})
	t.Run("a deputy that does nothing hears again when the claim is stale", func(t *testing.T) {
		c := newCrew(t)
		thrice(c, c.ann, "ann")
		c.woken("dep")
		c.pass(3 * time.Hour)
		c.says(c.woken("dep"), "no word from ann")
	})
	t.Run("an archived executor's is offered to the deputy", func(t *testing.T) {
		c := newCrew(t)
		id := c.checked(c.ann)
		c.reportCommit(c.ann, id)
		do(c.world, c.Sessions.Archive, c.owner, core.Ref{ID: "ann"})
		c.endRun(c.gitOrder(core.GitCheck), core.CheckFailed)
		c.says(c.woken("dep"), "nobody holds it now", "check unit failed")
	})
	t.Run("the person's own goes to the person each time", func(t *testing.T) {
		c := newCrew(t)
		id := c.checked(c.owner)
		for range 3 {
			c.failCheck(c.owner, id)
			c.woken("")
			c.asksOfPerson("rejected " + id)
		}
	})
}

func TestAnOverrideWithNoCommitDrawsNoMergeOfItsOwn(t *testing.T) {
	c := newCrew(t)
	id := c.checked(c.ann)
	do(c.world, c.Tasks.Report, c.ann, core.TaskReport{ID: id, Summary: "trust me"})
	noCommit := core.GitResult{Fault: "the report names no commit"}
	c.answerGit(c.gitOrder(core.GitCheck), noCommit)

	do(c.world, c.Tasks.Accept, c.owner, overriding(id))
	c.answerGit(c.gitOrder(core.GitIntegrate), noCommit)
	c.stands(id, core.TaskDoing, core.ProofSentBack)

	unmerged := overriding(id)
	unmerged.NoMerge = true
	if task := do(c.world, c.Tasks.Accept, c.owner, unmerged); task.Proof != core.ProofOverridden || task.Merged {
		t.Errorf("an override with no merge = %+v, want it accepted at once, and not merged", task.TaskBrief)
	}
}

func TestAReviewHasTheOutcomesOfTheTasksOwnJobs(t *testing.T) {
	w, cluster, agent := clusterWorld(t)
	w.add("another")
	jobs := func(status core.JobStatus) []core.Job {
		return []core.Job{
			{ID: "7", Name: "train", Status: status, Comment: "wb:T-1", SubmittedAt: w.clock.Now()},
			{ID: "8", Name: "other", Status: status, Comment: "wb:T-2", SubmittedAt: w.clock.Now()},
		}
	}
	cluster.poll(jobs(core.JobRunning)...)
	cluster.poll(jobs(core.JobFailed)...)
	do(w, w.Tasks.Report, agent, core.TaskReport{ID: "T-1", Summary: "it trained well"})

	linked := do(w, w.Checks.Review, w.owner, core.Ref{ID: "T-1"}).LinkedJobs
	if len(linked) != 1 || linked[0].ID != "7" || linked[0].Status != core.JobFailed {
		t.Errorf("the review's jobs = %+v, want job 7 alone, failed", linked)
	}
}

func TestAcceptanceHoldsOnlyOnceTheBranchHasMovedAndOneIsIntegratedAtATime(t *testing.T) {
	c := newCrew(t)
	first, second := c.passed(c.ann), c.passed(c.bob)
	next := c.add("what needs it", first)
	c.settle()

	do(c.world, c.Tasks.AcceptMany, c.boss, core.TaskAcceptMany{IDs: []string{first, second}, AcceptTerms: core.AcceptTerms{Evidence: "read the diff"}})
	c.stands(first, core.TaskDone, core.ProofPending)
	equal(c.world, "the dependant is ready", c.task(next).Ready, false)
	equal(c.world, "tasks for the controller to review", do(c.world, c.Views.Brief, c.boss, core.None{}).ReviewTotal, 0)
	refused(c.world, c.Versions.Release, c.boss, core.Ref{ID: "v1"}, core.Conflict, "open tasks")
	refused(c.world, c.Tasks.Accept, c.boss, accepting(first), core.Conflict, "integration is pending")
	refused(c.world, c.Tasks.Reject, c.owner, core.TaskReason{ID: first, Why: "no"}, core.Conflict, "is integrating")
	refused(c.world, c.Tasks.Edit, c.owner, core.TaskEdit{ID: second, Version: new("")}, core.Conflict, "being integrated")

	order := c.gitOrder(core.GitIntegrate)
	equal(c.world, "the tip that passed", order.Git.PassedTip, branchTip)
	c.endRun(order, core.CheckMerged)
	c.endRun(order, core.CheckMerged)
	task := c.stands(first, core.TaskAccepted, core.ProofChecked)
	if task.Acceptance.By != "boss" || task.Integration.By != core.SystemName || task.Integration.Branch != "wb/v1" || task.Integration.Commit != mergeOfIt {
		t.Errorf("acceptance = %+v and integration = %+v, want boss's and wb's merge into wb/v1", task.Acceptance, task.Integration)
	}
	c.says(c.woken("dep"), "ready "+next)

	c.endRun(c.gitOrder(core.GitIntegrate), core.CheckConflict)
	c.stands(second, core.TaskDoing, core.ProofSentBack)
	c.says(c.woken("bob"), "conflicts with wb/v1 in price.go", "git merge wb/v1")

	c.reportCommit(c.bob, second)
	do(c.world, c.Tasks.Accept, c.boss, accepting(second))
	c.endRun(c.gitOrder(core.GitCheck), core.CheckPassed)
	c.woken("")
	c.endRun(c.gitOrder(core.GitIntegrate), core.CheckMerged)
	c.says(c.woken("boss"), "v1 has no open task left")
}

func TestOnlyThePersonGetsRoundACheckAndTheRecordSaysSo(t *testing.T) {
	c := newCrew(t)
	id := c.checked(c.ann)
	refused(c.world, c.Tasks.Edit, c.ann, core.TaskEdit{ID: id, Repo: new("elsewhere")}, core.Forbidden, "has a check")
	refused(c.world, c.Tasks.Accept, c.owner, overriding(id), core.Conflict, "no report")
	c.reportCommit(c.ann, id)
	refused(c.world, c.Tasks.Edit, c.boss, core.TaskEdit{ID: id, Check: new("")}, core.Forbidden, "the person")

	do(c.world, c.Tasks.Accept, c.boss, core.TaskAccept{ID: id, AcceptTerms: core.AcceptTerms{Evidence: "fine", NoMerge: true}})
	c.endRun(c.gitOrder(core.GitCheck), core.CheckFailed)
	c.gitOrders()
	c.stands(id, core.TaskDoing, core.ProofSentBack)
	refused(c.world, c.Tasks.Edit, c.boss, core.TaskEdit{ID: id, Check: new("lint")}, core.Forbidden, "the person")
	refused(c.world, c.Tasks.Accept, c.boss, overriding(id), core.Forbidden, "may not override a check")

	do(c.world, c.Tasks.Accept, c.owner, overriding(id))
	order := c.gitOrder(core.GitIntegrate)
	if order.Git.Check != "" || order.Git.Commit != workCommit {
		t.Errorf("the order of an override = %+v, want the reported commit with no check", order.Git)
	}
	c.endRun(order, core.CheckMerged)
	history := c.stands(id, core.TaskAccepted, core.ProofOverridden).History
	if record := history[len(history)-2]; record.Kind != "accepted" || record.By != core.OwnerName || !strings.Contains(record.Text, "overriding the check unit") {
		t.Errorf("the record = %+v, want the person's acceptance, naming the override", record)
	}

	plain := c.hold(c.bob)
	do(c.world, c.Tasks.Report, c.bob, core.TaskReport{ID: plain, Summary: "done"})
	do(c.world, c.Tasks.Accept, c.boss, accepting(plain))
	c.stands(plain, core.TaskAccepted, core.ProofStated)
}

func TestWhatCouldNotRunIsNoVerdictOnTheWork(t *testing.T) {
	c := newCrew(t)
	id := c.checked(c.ann)
	c.reportCommit(c.ann, id)
	c.post(c.gitOrder(core.GitCheck), core.OrderResult{Outcome: core.OrderFailed, Why: "no check unit"})
	c.stands(id, core.TaskDone, core.ProofNotChecked)
	c.says(c.woken("dep"), "could not run: no check unit")

	do(c.world, c.Tasks.Accept, c.boss, accepting(id))
	c.post(c.gitOrder(core.GitIntegrate), core.OrderResult{Outcome: core.OrderFailed, Why: "no check unit"})
	c.stands(id, core.TaskDone, core.ProofNotIntegrated)
	c.says(c.woken("boss"), "it is not accepted")

	do(c.world, c.Tasks.Edit, c.dep, core.TaskEdit{ID: id, Check: new("tests")})
	c.answerGit(c.gitOrder(core.GitDiff), core.GitResult{Fault: "there is no such commit"})
	c.gitOrders()
	c.says(c.woken("ann"), "there is no such commit")
}

func TestTheQueueOutlastsAnAbsentBridgeARestartAndARestore(t *testing.T) {
	c := newCrew(t)
	id, dropped := c.passed(c.ann), c.checked(c.bob)
	c.reportCommit(c.bob, dropped)
	late := c.gitOrder(core.GitCheck)
	do(c.world, c.Tasks.Reject, c.dep, core.TaskReason{ID: dropped, Why: "wrong approach"})
	stop := c.gitOrder(core.GitStop)
	equal(c.world, "the order to stop", stop.Git.Order, late.ID)
	c.answerGit(stop, core.GitResult{})
	c.endRun(late, core.CheckPassed)
	c.stands(dropped, core.TaskDoing, "")
	c.settle()

	c.orders.Close()
	do(c.world, c.Tasks.Accept, c.boss, accepting(id))
	c.says(do(c.world, c.Checks.Review, c.owner, core.Ref{ID: id}).Checks[0].Why, "offline")
	c.connect()
	first := c.gitOrder(core.GitIntegrate)
	c.restart()
	c.connect()
	equal(c.world, "the order after a restart", c.gitOrder(core.GitIntegrate).ID, first.ID)

	c.restart()
	_, err := c.Restored(c.ctx)
	c.ok(err)
	c.connect()
	c.endRun(c.gitOrder(core.GitIntegrate), core.CheckMerged)
	c.stands(id, core.TaskAccepted, core.ProofChecked)
}

// startTask plays the bridge while Start waits for it.
func (c *crew) startTask(in core.TaskStart, result core.OrderResult) (core.Order, error) {
	c.t.Helper()
	done := make(chan error, 1)
	go func() {
		_, err := c.Checks.Start(c.ctx, c.dep, in)
		done <- err
	}()
	orders, err := c.orders.Next(c.ctx, time.Minute)
	c.ok(err)
	refused(c.world, c.Tasks.Claim, c.ann, core.Ref{ID: in.ID}, core.Conflict, "assigned to wb")
	c.post(orders[0], result)
	return orders[0], <-done
}

func TestStartHandsATaskToANewExecutorAndAcceptanceClearsBothAway(t *testing.T) {
	c := newCrew(t)
	for _, name := range []string{"v0", "v1", "v2", "v3", "v4"} {
		do(c.world, c.Versions.Add, c.owner, core.VersionAdd{Name: name})
	}
	do(c.world, c.Versions.Release, c.owner, core.Ref{ID: "v0"})
	id := do(c.world, c.Tasks.Add, c.owner, core.TaskAdd{Title: "Price: 价格 it!", Version: "v3"}).ID.String()
	refused(c.world, c.Checks.Start, c.dep, core.TaskStart{ID: c.add("later", id)}, core.Conflict, "not ready")
	refused(c.world, c.Checks.Start, c.dep, core.TaskStart{ID: id, Host: "absent"}, core.Unsupported, "install it")

	_, err := c.startTask(core.TaskStart{ID: id}, core.OrderResult{Outcome: core.OrderFailed, Why: "no first commit"})
	if task := c.task(id); err == nil || !strings.Contains(err.Error(), "no first commit") || task.Assignee != "" || !task.Ready {
		t.Fatalf("a failed start = %v, leaving %+v; want the reason, and the task free", err, task.TaskBrief)
	}
	made := &core.OrderDetails{Git: &core.GitResult{Directory: "/work/T-1", From: "wb/v3"}}
	order, err := c.startTask(core.TaskStart{ID: id, Host: "Codex"}, core.OrderResult{Outcome: core.OrderDone, Details: made})
	c.ok(err)
	if git := order.Git; git.TaskBranch != "wb-task/T-1-price-it" || git.Branch != "wb/v3" || !slices.Equal(git.From, []string{"wb/v2", "wb/v1"}) {
		t.Errorf("the order = %+v, want the task's branch from wb/v3, and that from the unreleased versions before it", git)
	}
	equal(c.world, "the executor's directory", c.turn("t1").Session.Directory, "/work/T-1")
	c.says(c.woken("t1"), "assigned T-1", "wb-task/T-1-price-it")
	refused(c.world, c.Tasks.Edit, c.owner, core.TaskEdit{ID: id, Repo: new("other")}, core.Conflict, "has a worktree")

	c.reportCommit(c.as("t1"), id)
	c.woken("dep")
	do(c.world, c.Tasks.Accept, c.boss, accepting(id))
	c.endRun(c.gitOrder(core.GitIntegrate), core.CheckMerged)
	c.stands(id, core.TaskAccepted, core.ProofStated)
	equal(c.world, "the executor", c.session("t1").Status, core.SessionArchived)
	c.answerGit(c.gitOrder(core.GitRemove), core.GitResult{Kept: "it has uncommitted changes"})
	if w := c.task(id).Worktree; w.Status != core.WorktreeKept || w.Why != "it has uncommitted changes" {
		t.Errorf("the worktree = %+v, want it kept, with the reason", w)
	}
}
