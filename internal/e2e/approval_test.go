package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"wb/core"
	"wb/internal/fakemodel"
)

func TestCodexsOwnPromptWaitsForThePersonAndOnlyAYesRunsIt(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.model.On("do the first", fakemodel.Escalate("touch allowed.txt"))
	d.model.On("do the second", fakemodel.Escalate("touch refused.txt"))
	exists := func(name string) bool {
		_, err := os.Stat(filepath.Join(d.project, name))
		return err == nil
	}
	prompted := func(text string) {
		t.Helper()
		d.wb("request", text)
		d.waitUntil("a card", func() bool { return ask[core.List[core.Decision]](d, "decision", "list").Total == 1 })
	}
	d.startUp()
	d.wb("session", "new", "solo", "--host", "codex")

	prompted("do the first")
	if exists("allowed.txt") {
		t.Fatal("the command ran before the person answered")
	}
	d.wb("decision", "approve", "D-1")
	d.waitForRest()
	prompted("do the second")
	d.wb("decision", "refuse", "D-2", "--why", "Not today")
	d.waitForRest()

	if !exists("allowed.txt") || exists("refused.txt") {
		t.Errorf("the approved command ran: %v, the refused one: %v", exists("allowed.txt"), exists("refused.txt"))
	}
	d.checkWakeUps(map[string]int{})
}
