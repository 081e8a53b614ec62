package core_test

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"
	"time"

	"wb/core"
)

const exportSpec = "# Export as CSV\n\nOne row for each order."

// planText puts YAML in a plan's block of tasks, where it starts on line 4.
func planText(yaml string) string { return "# The plan\n\n```yaml tasks\n" + yaml + "\n```\n" }

const twoPlannedTasks = "tasks:\n- {key: encoder, title: Write the encoder, assignee: bob}\n- {title: Add the command, needs: encoder}"

func (w *world) submitSpec(actor core.Actor, name, text string) core.Spec {
	w.t.Helper()
	return do(w, w.Specs.Add, actor, core.SpecAdd{Name: name, Text: text, Submit: true})
}

func (w *world) reviseSpec(actor core.Actor, name, text string) core.Spec {
	w.t.Helper()
	return do(w, w.Specs.Revise, actor, core.SpecRevise{ID: name, Text: text, Submit: true})
}

func (w *world) specNamed(name string) core.SpecDetail {
	w.t.Helper()
	return do(w, w.Specs.Show, w.owner, core.Ref{ID: name})
}

func signingOff(spec core.Spec) core.DecisionAnswer {
	return core.DecisionAnswer{ID: spec.Signoff.String(), Response: core.Response{Verdict: core.VerdictApprove}}
}

func (w *world) signOff(spec core.Spec) {
	w.t.Helper()
	do(w, w.Decisions.Answer, w.owner, signingOff(spec))
}

func (w *world) taskTitles() string {
	w.t.Helper()
	var titles []string
	for n := range do(w, w.Tasks.List, w.owner, core.TaskList{All: true}).Total {
		titles = append(titles, w.task(fmt.Sprint(n+1)).Title)
	}
	return strings.Join(titles, "; ")
}

func TestOnlyThePersonSignsOffAndOnlyTheTextThatTheySaw(t *testing.T) {
	c := newCrew(t)
	first := c.submitSpec(c.boss, "export", "---\nstatus: approved\n---\n"+exportSpec)
	equal(c.world, "status, whatever the text claims", first.Status, core.SpecDraft)
	c.asksOfPerson("decision D-1")
	refused(c.world, c.Decisions.Answer, c.boss, signingOff(first), core.Forbidden, "takes the person")
	refused(c.world, c.Decisions.Revise, c.boss, core.DecisionRevise{ID: "D-1", Context: new("Something else")}, core.Conflict, "the sign-off of SP-1")
	refused(c.world, c.Decisions.Add, c.boss, core.DecisionAdd{Kind: "signoff", Card: core.Card{Title: "Sign"}}, core.Invalid, "wb spec submit")
	refused(c.world, c.Decisions.Answer, c.owner, core.DecisionAnswer{ID: "D-1", Response: core.Response{Text: "fine"}}, core.Invalid, "approve or refuse")
	equal(c.world, "a second submission's card", do(c.world, c.Specs.Submit, c.boss, core.SpecSubmit{ID: "EXPORT"}).Signoff, first.Signoff)

	second := do(c.world, c.Specs.Revise, c.boss, core.SpecRevise{ID: "export", Text: exportSpec})
	refused(c.world, c.Decisions.Answer, c.owner, signingOff(first), core.Conflict, "D-1 is withdrawn")
	c.asksOfPerson("decision D-2")
	card := c.decision("D-2")
	equal(c.world, "the card's text", card.Context, exportSpec)
	equal(c.world, "the card's digest", card.Signoff.Digest, fmt.Sprintf("%x", sha256.Sum256([]byte(exportSpec))))
	c.woken("")

	c.restart()
	c.connect()
	c.signOff(second)
	c.says(c.woken("boss"), "SP-1 is in force")
	approved := c.specNamed("export")
	equal(c.world, "the outcome", fmt.Sprint(approved.Status, " by ", approved.Approval.By, ": ", approved.Title), "approved by owner: Export as CSV")
}

func TestASignoffCanBeRefusedOrExpire(t *testing.T) {
	c := newCrew(t)
	c.submitSpec(c.ann, "export", exportSpec)
	c.answer("D-1", core.Response{Verdict: core.VerdictRefuse, Text: "Say what happens to refunds"})
	c.says(c.woken("ann"), "Say what happens to refunds", "still a draft")
	again := do(c.world, c.Specs.Submit, c.ann, core.SpecSubmit{ID: "export", Expires: "2h"})
	c.pass(2 * time.Hour)
	c.says(c.woken("ann"), "expired with no answer")
	refused(c.world, c.Decisions.Answer, c.owner, signingOff(again), core.Conflict, "expired")
	equal(c.world, "verbs", strings.Join(c.specNamed("export").Verbs, " "), "revise submit comment")
}

