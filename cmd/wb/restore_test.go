package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/home"
)

func TestABackupUnderWriteLoadRestoresWholeUnderALiveBridge(t *testing.T) {
	t.Parallel()
	m := newWorkbench(t)
	project := m.shellHost()
	m.must("up")
	m.must("session", "new", "coder", "--host", "shell", "--cwd", project)
	m.must("token", "create", "wall")
	m.must("send", "coder", "run: echo ran >>runs; until [ -e go ]; do sleep 0.1; done; echo first finished")
	m.until(`"status":"delivered"`, "message", "show", "M-1", "--json")
	m.must("send", "coder", "run: echo ran >>runs; echo second finished")
	h, err := home.Open(m.file(""))
	if err != nil {
		t.Fatal(err)
	}
	owner := homeClient(h, core.OwnerTokenName)
	var acknowledged atomic.Int64
	var enough atomic.Bool
	var writers sync.WaitGroup
	loaded := make(chan struct{})
	for range 4 {
		writers.Go(func() {
			for i := 0; i < 5000 && !enough.Load(); i++ {
				if _, err := client.Call(t.Context(), owner, api.TaskAdd, core.TaskAdd{Title: fmt.Sprint("Load ", i)}); err != nil {
					t.Error(err)
				}
				if acknowledged.Add(1) == 100 {
					close(loaded)
				}
			}
		})
	}
	<-loaded
	least := int(acknowledged.Load())
	backup := object[core.Snapshot](m, "backup", "copy.db").Path
	enough.Store(true)
	writers.Wait()
	m.save("project/go", "")
	m.until(`"status":"answered"`, "message", "show", "M-2", "--json")
	m.must("token", "revoke", "wall")
	m.must("task", "add", "After the backup")
	before := object[core.Status](m, "status")

	done := object[restored](m, "restore", backup)

	if !slices.Equal(done.Revived, []string{"wall"}) || len(done.Unknown) != 2 || done.Replaced == "" {
		t.Errorf("restore = %+v, want the token wall revived, two unfinished messages, and the old database kept", done)
	}
	status := object[core.Status](m, "status")
	if status.Epoch == before.Epoch || !status.Paused || status.Tasks.Todo < least || status.Tasks.Todo >= before.Tasks.Todo {
		t.Errorf("status = %+v, want a new epoch, paused, with %d to %d tasks", status, least, before.Tasks.Todo-1)
	}
	tasks := strings.Count(m.must("task", "list", "--limit", "0"), "Load ")
	if events := strings.Count(m.must("events", "--kind", "task.added", "--limit", "0", "--json"), "\n"); tasks != status.Tasks.Todo || events != tasks {
		t.Errorf("%d tasks, %d events of adding one and a count of %d, want them equal", tasks, events, status.Tasks.Todo)
	}
	for _, id := range []string{"M-1", "M-2"} {
		m.until(`"status":"answered"`, "message", "show", id, "--json") // Only the bridge's journal knows.
	}
	if reply := m.must("send", "coder", "run: wb task add 'After the restore'", "--wait"); !strings.Contains(reply, "T-") {
		t.Errorf("after the restore the agent replied %q, want its new task", reply)
	}
	if runs, err := os.ReadFile(filepath.Join(project, "runs")); err != nil || string(runs) != "ran\nran\n" {
		t.Errorf("the agent recorded %q, %v; want each message run once", runs, err)
	}
}

func TestAVanishedDatabaseIsOfferedBackAndNeverStartedEmpty(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.must("init", "--port", "0", "--data-dir", "local")
	m.must("up", "--no-bridge")
	m.must("task", "add", "Worth keeping")
	m.must("restart") // A server that starts finds at once that a snapshot is due.
	m.until("the newest is of", "doctor")
	m.must("down")
	if err := os.RemoveAll(m.Home + "/local"); err != nil {
		t.Fatal(err)
	}

	m.refuses(4, "`wb restore -w default` brings back", "up")
	m.refuses(4, "has vanished", "serve")
	absent(t, m.Home+"/local/wb.db")
	terminal := m.onTerminal(m.command("up", "--no-bridge"))
	readUntil(t, terminal, "[Y/n]")
	if _, err := io.WriteString(terminal, "\n"); err != nil {
		t.Fatal(err)
	}
	readUntil(t, terminal, "1 ready")
}

func TestABadBackupChangesNothing(t *testing.T) {
	t.Parallel()
	m := newWorkbench(t)
	m.refuses(3, "holds no snapshot", "restore")
	m.must("task", "add", "Worth keeping")
	whole, err := os.ReadFile(strings.TrimSpace(m.must("backup")))
	if err != nil {
		t.Fatal(err)
	}
	before := object[core.Status](m, "status")

	for name, content := range map[string]string{"empty": "", "text": "not a database\n", "cut": string(whole[:len(whole)/2])} {
		m.refuses(2, "nothing was changed", "restore", m.save(name, content))
		m.refuses(4, "replaces nothing", "backup", name)
	}
	m.refuses(3, "no such file", "restore", "typo.db")
	m.refuses(2, "was not closed", "restore", m.file("wb.db"))

	if after := object[core.Status](m, "status"); after.PID != before.PID || after.Position != before.Position {
		t.Errorf("status went from %+v to %+v, want the same server and database", before, after)
	}
}

func TestAFullLogIsRotated(t *testing.T) {
	t.Parallel()
	m := newWorkbench(t)
	for range 5 {
		m.must("down")
		if err := os.Truncate(m.file("logs/server.log"), 8<<20); err != nil {
			t.Fatal(err)
		}
		m.must("up", "--no-bridge")
	}

	files, _ := filepath.Glob(m.file("logs/server.log*"))
	if got := m.must("logs", "server"); len(files) != 4 || strings.Count(got, "msg=serving") != 1 {
		t.Errorf("the logs are %v and the newest holds %q, want three old ones and only the last start", files, got)
	}
}
