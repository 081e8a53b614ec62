package ui

import (
	"context"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"wb/internal/client"
)

func TestAKeysFetchWaitsForItsFrameButNotForOneThatNeverComes(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "screen"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	synctest.Test(t, func(t *testing.T) {
		env := plainEnv()
		env.Context, env.Screen.File = t.Context(), file
		var loader Loader
		var fetches atomic.Int32
		press := func() {
			env.Screen.Expect()
			go finish(loader.Fetch(env, func(context.Context, *client.Client) (Step, error) {
				fetches.Add(1)
				return func() tea.Cmd { return nil }, nil
			}))
		}
		for _, step := range []struct {
			what string
			do   func()
			want int32
		}{
			{"the first load", press, 1},
			{"a key", press, 1},
			{"its frame", func() { _, _ = env.Screen.Write([]byte("frame")) }, 2},
			{"another key", press, 2},
			{"no frame", func() { time.Sleep(longestPaint) }, 3},
		} {
			step.do()
			if synctest.Wait(); fetches.Load() != step.want {
				t.Errorf("after %s there were %d fetches, want %d", step.what, fetches.Load(), step.want)
			}
		}
	})
}
