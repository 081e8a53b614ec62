package tasks_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/testbench"
	"wb/tui"
	"wb/tui/internal/tuitest"
)

const (
	enter = tuitest.Enter
	tab   = tuitest.Tab
)

// cockpit is the real TUI on the Tasks tab of a real server.
type cockpit struct {
	*tuitest.Screen
	t *testing.T
}

func open(t *testing.T, c *client.Client, width, height int, environ ...string) cockpit {
	t.Helper()
	screen := tuitest.Start(t, width, height, func(ctx context.Context, terminal *os.File) error {
		return tui.Run(ctx, tui.Config{Client: c, Terminal: terminal, Environ: append(environ, "TERM=xterm-256color")})
	})
	screen.See("●")
	screen.Type("2")
	screen.Until("open the Tasks tab", regexp.MustCompile("Graph ·|关系图 ·").MatchString)
	return cockpit{screen, t}
}

// selects waits until the selected row holds text.
func (c cockpit) selects(text string) {
	c.t.Helper()
	c.Until("select "+text, func(shown string) bool {
		return slices.ContainsFunc(strings.Split(shown, "\n"), func(line string) bool {
			return strings.HasPrefix(line, "▌") && strings.Contains(line, text)
		})
	})
}

// diamond makes T-1 to T-4 in v1, of which the session it returns has reported T-1.
func diamond(t *testing.T) (*testbench.Bench, *client.Client) {
	t.Helper()
	b := testbench.New(t)
	agent := b.Register("parser", core.RoleExecutor)
	testbench.Call(t, b.Owner, api.VersionAdd, core.VersionAdd{Name: "v1", Goal: "First cut"})
	for _, task := range []core.TaskAdd{
		{Title: "Tokenizer", Criteria: "Round-trips the corpus", Body: "Line one\n\x1b]0;owned\a"},
		{Title: "Decoder", Needs: []string{"1"}},
		{Title: "评测脚本", Needs: []string{"1"}},
		{Title: "Ship gate", Needs: []string{"2", "3"}},
	} {
		task.Version = "v1"
		testbench.Call(t, b.Owner, api.TaskAdd, task)
	}
	finish(t, agent, "1")
	return b, agent
}

func finish(t *testing.T, agent *client.Client, id string) {
	t.Helper()
	testbench.Call(t, agent, api.TaskClaim, core.Ref{ID: id})
	testbench.Call(t, agent, api.TaskReport, core.TaskReport{ID: id, Summary: "All green"})
}

func show(t *testing.T, b *testbench.Bench, id string) core.TaskDetail {
	t.Helper()
	return testbench.Call(t, b.Owner, api.TaskShow, core.Ref{ID: id})
}

func TestTheMergeIsDrawnOnlyOnceThePersonAcceptsWithEvidence(t *testing.T) {
	t.Parallel()
	b, _ := diamond(t)
	c := open(t, b.Owner, 80, 24)
	if shown := c.See("done, not yet accepted", "a accept"); strings.Contains(shown, "┣") {
		t.Fatalf("a merge is drawn before acceptance:\n%s", shown)
	}

	c.Type("a")
	c.See("Accept T-1", "Round-trips the corpus", "All green")
	c.Type(enter)
	c.See("is required")
	c.Type("Ran the corpus", enter)

	c.See("┣━●", "T-1 accepted into v1; now ready: T-2, T-3")
	if got := show(t, b, "1").Acceptance; got == nil || got.Evidence != "Ran the corpus" {
		t.Errorf("acceptance = %+v, want the evidence typed", got)
	}
}

func TestAcceptingWithoutAMergeDrawsNone(t *testing.T) {
	t.Parallel()
	b, _ := diamond(t)
	c := open(t, b.Owner, 80, 24)
	c.See("a accept")
	c.Type("a", "Read it", tab, tuitest.Right, enter)
	if shown := c.See("1 of 4 accepted", "T-1 accepted, not merged"); strings.Contains(shown, "┣") {
		t.Errorf("a merge is drawn:\n%s", shown)
	}
}

