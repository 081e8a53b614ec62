package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"wb/core"
	"wb/internal/outbox"
)

// newOutage is a workbench whose server was killed while each session held the task of its place.
func newOutage(t *testing.T, sessions ...string) machine {
	t.Helper()
	m := newWorkbench(t)
	for i, name := range sessions {
		m.must("session", "register", name)
		m.must("task", "add", "Work of "+name)
		m.must("task", "claim", fmt.Sprint(i+1), "--as", name)
	}
	m.killServer()
	return m
}

func (m machine) stores(args ...string) outbox.Entry {
	m.t.Helper()
	e := object[outbox.Entry](m, args...)
	if e.Status != outbox.Stored {
		m.t.Fatalf("wb %s = %+v, want it stored", strings.Join(args, " "), e)
	}
	return e
}

// comeBack starts the server, and has each session make a write, so that its entries are surely sent.
func (m machine) comeBack(sessions ...string) {
	m.t.Helper()
	m.must("up", "--no-bridge")
	for _, name := range sessions {
		m.must("inbox", "--as", name)
	}
}

func (m machine) wantHistory(task string, want ...string) {
	m.t.Helper()
	var got []string
	for _, record := range object[core.TaskDetail](m, "task", "show", task).History {
		got = append(got, strings.TrimSuffix(record.Kind+" by "+record.By+": "+record.Text, ": "))
	}
	if !slices.Equal(got, want) {
		m.t.Errorf("history of %s = %q, want %q", task, got, want)
	}
}

func (m machine) wantOutbox(want ...outbox.Status) []outbox.Entry {
	m.t.Helper()
	entries := object[core.List[outbox.Entry]](m, "outbox").Items
	if !slices.EqualFunc(entries, want, func(e outbox.Entry, status outbox.Status) bool { return e.Status == status }) {
		m.t.Fatalf("outbox = %+v, want %v", entries, want)
	}
	return entries
}

func (m machine) entryFile(e outbox.Entry) (path string, text []byte) {
	m.t.Helper()
	paths, _ := filepath.Glob(m.file("outbox/*" + e.ID + ".json"))
	if len(paths) != 1 {
		m.t.Fatalf("files of %s = %q, want one", e.ID, paths)
	}
	text, err := os.ReadFile(paths[0])
	if err != nil {
		m.t.Fatal(err)
	}
	return paths[0], text
}

func (m machine) put(path string, text []byte) {
	m.t.Helper()
	if err := os.WriteFile(path, text, 0o600); err != nil {
		m.t.Fatal(err)
	}
}

func TestWritesOfAnOutageArriveInOrderAsTheirAuthors(t *testing.T) {
	t.Parallel()
	m := newOutage(t, "parser", "docs")
	m.stores("task", "progress", "1", "Halfway", "--as", "parser")
	m.stores("task", "block", "2", "--why", "No spec", "--as", "docs")
	m.stores("escalate", "--kind", "scope", "It is larger", "--as", "docs")
	if got := m.must("task", "report", "1", "--summary", "Parsed", "--as", "parser"); !strings.Contains(got, "stored but not yet delivered") {
		t.Errorf("report = %q, want it to say that it is not delivered", got)
	}
	for _, args := range [][]string{{"task", "note", "1", "Not stored"}, {"task", "report", "1", "--as", "parser"}} {
		if got := m.try(args...); got.status != 6 {
			t.Errorf("%v = %+v, want exit status 6", args, got)
		}
	}
	entries := m.wantOutbox(outbox.Stored, outbox.Stored, outbox.Stored, outbox.Stored)
	if own := object[core.List[outbox.Entry]](m, "outbox", "--as", "docs"); own.Total != 2 {
		t.Errorf("docs sees %d entries, want its own two", own.Total)
	}
	secret, _ := os.ReadFile(m.file("token"))
	path, text := m.entryFile(entries[0])
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 || strings.Contains(string(text), strings.TrimSpace(string(secret))) {
		t.Errorf("%s is open to others, or holds the token (%v)", path, err)
	}

	m.comeBack("parser", "docs")

	m.wantOutbox()
	m.wantHistory("T-1", "added by owner", "claimed by parser", "progress by parser: Halfway", "reported by parser: Parsed")
	m.wantHistory("T-2", "added by owner", "claimed by docs", "blocked by docs: No spec")
	if got := m.must("notices"); !strings.Contains(got, "It is larger") {
		t.Errorf("notices = %q, want the escalation", got)
	}
}

func TestTheServerAtItsStartAndTheBridgeSendWhatWaits(t *testing.T) {
	t.Parallel()
	m := newOutage(t, "parser")
	m.stores("task", "progress", "1", "Halfway", "--as", "parser")
	report := m.stores("task", "report", "1", "--summary", "Parsed", "--as", "parser")
	path, text := m.entryFile(report)
	m.must("outbox", "drop", report.ID)

	m.must("up", "--no-bridge")
	_, events := m.startReading("events", "--follow", "--json")
	await := func(kind string) {
		t.Helper()
		for events.Scan() {
			if strings.Contains(events.Text(), `"kind":"`+kind+`"`) {
				return
			}
		}
		t.Fatalf("the events ended before %s", kind)
	}
	await("task.progress")
	m.put(path, text)
	m.must("up")
	await("task.reported")

	m.wantHistory("T-1", "added by owner", "claimed by parser", "progress by parser: Halfway", "reported by parser: Parsed")
}

