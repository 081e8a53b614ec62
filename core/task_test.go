package core_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"wb/core"
)

func TestACancelledPrerequisiteHoldsUpItsDependantUntilUnlinked(t *testing.T) {
	w := newWorld(t)
	first := w.add("first")
	second := w.add("second", first)

	cancelled := do(w, w.Tasks.Cancel, w.owner, core.TaskReason{ID: first})

	equal(w, "became ready", len(cancelled.BecameReady), 0)
	equal(w, "flags", fmt.Sprint(w.task(second).Flags), "[prerequisite_cancelled]")
	equal(w, "problem", do(w, w.Views.Overview, w.owner, core.OverviewQuery{}).Problems[0].Subject, second)
	refused(w, w.Tasks.Claim, w.owner, core.Ref{ID: second}, core.Conflict, "cancelled")
	unlinked := do(w, w.Tasks.Edit, w.owner, core.TaskEdit{ID: second, RemoveNeeds: []string{first}})
	equal(w, "ready once unlinked", unlinked.Ready, true)
}

func TestATypoCreatesNoTask(t *testing.T) {
	w := newWorld(t)
	refused(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: "a", Needs: []string{"T-7"}}, core.NotFound, "T-7")
	refused(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: "a", Needs: []string{"T-1"}}, core.NotFound, "T-1")
	refused(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: "a", Needs: []string{"T7x"}}, core.Invalid, "T7x")
	refused(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: "a", Version: "v9"}, core.NotFound, "v9")
	refused(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: "a", Assignee: "nobody"}, core.NotFound, "nobody")
	refused(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: " \r\n"}, core.Invalid, "title")
	refused(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: "a", Priority: new(5)}, core.Invalid, "priority")
	refused(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: "a", Needs: slices.Repeat([]string{"1"}, 1001)}, core.TooLarge, "1,000")
	equal(w, "tasks", do(w, w.Tasks.List, w.owner, core.TaskList{All: true}).Total, 0)
}

func TestACycleIsRefusedWithItsPath(t *testing.T) {
	w := newWorld(t)
	w.add("c", w.add("b", w.add("a")))
	refused(w, w.Tasks.Edit, w.owner, core.TaskEdit{ID: "1", AddNeeds: []string{"3"}}, core.Conflict, "T-1 → T-3 → T-2 → T-1")
	refused(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: "d", Parent: "1", Needs: []string{"2"}}, core.Conflict, "T-4 → T-2 → T-1 → T-4")
}

func TestWorkIsAcceptedOnlyByAnotherAndWithEvidence(t *testing.T) {
	w := newWorld(t)
	lead := w.register("lead", core.RoleController)
	id := w.add("work")
	w.report(lead, id)

	refused(w, w.Tasks.Accept, lead, accepting(id), core.Forbidden, "own")
	refused(w, w.Tasks.Edit, lead, core.TaskEdit{ID: id, Assignee: new("")}, core.Conflict, "cannot change hands")
	refused(w, w.Tasks.Accept, w.owner, core.TaskAccept{ID: id, AcceptTerms: core.AcceptTerms{Evidence: " \n"}}, core.Invalid, "evidence")
	equal(w, "verified before", w.session("lead").Facts.Verified.Holds, false)
	equal(w, "needs the person", do(w, w.Views.Overview, w.owner, core.OverviewQuery{}).NeedsYou[0].Subject, id)

	accepted := do(w, w.Tasks.Accept, w.owner, accepting(id))
	equal(w, "records", accepted.Report.By+" "+accepted.Acceptance.By, "lead owner")
	equal(w, "merged with no version", accepted.Merged, false)
	equal(w, "verified after", w.session("lead").Facts.Verified.Holds, true)
}

func TestAcceptingSeveralIsAllOrNothing(t *testing.T) {
	w := newWorld(t)
	do(w, w.Versions.Add, w.owner, core.VersionAdd{Name: "v2"})
	a, b := w.add("a"), w.add("b")
	terms := core.AcceptTerms{Evidence: "seen", Into: "V2"}
	w.report(w.owner, a)
	refused(w, w.Tasks.AcceptMany, w.owner, core.TaskAcceptMany{IDs: []string{a, b}, AcceptTerms: terms}, core.Conflict, b)
	w.report(w.owner, b)

	accepted := do(w, w.Tasks.AcceptMany, w.owner, core.TaskAcceptMany{IDs: []string{a, b, a}, AcceptTerms: terms})

	equal(w, "accepted", accepted.Total, 2)
	equal(w, "integration", w.task(b).Integration.Version, "v2")
}

