package tui

import (
	"os"
	"path/filepath"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/testbench"
	"wb/tui/internal/tuitest"
)

func TestEveryPageOfTasksAndChatSaysWhatItIsForWhileEmpty(t *testing.T) {
	t.Parallel()
	screen := start(t, Config{Client: testbench.New(t).Owner}, "LANG=zh_CN.UTF-8")
	for _, step := range [][2]string{{"2]", "没有定时任务"}, {"]", "没有规格或计划"}, {"]", "还没有任务"}, {"4[", "没有定义"}} {
		screen.Type(step[0])
		screen.See(step[1])
	}
	screen.Click("流水线")
	screen.See("没有流水线", "n 新流水线")
}

func TestAScheduleIsAddedAfterARefusalRunEditedAndRemoved(t *testing.T) {
	t.Parallel()
	c := openChat(t, "lead")
	schedule := func() core.ScheduleDetail { return testbench.Call(t, c.Owner, api.ScheduleShow, core.Ref{ID: "SC-1"}) }
	c.Type("2]")
	c.See("No schedules")
	c.Type("n检查磁盘\t\t2x\r")
	c.See("! ", "检查磁盘", "2x")
	c.Type("\x7fh\r")
	c.See("SC-1  every 2h", "It has not run yet", "r run now")
	first := schedule().NextAt

	c.Type("r")
	c.answer(c.next(core.OrderDeliver), core.OrderResult{Outcome: core.OrderDone, Reply: "**40%** free" + retitle})
	c.See("completed", "asked for by you", "40% free")
	c.Type("e again\r")
	c.See("Saved SC-1")
	if s := schedule(); s.Text != "检查磁盘 again" || !s.NextAt.Equal(first) || s.Session != "lead" {
		t.Errorf("after an edit of its text the schedule is %+v, want it still due at %s", s.Schedule, first)
	}
	c.Type("p")
	c.See("‖ paused", "p resume")
	c.Type("x\r")
	c.See("✕ removed")
	c.Type(tuitest.Esc)
	c.See("No schedules")
	requireHarmless(t, c.Screen)
}

func TestAPlanIsRevisedInTheEditorAndSignedOffInDecisions(t *testing.T) {
	t.Parallel()
	bench, drafts := testbench.New(t), t.TempDir()
	lead := bench.Register("lead", core.RoleController)
	testbench.Call(t, lead, api.SpecAdd, core.SpecAdd{Name: "export", Text: "# Export\n\n```yaml tasks\ntasks:\n  - {key: a, title: Write the encoder}\n```\n"})
	// The editor breaks the plan the first time, and mends it the second.
	const editor = `f() { if grep -q broken "$1"; then sed -i.bak 's/^broken$/  - {key: b, title: Add the command}/' "$1"; else sed -i.bak '$d' "$1"; printf 'broken\n\140\140\140\n' >> "$1"; fi; }; f`
	screen := start(t, Config{Client: bench.Owner}, "EDITOR="+editor, "TMPDIR="+drafts, "PATH="+os.Getenv("PATH"))
	screen.Type(":sp-1\r")
	screen.See("draft", "e revise")
	screen.Type("e")
	screen.See("export.md was not saved", "Your text is kept in")
	if kept, _ := filepath.Glob(filepath.Join(drafts, "*", "export.md")); len(kept) != 1 {
		t.Errorf("after a refusal the drafts are %v, want one", kept)
	}
	screen.Type(tuitest.Enter)
	screen.See("Saved SP-1", "Add the command")
	if kept, _ := os.ReadDir(drafts); len(kept) != 0 {
		t.Errorf("after a save the drafts are %v, want none", kept)
	}

	screen.Type("mWhich format?\r")
	screen.See("Comments 1", "Which format?")
	screen.Type("s")
	screen.See("▲ waits for sign-off", "D open the card")
	screen.Type("D")
	screen.See("Sign-off   SP-1", "y approve this text")
	screen.Type("y")
	screen.See("You approve exactly this text of SP-1", "enter approve this text")
	screen.Type(tuitest.Enter)
	screen.See("D-1 approved", "s its spec")
	screen.Type("s")
	screen.See("Its tasks 2", "T-2  Add the command")
}

func TestASpecIsAddedAndItsSignoffRefused(t *testing.T) {
	t.Parallel()
	bench := testbench.New(t)
	screen := start(t, Config{Client: bench.Owner})
	screen.Type("2[")
	screen.See("No specs or plans")
	screen.Type("nranking\t")
	screen.Paste("# 排序\n\nNewest first.")
	screen.Type(tuitest.Enter)
	screen.See("Added SP-1", "排序", "Newest first.", "s ask for sign-off")
	screen.Type("s")
	screen.See("D open the card")
	screen.Type("D")
	screen.See("Sign-off   SP-1", "d refuse")
	screen.Type("dOldest first\r")
	screen.See("D-1 refused", "Oldest first", "s its spec")
	screen.Type("s")
	screen.See("draft · sign-off refused", "e revise")
}
