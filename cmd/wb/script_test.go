package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"wb/internal/agenttest"
	"wb/internal/daemon"
)

// TestMain puts this program on PATH as wb, so every test runs main in a process of its own.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"wb": main}) }

func TestScripts(t *testing.T) {
	t.Parallel()
	machine := newMachine(t)
	machine.Install(t, "ln", agenttest.Require(t, "ln"))
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			work := env.WorkDir
			env.Vars = []string{"WORK=" + work, "HOME=" + work + "/home", "PATH=" + machine.Bin, "TMPDIR=" + work + "/.tmp", "TZ=UTC", "GORACE=" + os.Getenv("GORACE")}
			env.Defer(func() { stopAllUnder(t, work) })
			return os.MkdirAll(work+"/home", 0o700)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"fails": scriptFails, "field": scriptField, "mode": scriptMode, "under": scriptUnder, "repeat": scriptRepeat,
		},
	})
}

// fails STATUS ARGS... runs wb, which must exit with STATUS and say why on stderr.
func scriptFails(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec("wb", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("wb ended with %v, want exit status %s", err, args[0])
	}
	if ts.ReadFile("stderr") == "" {
		ts.Fatalf("wb failed and did not say why")
	}
}

// field NAME reads stdout as one JSON object, and sets $NAME to that field of it.
func scriptField(ts *testscript.TestScript, _ bool, args []string) {
	var object map[string]json.RawMessage
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &object))
	value, ok := object[args[0]]
	if !ok {
		ts.Fatalf("the object has no field %s", args[0])
	}
	ts.Setenv(args[0], strings.Trim(string(value), `"`))
}

// mode FILE OCTAL checks a file's permissions.
func scriptMode(ts *testscript.TestScript, _ bool, args []string) {
	info, err := os.Stat(ts.MkAbs(args[0]))
	ts.Check(err)
	if got := fmt.Sprintf("%o", info.Mode().Perm()); got != args[1] {
		ts.Fatalf("%s has mode %s, want %s", args[0], got, args[1])
	}
}

// under BYTES checks the length of stdout.
func scriptUnder(ts *testscript.TestScript, _ bool, args []string) {
	limit, err := strconv.Atoi(args[0])
	ts.Check(err)
	if got := len(ts.ReadFile("stdout")); got >= limit {
		ts.Fatalf("stdout has %d bytes, want under %d", got, limit)
	}
}

// repeat NAME TEXT COUNT sets $NAME to COUNT copies of TEXT.
func scriptRepeat(ts *testscript.TestScript, _ bool, args []string) {
	count, err := strconv.Atoi(args[2])
	ts.Check(err)
	ts.Setenv(args[0], strings.Repeat(args[1], count))
}

// stopAllUnder ends the servers and bridges that hold a lock under a test's own directory.
func stopAllUnder(t *testing.T, dir string) {
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if name := filepath.Base(path); err == nil && (name == "server.lock" || name == "bridge.lock" || name == "link.lock") {
			_, err = daemon.Daemon{Name: name, Lock: path}.Stop(context.Background())
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	})
	if err != nil {
		t.Errorf("stop what the test started: %v", err)
	}
}