func TestASilentClaimIsFlaggedAndItsLateReportKept(t *testing.T) {
	w := newWorld(t)
	dead, live := w.register("dead", core.RoleExecutor), w.register("live", core.RoleExecutor)
	id := w.add("work")
	do(w, w.Tasks.Claim, dead, core.Ref{ID: id})
	w.pass(time.Hour)
	do(w, w.Tasks.Progress, dead, core.TaskProgress{ID: id, Text: "half way"})
	w.pass(119 * time.Minute)
	do(w, w.Tasks.Note, live, core.TaskNote{ID: id, Text: "another's word is no sign of life"})
	equal(w, "flags before two hours", len(w.task(id).Flags), 0)
	w.pass(time.Minute)
	equal(w, "the stale task", fmt.Sprint(w.task(id).Flags, w.task(id).Assignee), "[stale]dead")

	equal(w, "freed", do(w, w.Sessions.Unclaim, w.owner, core.TaskReason{ID: "dead"}).Total, 1)
	do(w, w.Tasks.Claim, live, core.Ref{ID: id})
	late := do(w, w.Tasks.Report, dead, core.TaskReport{ID: id, Summary: "finished after all", Commit: "abc123"})

	history := w.task(id).History
	equal(w, "after the late report", fmt.Sprint(late.KeptAsNote, late.Status, late.Assignee, late.Report), fmt.Sprint(true, core.TaskDoing, "live", (*core.Report)(nil)))
	equal(w, "the note", history[len(history)-1].Text, "Late report on attempt 1: finished after all\n\nCommit: abc123")
}

func TestAReportOnARejectedAttemptIsANote(t *testing.T) {
	w := newWorld(t)
	agent := w.register("agent", core.RoleExecutor)
	id := w.add("work")
	w.report(agent, id)
	do(w, w.Tasks.Reject, w.owner, core.TaskReason{ID: id, Why: "no tests"})
	equal(w, "status", do(w, w.Tasks.Report, agent, core.TaskReport{ID: id, Summary: "old", Attempt: 1}).Status, core.TaskDoing)
	equal(w, "status", do(w, w.Tasks.Report, agent, core.TaskReport{ID: id, Summary: "new", Attempt: 2}).Status, core.TaskDone)

	do(w, w.Sessions.Archive, w.owner, core.Ref{ID: "agent"})
	rejected := do(w, w.Tasks.Reject, w.owner, core.TaskReason{ID: id, Why: "still none"})
	equal(w, "rejected to an archived session", string(rejected.Status)+rejected.Assignee, "todo")
}

func TestClaimingWhatYouHoldChangesNothing(t *testing.T) {
	w := newWorld(t)
	agent := w.register("agent", core.RoleExecutor)
	id := w.add("work")
	do(w, w.Tasks.Claim, agent, core.Ref{ID: id})
	before := w.seq()
	equal(w, "attempt", do(w, w.Tasks.Claim, agent, core.Ref{ID: id}).Attempt, 1)
	equal(w, "seq", w.seq(), before)
}

func TestClaimNextTakesYourOwnThenTheMostUrgent(t *testing.T) {
	w := newWorld(t)
	agent := w.register("agent", core.RoleExecutor)
	w.register("other", core.RoleExecutor)
	for _, in := range []core.TaskAdd{
		{Title: "later"}, {Title: "theirs", Assignee: "other", Priority: new(0)}, {Title: "urgent", Priority: new(1)}, {Title: "mine", Assignee: "AGENT", Priority: new(4)},
	} {
		do(w, w.Tasks.Add, w.owner, in)
	}
	for _, want := range []string{"mine", "urgent", "later"} {
		equal(w, "claimed", do(w, w.Tasks.ClaimNext, agent, core.None{}).Title, want)
	}
	refused(w, w.Tasks.ClaimNext, agent, core.None{}, core.NotFound, "no task is ready")
	refused(w, w.Tasks.Claim, agent, core.Ref{ID: "2"}, core.Conflict, "other")
}