func TestAnEntryCountsOnceHoweverOftenItIsSent(t *testing.T) {
	t.Parallel()
	m := newOutage(t, "parser")
	path, text := m.entryFile(m.stores("task", "progress", "1", "Halfway", "--as", "parser"))
	m.comeBack("parser")

	// This is what a sender leaves behind if it dies between the server's answer and the removal.
	m.put(path, text)
	var senders sync.WaitGroup
	for range 4 {
		senders.Go(func() {
			if got := m.try("inbox", "--as", "parser"); got.status != 0 {
				t.Errorf("inbox = %+v", got)
			}
		})
	}
	senders.Wait()

	m.wantOutbox()
	m.wantHistory("T-1", "added by owner", "claimed by parser", "progress by parser: Halfway")
}

func TestAHalfWrittenEntryHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	m := newOutage(t, "parser")
	cut := m.stores("task", "progress", "1", "Halfway", "--as", "parser")
	m.stores("task", "report", "1", "--summary", "Parsed", "--as", "parser")
	path, text := m.entryFile(cut)
	m.put(path, text[:len(text)/2])
	m.put(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+"123"), text)

	m.comeBack("parser")

	m.wantHistory("T-1", "added by owner", "claimed by parser", "reported by parser: Parsed")
	m.wantOutbox(outbox.Damaged)
	if got := m.try("outbox", "retry", cut.ID); got.status != 2 || !strings.Contains(got.stderr, path) {
		t.Errorf("retry = %+v, want a refusal that names the file", got)
	}
	m.must("outbox", "drop", cut.ID)
	m.wantOutbox()
}

func TestALateRefusalIsSetAsideToRetryOrDrop(t *testing.T) {
	t.Parallel()
	m := newOutage(t, "parser")
	early := m.stores("task", "progress", "2", "Before it exists", "--as", "parser")
	typo := m.stores("task", "report", "99", "--summary", "A long report", "--as", "parser")
	m.stores("task", "report", "1", "--summary", "Parsed", "--as", "parser")

	m.comeBack("parser")

	m.wantHistory("T-1", "added by owner", "claimed by parser", "reported by parser: Parsed")
	if got := m.try("task", "report", "98", "--summary", "Refused at once", "--as", "parser"); got.status != 3 {
		t.Errorf("report = %+v, want exit status 3", got)
	}
	m.wantOutbox(outbox.Refused, outbox.Refused)
	if got := m.must("brief", "--as", "parser"); !strings.Contains(got, "outbox: 2 not delivered") {
		t.Errorf("brief = %q, want it to tell of the two", got)
	}
	if got := m.try("outbox", "retry", typo.ID); got.status != 3 {
		t.Errorf("retry = %+v, want the refusal again", got)
	}
	if got := m.must("outbox", "drop", strings.ToUpper(typo.ID)); !strings.Contains(got, "A long report") {
		t.Errorf("drop = %q, want the text that is dropped", got)
	}
	m.must("task", "add", "Second")
	m.must("task", "claim", "2", "--as", "parser")
	m.must("outbox", "retry", early.ID)
	m.wantOutbox()
	m.wantHistory("T-2", "added by owner", "claimed by parser", "progress by parser: Before it exists")
}

func TestAStoredReportSpeaksOfTheAttemptAndDatabaseOfItsTime(t *testing.T) {
	t.Parallel()
	m := newOutage(t, "parser")
	stored := m.stores("task", "report", "1", "--summary", "First try", "--as", "parser")
	// With the entry out of sight, the task moves on as it would while only this machine is cut off.
	path, text := m.entryFile(stored)
	m.must("outbox", "drop", stored.ID)
	m.comeBack()
	if epoch := object[core.Status](m, "status").Epoch; stored.Epoch != epoch {
		t.Fatalf("the entry is for the database %q, want %q", stored.Epoch, epoch)
	}
	m.must("task", "unclaim", "1")
	m.must("task", "claim", "1", "--as", "parser")
	m.put(path, []byte(strings.Replace(string(text), stored.Epoch, "before-a-restore", 1)))

	m.must("inbox", "--as", "parser")

	if problem := m.wantOutbox(outbox.Refused)[0].Problem; !strings.Contains(problem.Message, "restore") {
		t.Errorf("problem = %+v, want it to name the restore", problem)
	}
	m.must("outbox", "retry", stored.ID)
	task := object[core.TaskDetail](m, "task", "show", "1")
	if last := task.History[len(task.History)-1]; task.Status != core.TaskDoing || last.Text != "Late report on attempt 1: First try" {
		t.Errorf("task is %s after %+v, want it doing, with the report as a note", task.Status, last)
	}
}
