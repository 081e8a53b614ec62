package e2e

import (
	"strings"
	"testing"
	"time"

	"wb/internal/fakemodel"
)

func TestTheRealCursorStaysAtTheCaretDuringLiveUpdates(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	first, second := fakemodel.NewGate(), fakemodel.NewGate()
	d.model.On("tell me",
		fakemodel.Reply{Chunks: []string{"第一段 ", "comes late"}, Gate: first, Command: "true"}.Step(),
		fakemodel.Hold(second, "第二段 ", "ends it"),
	)
	term := d.setUp()
	term.startSession("writer")
	term.press("tell me", enter)
	term.waitFor("第一段")
	caretAfter := func(typed, shown string) {
		t.Helper()
		term.waitUntil("the cursor after "+typed+", beside "+shown, func(s screen) bool {
			return strings.Contains(s.text, shown) && s.cursorShown && strings.HasSuffix(s.beforeCursor, typed)
		})
	}

	term.press("你好")
	caretAfter("你好", "第一段")
	first.Open()
	caretAfter("你好", "第二段")
	term.press("，wb")
	second.Open()
	caretAfter("你好，wb", "ends it")
}

func TestAnIdleCockpitWritesNothingAlsoAfterSuspendAndResume(t *testing.T) {
	t.Parallel()
	// Long enough to catch a spinner, a blinking cursor or a clock that shows seconds.
	const quiet = 3 * time.Second
	d := newDesk(t)
	term := d.setUp()
	term.startSession("idler")
	term.press("hello", enter)
	term.waitFor("echo: hello", "answered")
	term.waitForSilence(quiet)

	term.press(ctrlZ)
	term.waitUntil("the shell", func(s screen) bool { return !s.fullScreen && strings.Contains(s.text, "Stopped") })
	d.wb("task", "add", "Added while suspended")
	term.press("fg", enter)
	term.waitFor("echo: hello")
	term.leaveChatFor("2")
	term.waitFor("Added while suspended")

	term.waitForSilence(quiet)
	if calls := len(d.model.Requests()); calls != 1 {
		t.Errorf("one message and an idle spell made %d model calls, want 1", calls)
	}
}

func TestTheCockpitSaysItIsStaleUntilTheServerIsBack(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	term := d.setUp()
	term.startSession("keeper")
	term.press("before the outage", enter)
	term.waitFor("echo: before the outage", "answered")

	d.wb("down")
	if s := term.waitFor("stale", "Not updated since"); !strings.Contains(s.text, "echo: before the outage") {
		t.Errorf("the stale screen dropped what it knew:\n%s", s.text)
	}
	d.wb("up")

	term.waitUntil("that it is live again", func(s screen) bool {
		return s.row("Overview", "live") != "" && !strings.Contains(s.text, "Not updated since")
	})
	term.press("after the outage", enter)
	term.waitFor("echo: after the outage")
	if seen := d.model.Seen("before the outage"); seen != 1 {
		t.Errorf("the model saw the earlier message %d times, want once", seen)
	}
}