func TestAnExecutorCannotMoveItsOwnGoalposts(t *testing.T) {
	w := newWorld(t)
	agent := w.register("agent", core.RoleExecutor)
	w.register("other", core.RoleExecutor)
	do(w, w.Versions.Add, w.owner, core.VersionAdd{Name: "v1"})
	id, another := w.add("work"), w.add("another")
	do(w, w.Tasks.Claim, agent, core.Ref{ID: id})
	for _, in := range []core.TaskEdit{
		{ID: id, Check: new("none")}, {ID: id, AddNeeds: []string{another}}, {ID: id, Version: new("v1")},
		{ID: id, Assignee: new("other")}, {ID: another, Title: new("mine now")},
	} {
		refused(w, w.Tasks.Edit, agent, in, core.Forbidden, "deputy")
	}
	do(w, w.Tasks.Edit, agent, core.TaskEdit{ID: id, Paths: &[]string{"src/"}, Title: new("better")})
	history := w.task(id).History
	equal(w, "the edit's record", history[len(history)-1].Text, "title: work → better\npaths: (none) → src/")
}

func TestReopeningFlagsStartedDependantsAndUndrawsTheMerge(t *testing.T) {
	w := newWorld(t)
	do(w, w.Versions.Add, w.owner, core.VersionAdd{Name: "v1"})
	do(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: "base", Version: "v1"})
	started, waiting := w.add("started", "1"), w.add("waiting", "1")
	w.report(w.owner, "1")
	do(w, w.Tasks.Accept, w.owner, accepting("1"))
	do(w, w.Tasks.Claim, w.owner, core.Ref{ID: started})

	equal(w, "merged", do(w, w.Tasks.Reopen, w.owner, core.TaskReason{ID: "1"}).Merged, false)

	equal(w, "the started one", fmt.Sprint(w.task(started).Flags), "[prerequisite_reopened]")
	equal(w, "the waiting one", fmt.Sprint(w.task(waiting).Flags, w.task(waiting).Ready), "[] false")
}

func TestListsPageWithoutGapOrRepeat(t *testing.T) {
	w := newWorld(t)
	for i := range 23 {
		do(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: "task", Priority: new(i % 5)})
	}
	for _, in := range []core.TaskList{{}, {Ready: true}, {Search: "task"}} {
		whole := do(w, w.Tasks.List, w.owner, in).Items
		var paged []core.Task
		for in.Limit = new(5); ; {
			page := do(w, w.Tasks.List, w.owner, in)
			equal(w, "total", page.Total, 23)
			if paged, in.Cursor = append(paged, page.Items...), page.Next; page.Next == "" {
				break
			}
		}
		equal(w, "pages", slices.EqualFunc(paged, whole, func(a, b core.Task) bool { return a.ID == b.ID }), true)
	}
}

func TestSearchFindsEnglishAndShortChineseWords(t *testing.T) {
	w := newWorld(t)
	w.add("重写评测脚本")
	w.add("Tokenizer rewrite for the café")
	do(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: "测试GPU调度", Body: "本地 评审", Labels: []string{"infra"}})
	do(w, w.Tasks.Edit, w.owner, core.TaskEdit{ID: w.add("outdated words"), Title: new("fresh words")})
	for search, want := range map[string]string{
		"评测": "1", "测": "1 3", "脚本 重写": "1", "测评": "", "gpu": "3", "ＧＰＵ调度": "3", "TOKEN": "2", "cafe": "2", "infra": "3",
		"outdated": "", "fresh": "4", "T-2": "2", `"rewrite`: "2", "rewrite OR words": "", "*": "", "a\x00b": "", "NEAR(": "",
	} {
		var got []string
		for _, task := range do(w, w.Tasks.List, w.owner, core.TaskList{Search: search}).Items {
			got = append(got, fmt.Sprint(int64(task.ID)))
		}
		equal(w, "search for "+search, strings.Join(got, " "), want)
	}
	equal(w, "events found", do(w, w.Events.List, w.owner, core.EventList{Search: "评测", Kind: "task"}).Total, 1)
}

func TestAKeyIsKeptThirtyDaysForEachActor(t *testing.T) {
	w := newWorld(t)
	owner, agent := w.owner, w.register("agent", core.RoleExecutor)
	owner.Key, agent.Key = "k", "k"
	add := func(actor core.Actor) core.TaskID { return do(w, w.Tasks.Add, actor, core.TaskAdd{Title: "a"}).ID }
	equal(w, "ids", fmt.Sprint(add(owner), add(agent), add(owner)), "T-1 T-2 T-1")
	refused(w, w.Tasks.Note, owner, core.TaskNote{ID: "1", Text: "x"}, core.Conflict, "another request")
	w.pass(30 * 24 * time.Hour)
	equal(w, "on the last day", add(owner), 1)
	w.pass(time.Second)
	equal(w, "after it", add(owner), 3)
}
