package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"wb/core"
)

func TestANewerDatabaseIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	m := newWorkbench(t)
	m.must("down")
	db := m.database()
	if _, err := db.Exec("PRAGMA user_version = 9999"); err != nil {
		t.Fatal(err)
	}
	if err := db.Close(); err != nil {
		t.Fatal(err)
	}
	before, err := os.ReadFile(m.file("wb.db"))
	if err != nil {
		t.Fatal(err)
	}

	got := m.try("up")

	if got.status == 0 || !strings.Contains(got.stderr, "newer") {
		t.Errorf("up = %+v, want a refusal that says the database is newer", got)
	}
	if after, err := os.ReadFile(m.file("wb.db")); err != nil || !bytes.Equal(before, after) {
		t.Errorf("the refused database changed (%v)", err)
	}
}

func TestABusyPortDisablesOnlyTCP(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = busy.Close() }()
	m.must("init", "--port", fmt.Sprint(busy.Addr().(*net.TCPAddr).Port))

	status := object[core.Status](m, "up", "--no-bridge")

	if status.URL != "" || !strings.Contains(status.URLProblem, "in use") {
		t.Errorf("url = %q, problem = %q; want none, because the port is in use", status.URL, status.URLProblem)
	}
	m.must("task", "add", "Over the socket")
}

func TestDownAfterACrashSignalsNothing(t *testing.T) {
	t.Parallel()
	m := newWorkbench(t)
	m.killServer()

	if got := m.must("down"); !strings.Contains(got, "was not running") {
		t.Errorf("down = %q, want it to find nothing to stop", got)
	}
	if got := m.try("status"); got.status != 6 {
		t.Errorf("status = %+v, want exit status 6", got)
	}
}

func TestFollowingEventsMissesNoneAcrossARestart(t *testing.T) {
	t.Parallel()
	for name, filter := range map[string][]string{"all": nil, "filtered": {"--kind", "task.added"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newWorkbench(t)
			m.must("task", "add", "one")
			_, lines := m.startReading(append([]string{"events", "--follow", "--json"}, filter...)...)
			var last int64
			expect := func(title string) {
				t.Helper()
				for lines.Scan() {
					var event core.Event
					if err := json.Unmarshal(lines.Bytes(), &event); err != nil || event.Seq <= last {
						t.Fatalf("after event %d came %s (%v)", last, lines.Text(), err)
					}
					if last = event.Seq; event.Kind != "task.added" && filter == nil {
						continue
					}
					if event.Summary != title {
						t.Fatalf("event = %s, want the adding of %s", lines.Text(), title)
					}
					return
				}
				t.Fatalf("the stream ended before %s", title)
			}
			expect("one")
			m.must("version", "add", "v1")
			m.must("task", "add", "two")
			expect("two")
			m.must("restart")
			m.must("task", "add", "three")
			expect("three")
		})
	}
}

func TestTheDemoIsLabelledAndLeavesNothing(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	demo, lines := m.startReading("demo", "--serve")
	if !lines.Scan() {
		t.Fatal("the demo printed no home")
	}
	dir := lines.Text()

	status := m.command("status")
	status.Env = append(status.Env, "WB_HOME="+dir)
	if out, err := status.Output(); err != nil || !strings.Contains(string(out), "sample data") || !strings.Contains(string(out), "accepted") {
		t.Errorf("status = %s, %v; want labelled sample tasks", out, err)
	}

	if err := errors.Join(demo.Process.Signal(syscall.SIGTERM), demo.Wait()); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{dir, m.Home + "/.local"} {
		if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s is left after the demo (%v)", path, err)
		}
	}
}

func TestSendWaitsUntilTheMessageIsSettled(t *testing.T) {
	t.Parallel()
	m := newWorkbench(t)
	m.must("session", "register", "nightly")
	send := m.command("send", "nightly", "Anyone there?", "--wait")
	stderr, err := send.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	m.start(send)
	complaints := bufio.NewReader(stderr)
	if why, err := complaints.ReadString('\n'); err != nil || !strings.Contains(why, "M-1 is queued: ") {
		t.Fatalf("while waiting, stderr = %q, %v; want why the message waits", why, err)
	}

	m.must("session", "archive", "nightly")

	rest, _ := io.ReadAll(complaints)
	if _ = send.Wait(); send.ProcessState.ExitCode() != 4 || !strings.Contains(string(rest), "M-1 is failed") {
		t.Errorf("send ended with %v and %q, want exit status 4 and the failure", send.ProcessState, rest)
	}
}

func (m machine) start(cmd *exec.Cmd) {
	m.t.Helper()
	if err := cmd.Start(); err != nil {
		m.t.Fatal(err)
	}
	m.t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
}

func (m machine) startReading(args ...string) (*exec.Cmd, *bufio.Scanner) {
	m.t.Helper()
	cmd := m.command(args...)
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		m.t.Fatal(err)
	}
	m.start(cmd)
	return cmd, bufio.NewScanner(stdout)
}
