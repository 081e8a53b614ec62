package ui

import (
	"context"
	"slices"
	"testing"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/testbench"
)

// finish runs a command and all that follows from it, as the root model would.
func finish(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	switch msg := cmd().(type) {
	case Step:
		finish(msg())
	case tea.BatchMsg:
		for _, next := range msg {
			finish(next)
		}
	}
}

func TestAWriteWhoseAnswerWasLostCountsOnce(t *testing.T) {
	bench, env := testbench.New(t), plainEnv()
	env.Context, env.Client = t.Context(), bench.Owner
	add := Call(api.TaskAdd, core.TaskAdd{Title: "once"}, nil)
	count := func() int { return testbench.Call(t, bench.Owner, api.TaskList, core.TaskList{}).Total }
	var writer Writer
	finish(writer.Write(env, "once", func(ctx context.Context, c *client.Client) (Step, error) {
		step, _ := add(ctx, c)
		return step, core.Errorf(core.Unreachable, "the link broke")
	}))
	finish(writer.Write(env, "once", add))
	if writer.Err != nil || count() != 1 {
		t.Fatalf("after the retry there are %d tasks and the error %v, want 1 and none", count(), writer.Err)
	}
	if finish(writer.Write(env, "once", add)); count() != 2 {
		t.Errorf("a deliberate repeat left %d tasks, want 2", count())
	}
}

func TestALoaderMergesWhatIsAskedWhileItIsBusy(t *testing.T) {
	env := plainEnv()
	env.Context, env.Client = t.Context(), testbench.New(t).Owner
	var loader Loader
	var answered []int
	var cmds []tea.Cmd
	for i := range 10 {
		cmds = append(cmds, loader.Fetch(env, Call(api.Status, core.None{}, func(core.Status) tea.Cmd {
			answered = append(answered, i)
			return nil
		})))
	}
	if finish(tea.Batch(cmds...)); !slices.Equal(answered, []int{0, 9}) {
		t.Errorf("answered %v, want the first and the last", answered)
	}
}