func TestEachVerbChangesTheSelectedTask(t *testing.T) {
	t.Parallel()
	b, _ := diamond(t)
	c := open(t, b.Owner, 160, 48)
	c.See("a accept")
	c.Type("h")
	c.See("all history")
	for _, step := range []struct{ keys, record, row string }{
		{"r" + "Misses BOMs", "rejected", "doing"},
		{"u", "unclaimed", "ready"},
		{"m" + "留个备注", "note", "ready"},
		{"x", "cancelled", "cancelled"},
		{"o", "reopened", "ready"},
		{"s", "claimed", "doing"},
		{"d" + "Did it myself", "reported", "done"},
	} {
		c.Type(step.keys, enter)
		c.See(" " + step.record + "  you")
		c.selects(step.row)
		history := show(t, b, "1").History
		if last := history[len(history)-1]; last.Kind != step.record || !strings.Contains(last.Text, step.keys[1:]) {
			t.Fatalf("after %q the last record is %+v, want %s", step.keys, last, step.record)
		}
	}
	c.Type("o")
	c.See(`"reopen" is not available for T-1 (done).`)
}

func TestAReportTakesFilesAndWaitsForOneThatIsMissing(t *testing.T) {
	t.Parallel()
	b, home := testbench.New(t), t.TempDir()
	write := func(name string) {
		if err := os.WriteFile(filepath.Join(home, name), []byte(name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("loss, last.csv")
	testbench.Call(t, b.Owner, api.TaskAdd, core.TaskAdd{Title: "Train"})
	testbench.Call(t, b.Owner, api.TaskClaim, core.Ref{ID: "1"})
	c := open(t, b.Owner, 80, 24, "HOME="+home)
	c.selects("doing")

	c.Type("d", "Trained", tab, tab, "~/loss, last.csv\n\n~/run.log", enter)
	c.See("read the file")
	write("run.log")
	c.Type(enter)

	c.selects("done")
	var names []string
	for _, file := range show(t, b, "1").Report.Attachments {
		names = append(names, file.Name)
	}
	if want := []string{"loss, last.csv", "run.log"}; !slices.Equal(names, want) {
		t.Errorf("the report's files = %q, want %q", names, want)
	}
}

func TestFromNothingToARelease(t *testing.T) {
	t.Parallel()
	b := testbench.New(t)
	c := open(t, b.Owner, 80, 24)
	c.See("No tasks yet", "n add a task")

	c.Type("V", "v1", tab, "First cut", enter)
	c.selects("v1")
	c.Type("n", "你好")
	x, y := c.Find("你好")
	c.Until("put the cursor after 你好", func(string) bool { cx, cy := c.Cursor(); return cx == x+4 && cy == y })
	c.Type(enter)
	c.selects("T-1  你好")
	if got := show(t, b, "1").Version; got != "v1" {
		t.Fatalf("the task is in version %q, want the selected one, v1", got)
	}

	c.Type("R", enter)
	c.See("Release v1", "open task")
	c.Type(tuitest.Esc)
	c.Gone("Release v1")
	c.Type("x", enter)
	c.See("No open tasks")
	c.selects("v1")
	c.Type("R", enter)
	c.See("◆ v1  released")
}

func TestEditingKeepsWhatSomeoneElseChangedMeanwhile(t *testing.T) {
	t.Parallel()
	b, _ := diamond(t)
	c := open(t, b.Owner, 80, 24)
	c.selects("T-1")
	c.Type("G")
	c.selects("T-4")
	c.Type("e")
	c.See("Edit T-4", "T-2, T-3")
	testbench.Call(t, b.Owner, api.TaskEdit, core.TaskEdit{ID: "4", Body: new("Theirs")})

	c.Type(" two", tab, tab, tab, tab, "\x15", enter) // ctrl+u empties Needs.

	c.See("Saved T-4")
	if got := show(t, b, "4"); got.Title != "Ship gate two" || got.Body != "Theirs" || len(got.Needs) != 0 {
		t.Errorf("title %q, body %q, needs %v; want both edits and no needs", got.Title, got.Body, got.Needs)
	}
}

func TestTheHighlightFollowsKeysAndClicks(t *testing.T) {
	t.Parallel()
	b, _ := diamond(t)
	c := open(t, b.Owner, 80, 24)
	c.See("↓T-2", "↓T-3", "↓T-4")
	c.Type("j")
	c.See("↑T-1", "  T-3", "↓T-4")
	c.Click("Ship gate")
	c.See("↑T-1", "↑T-2", "↑T-3")

	c.Click("Ship gate")
	c.See("Needs 2", "History")
	c.Click("Decoder")
	c.See("Needed by 1", "waits for T-1")
	c.Click("Tokenizer")
	c.See("Round-trips the corpus", `\x1b]0;owned\x07`)
	if strings.Contains(c.Output(), "\x1b]0;owned") {
		t.Error("a task's body reached the terminal as an escape sequence")
	}
}

func TestFilterListAndHistory(t *testing.T) {
	t.Parallel()
	b, _ := diamond(t)
	testbench.Call(t, b.Owner, api.TaskCancel, core.TaskReason{ID: "4"})
	c := open(t, b.Owner, 80, 24)
	if shown := c.See("Tokenizer"); strings.Contains(shown, "Ship gate") {
		t.Fatalf("a cancelled task shows without history:\n%s", shown)
	}
	c.Type("h")
	c.See("Ship gate")

	c.Type("/", "评测", enter)
	c.Gone("Tokenizer")
	c.selects("评测脚本  needs T-1")
	c.Type("/", "zzz", enter)
	c.See("No task matches")
	c.Type(tuitest.Esc)
	c.See("Tokenizer")

	c.Type("v")
	c.See("List", "of 4")
	c.Type("f", tuitest.Right, enter)
	c.See("List · done", "1 of 1")
	c.selects("Tokenizer")
}

func TestGoingToATaskShowsWhatItTakes(t *testing.T) {
	t.Parallel()
	b, _ := diamond(t)
	testbench.Call(t, b.Owner, api.TaskCancel, core.TaskReason{ID: "4"})
	c := open(t, b.Owner, 80, 24)
	c.selects("T-1")
	c.Type("/", "Decoder", enter)
	c.selects("T-2")

	c.Type(":", "T-4", enter)
	c.selects("Ship gate")
	c.See("all history", "Tokenizer")
	c.Type(":", "T-99", enter)
	c.See("no task T-99")
	c.selects("Ship gate")
}

func TestALongGraphIsWalkedAWindowAtATime(t *testing.T) {
	t.Parallel()
	b := testbench.New(t)
	var plan core.Plan
	for i := 1; i <= 600; i++ {
		task := core.PlanTask{Key: fmt.Sprint("k", i), TaskAdd: core.TaskAdd{Title: fmt.Sprintf("Step %d.", i)}}
		if i > 1 {
			task.Needs = []string{fmt.Sprint("k", i-1)}
		}
		plan.Tasks = append(plan.Tasks, task)
	}
	testbench.Call(t, b.Owner, api.PlanApply, plan)
	c := open(t, b.Owner, 80, 24)
	c.selects("Step 1.")

	c.Type(strings.Repeat("j", 100))
	c.selects("Step 101.")
	c.Type("G")
	c.selects("Step 600.")
	c.Type(":", "300", enter)
	c.selects("Step 300.")

	// Rows that come in above move neither the selection nor its line.
	c.See("↑T-299", "↓T-301")
	_, before := c.Find("Step 300.")
	testbench.Call(t, b.Owner, api.VersionAdd, core.VersionAdd{Name: "v1"})
	testbench.Call(t, b.Owner, api.TaskEdit, core.TaskEdit{ID: "300", Title: new("Renamed")})
	c.selects("Renamed")
	if _, after := c.Find("Renamed"); after != before {
		t.Errorf("the selection moved from line %d to %d", before, after)
	}

	c.Type("v")
	c.See("300 of 600")
	c.Type("G")
	c.selects("Step 600.")
	c.Type("g")
	c.selects("Step 1.")
}

func TestAnOpenDetailStaysWhenItsRowGoes(t *testing.T) {
	t.Parallel()
	b, _ := diamond(t)
	c := open(t, b.Owner, 80, 24)
	c.selects("T-1")
	c.Type("G", enter)
	c.See("T-4  Ship gate", "History")
	testbench.Call(t, b.Owner, api.TaskCancel, core.TaskReason{ID: "4", Why: "Not needed"})
	c.See("T-4  Ship gate", "Not needed", "o reopen")
	c.Type(tuitest.Esc)
	c.selects("T-3")
}

func TestChinese(t *testing.T) {
	t.Parallel()
	b, _ := diamond(t)
	c := open(t, b.Owner, 80, 24, "LANG=zh_CN.UTF-8")
	c.See("关系图", "已报告，待验收", "等待 T-2, T-3", "a 验收")
	c.Type("a")
	c.See("验收 T-1", "证据")
}

func TestWhatWasFetchedCanBeReadWhileTheServerIsDown(t *testing.T) {
	t.Parallel()
	b, agent := diamond(t)
	c := open(t, b.Owner, 80, 24)
	c.See("↓T-4", "a accept")
	b.Stop()
	c.See("▲ stale")
	c.Type("jj")
	c.selects("T-3")
	if shown := c.Text(); strings.Contains(shown, "↓T-2") {
		t.Errorf("the highlight is still that of T-1:\n%s", shown)
	}

	b.Start()
	testbench.Call(t, agent, api.TaskAdd, core.TaskAdd{Title: "Added later"})
	c.See("Added later", "↑T-1")
	c.selects("T-3")
}
