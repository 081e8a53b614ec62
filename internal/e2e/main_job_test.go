package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/fakemodel"
)

// merge is the stroke from a task into the trunk.
const merge = "┣━"

// It runs alone: its dashboard needs the port that the first run finds free, which another's first run could take.
func TestAnAgentPlansAndReportsAndOnlyThePersonsAcceptanceDrawsTheMerge(t *testing.T) {
	d := newDesk(t)
	planning, working, reporting := fakemodel.NewGate(), fakemodel.NewGate(), fakemodel.NewGate()
	firstTask := func(outputs []string) string { return regexp.MustCompile(`T-\d+`).FindString(outputs[2]) }
	d.model.On("coupon codes",
		fakemodel.Reply{Chunks: []string{"I will **plan** ", "this."}, Gate: planning, Command: "wb brief"}.Step(),
		fakemodel.Run(`wb version add v1 --goal "Coupons at checkout"`),
		fakemodel.Run(`wb task add "Parse coupons" --version v1 --criteria "SAVE10 takes a tenth off"`),
		fakemodel.RunWith(func(outputs []string) string {
			return `wb task add "结账页 shows the discount" --version v1 --needs ` + firstTask(outputs)
		}),
		fakemodel.Reply{Chunks: []string{"Starting."}, Gate: working, Command: "wb task claim"}.Step(),
		fakemodel.Reply{Chunks: []string{"Writing it."}, Gate: reporting, Command: "echo SAVE10 > coupons.txt"}.Step(),
		fakemodel.RunWith(func(outputs []string) string {
			return "wb task report " + firstTask(outputs) + ` --summary "Wrote coupons.txt"`
		}),
		fakemodel.RunWith(func(outputs []string) string {
			return "wb task accept " + firstTask(outputs) + ` --evidence "Trust me"`
		}),
		fakemodel.Say("The parser is ready for your review."),
	)
	noMergeIn := func(s screen) {
		t.Helper()
		if strings.Contains(s.text, merge) {
			t.Fatalf("a merge is drawn before the person accepted:\n%s", s.text)
		}
	}

	term := d.openCockpit(120, 36)
	term.waitFor("Welcome to wb", "codex", d.project, "SKILL.md", "wb.rules")
	term.press(enter)
	term.waitFor("No sessions yet", "live")
	term.startSession("builder")
	term.press("Please add coupon codes", enter)
	term.waitFor("I will plan", "replying")

	term.leaveChatFor("2")
	term.waitFor("No tasks yet")
	planning.Open()
	term.waitForRow("T-1", "Parse coupons", "ready")
	noMergeIn(term.waitForRow("T-2", "结账页 shows the discount", "waits for T-1"))
	working.Open()
	noMergeIn(term.waitForRow("T-1", "doing", "builder"))
	reporting.Open()
	term.waitForRow("T-1", "done, not yet accepted")

	term.press("4")
	term.waitFor("The parser is ready for your review.", "answered")
	if task := ask[core.TaskDetail](d, "task", "show", "T-1"); task.Status != core.TaskDone {
		t.Fatalf("after the agent tried to accept its own work, T-1 is %s, want done", task.Status)
	}
	if work, err := os.ReadFile(filepath.Join(d.project, "coupons.txt")); string(work) != "SAVE10\n" {
		t.Fatalf("the agent's work = %q, %v; want it in the project", work, err)
	}
	term.press("2")
	noMergeIn(term.waitForRow("v1", "0 of 2 accepted"))
	term.press(":", "T-1")
	term.waitFor("go to T-1")
	term.press(enter)
	term.waitUntil("T-1 ready to be accepted", func(s screen) bool { return s.row("a accept") != "" && s.row("go to T-1") == "" })
	term.press("a")
	term.waitFor("Accept T-1", "Wrote coupons.txt", "Evidence")
	term.press("I read coupons.txt", enter)

	term.waitFor("now ready: T-2")
	term.waitForRow(merge, "T-1", "accepted into v1")
	term.waitUntil("nothing left to accept", func(s screen) bool { return s.row("v1", "1 of 2 accepted") != "" && s.row("Tasks ◉") == "" })
	task := ask[core.TaskDetail](d, "task", "show", "T-1")
	if task.Acceptance == nil || task.Acceptance.Evidence != "I read coupons.txt" || task.Report.By != "builder" {
		t.Errorf("T-1 has report %+v and acceptance %+v; want the agent's report and the person's evidence", task.Report, task.Acceptance)
	}
	if seen := d.openDashboard().task("T-1"); seen.Status != core.TaskAccepted {
		t.Errorf("in the dashboard T-1 is %s, want accepted", seen.Status)
	}
	if facts := ask[core.Session](d, "session", "show", "builder").Facts; !facts.ModelReplied.Holds || !facts.Verified.Holds {
		t.Errorf("the session's facts = %+v, want it to have replied and to be verified", facts)
	}
	if first := d.model.Requests()[0]; !strings.Contains(first.Body, "project-agent-control/SKILL.md") || d.model.Seen("coupon codes") != 1 {
		t.Errorf("the model saw the request %d times, or was not offered the skill", d.model.Seen("coupon codes"))
	}
}