func TestApprovedTextNeverChangesAndANewerVersionSupersedesIt(t *testing.T) {
	c := newCrew(t)
	c.signOff(c.submitSpec(c.ann, "export", exportSpec))
	refused(c.world, c.Specs.Add, c.ann, core.SpecAdd{Name: "Export", Text: "Overwrite"}, core.Conflict, "taken by SP-1")
	refused(c.world, c.Specs.Revise, c.bob, core.SpecRevise{ID: "export", Text: "Mine"}, core.Forbidden, "which ann wrote")
	refused(c.world, c.Specs.Revise, c.owner, core.SpecRevise{ID: "export", Text: "Mine", Digest: "0a1b"}, core.Conflict, "since you read it")
	for _, end := range []string{"\r\n", "\r"} {
		resaved := do(c.world, c.Specs.Revise, c.ann, core.SpecRevise{ID: "export", Text: "\ufeff" + strings.ReplaceAll(exportSpec+"\n\n", "\n", end)})
		equal(c.world, fmt.Sprintf("the version after saving it with %q", end), resaved.Version, 1)
	}

	second := c.reviseSpec(c.ann, "SP-1", exportSpec+" And each refund.")
	equal(c.world, "the new one", fmt.Sprint(second.ID, " v", second.Version, " ", second.Status), "SP-2 v2 draft")
	equal(c.world, "the old one meanwhile", c.specNamed("SP-1").Status, core.SpecApproved)
	refused(c.world, c.Specs.Revise, c.owner, core.SpecRevise{ID: "SP-1", Text: "Rewrite"}, core.Conflict, "SP-2 is newer")
	plan := do(c.world, c.Specs.Add, c.ann, core.SpecAdd{Name: "steps", For: "export", Text: planText(twoPlannedTasks), Submit: true})
	c.signOff(second)

	old := c.specNamed("SP-1")
	equal(c.world, "the old one", fmt.Sprint(old.Status, " by ", old.SupersededBy, ": ", old.Text), "superseded by SP-2: "+exportSpec)
	equal(c.world, "listed", do(c.world, c.Specs.List, c.owner, core.SpecList{Kind: "spec"}).Total, 1)
	refused(c.world, c.Decisions.Answer, c.owner, signingOff(plan), core.Conflict, "SP-1, which is superseded")
	c.signOff(do(c.world, c.Specs.Revise, c.ann, core.SpecRevise{ID: "steps", For: "export"}))
	equal(c.world, "what the plan carries out", c.specNamed("steps").For, second.ID)
}

func TestApprovingAPlanCreatesItsTasksOnce(t *testing.T) {
	c := newCrew(t)
	plan := c.submitSpec(c.boss, "steps", planText(twoPlannedTasks))
	equal(c.world, "tasks before the sign-off", c.taskTitles(), "")
	keyed := c.owner
	keyed.Key = "the-click"
	for range 2 {
		do(c.world, c.Decisions.Answer, keyed, signingOff(plan))
	}
	refused(c.world, c.Decisions.Answer, c.owner, signingOff(plan), core.Conflict, "D-1 is approved")
	refused(c.world, c.Specs.Submit, c.boss, core.SpecSubmit{ID: "steps"}, core.Conflict, "only a draft")
	equal(c.world, "tasks", c.taskTitles(), "Write the encoder; Add the command")
	equal(c.world, "needs", fmt.Sprint(c.task("T-2").Needs), "[T-1]")
	c.says(c.woken("bob boss"), "assigned T-1", "Tasks added: T-1, T-2.")

	c.report(c.bob, "T-1")
	equal(c.world, "once a task is started", c.specNamed("steps").Status, core.SpecExecuting)
	c.settle()
	c.signOff(c.reviseSpec(c.boss, "steps", planText(strings.Replace(twoPlannedTasks, "needs:", "priority: 0, needs:", 1)+"\n- {title: Document it, needs: [Add the command]}")))
	c.says(c.settle(), "Tasks added: T-3.", "T-2 (priority)")
	equal(c.world, "the first version", c.specNamed("SP-1").Status, core.SpecSuperseded)
	do(c.world, c.Tasks.Accept, c.owner, accepting("T-1"))
	c.report(c.ann, "T-2")
	do(c.world, c.Tasks.Accept, c.owner, accepting("T-2"))
	equal(c.world, "with one task open", c.specNamed("steps").Status, core.SpecExecuting)
	do(c.world, c.Tasks.Cancel, c.owner, core.TaskReason{ID: "T-3", Why: "Not needed"})
	equal(c.world, "with none", c.specNamed("steps").Status, core.SpecCompleted)

	c.signOff(c.submitSpec(c.boss, "import", planText("tasks: [{key: encoder, title: Write the decoder}]")))
	equal(c.world, "tasks of two plans that share a key", c.taskTitles(), "Write the encoder; Add the command; Document it; Write the decoder")
}

