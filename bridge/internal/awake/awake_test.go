package awake

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestAPauseDoesNotCount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var paused atomic.Bool
		late := errors.New("late")
		ctx, cancel := WithTimeout(t.Context(), time.Minute, late, paused.Load)
		defer cancel()

		time.Sleep(30*time.Second + time.Millisecond)
		paused.Store(true)
		time.Sleep(time.Hour)
		paused.Store(false)
		resumed := time.Now()
		<-ctx.Done()

		if left := time.Since(resumed).Round(time.Second); left != 30*time.Second || !errors.Is(context.Cause(ctx), late) {
			t.Errorf("it ended %s after the pause with %v, want the other 30s and its cause", left, context.Cause(ctx))
		}
	})
}

func TestANightAsleepCountsAsOneTick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ticks := make(chan time.Time)
		var over atomic.Bool
		go func() {
			count(t.Context(), ticks, 3, nil)
			over.Store(true)
		}()
		for _, want := range []bool{false, false, true} {
			time.Sleep(8 * time.Hour)
			ticks <- time.Now()
			synctest.Wait()
			if over.Load() != want {
				t.Fatalf("over = %t, want %t", over.Load(), want)
			}
		}
	})
}