func TestAPlansFaultsMeetItsAuthorAndNeverHalfApproveIt(t *testing.T) {
	c := newCrew(t)
	for text, says := range map[string]string{
		planText("tasks:\n- title: A\n  status: done"):                                     `the text:6: unknown field "status"`,
		planText("tasks: [{title: A}]") + "\nThen:\n\n```tasks\ntasks:\n- title: [B]\n```": "the text:11: one value",
		planText("tasks: [{title: A, needs: B}, {title: B, needs: A}]"):                    "cycle",
		strings.Repeat("> ", 100_000):                                                      "more than 64 deep",
		planText("tasks: " + strings.Repeat("[", 10_000)):                                  "more than 64 deep",
		planText(strings.Repeat("- ", 10_000)):                                             "more than 64 deep",
		"# Only words":                                                                     "a plan needs tasks",
	} {
		if _, err := c.Specs.Add(c.ctx, c.ann, core.SpecAdd{Name: "steps", Text: text, Plan: true}); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("adding %.200q = %v, want it refused with %q", text, err, says)
		}
	}
	c.submitSpec(c.ann, "export", exportSpec)
	refused(c.world, c.Specs.Add, c.ann, core.SpecAdd{Name: "steps", For: "export", Text: planText(twoPlannedTasks), Submit: true}, core.Conflict, "still a draft")
	refused(c.world, c.Specs.Revise, c.ann, core.SpecRevise{ID: "export", Text: planText(twoPlannedTasks)}, core.Invalid, "only a plan lists tasks")

	plan := c.submitSpec(c.ann, "steps", planText("tasks: [{title: First}, {title: Second, assignee: bob}]"))
	do(c.world, c.Sessions.Archive, c.owner, core.Ref{ID: "bob"})
	refused(c.world, c.Decisions.Answer, c.owner, signingOff(plan), core.Conflict, "bob is archived")
	equal(c.world, "tasks", c.taskTitles(), "")
	equal(c.world, "the card", c.specNamed("steps").SignoffStatus, core.DecisionOpen)
}

func TestAPlanCreatesTheTasksThatAReaderSeesAndNoOthers(t *testing.T) {
	w := newWorld(t)
	w.signOff(w.submitSpec(w.owner, "steps", strings.ReplaceAll(`# Steps
<!--
'''yaml tasks
tasks: [{title: Hidden}]
'''
-->

~~~markdown
'''yaml tasks
tasks: [{title: An example}]
'''
~~~

1. First:

   '''YAML Tasks
   tasks:
     - title: In a list
   '''

'''yaml tasks
# None for this phase yet.
'''

'''yaml
tasks: [{title: Other YAML}]
'''

'''tasks
tasks: [{title: 评测, needs: In a list}]
'''`, "'''", "```")))
	equal(w, "tasks", w.taskTitles(), "In a list; 评测")
}

func TestACommentWakesTheAuthorAndItsReplyIsTheAnswer(t *testing.T) {
	c := newCrew(t)
	spec := c.submitSpec(c.ann, "export", exportSpec)
	comment := func(actor core.Actor, text string, replyTo int) {
		do(c.world, c.Specs.Comment, actor, core.SpecCommentAdd{ID: "export", Text: text, ReplyTo: replyTo})
	}
	comment(c.owner, "And refunds?", 0)
	comment(c.bob, "Which encoding?", 0)
	c.says(c.end("ann", core.OrderResult{Outcome: core.OrderDone, Reply: "They are left out"}), `comment SP-1 "Export as CSV" from the person`, "And refunds?")
	c.says(c.turn("ann").Message.Text, "--reply-to 2", "Which encoding?")
	comment(c.ann, "UTF-8", 2)
	c.end("ann", core.OrderResult{Outcome: core.OrderDone, Reply: "I have answered"})
	c.says(c.woken("bob"), "UTF-8")
	c.says(c.scheduleNews(), "They are left out")

	var thread []string
	for _, comment := range c.specNamed("export").Comments {
		thread = append(thread, fmt.Sprint(comment.By, " to ", comment.ReplyTo, ": ", comment.Text))
	}
	equal(c.world, "comments", strings.Join(thread, "; "), "owner to 0: And refunds?; bob to 0: Which encoding?; ann to 1: They are left out; ann to 2: UTF-8")
	refused(c.world, c.Specs.Comment, c.ann, core.SpecCommentAdd{ID: "export", Text: "So", ReplyTo: 5}, core.NotFound, "no comment 5")

	do(c.world, c.Sessions.Archive, c.owner, core.Ref{ID: "ann"})
	comment(c.owner, "Who takes this over?", 0)
	c.says(c.woken("boss"), "Who takes this over?")
	c.signOff(spec)
	c.says(c.woken("boss"), "SP-1 is in force")
}
