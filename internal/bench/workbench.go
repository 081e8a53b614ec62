package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"wb/core"
)

// workbench is a throwaway workbench, run by the binary under test.
type workbench struct {
	dir, binary, empty string
	running            bool
}

func newWorkbench(binary string) (*workbench, error) {
	binary, err := filepath.Abs(binary)
	if err != nil {
		return nil, err
	}
	// Beside the binary, since the temporary folder is often in memory, where an fsync is free.
	dir, err := os.MkdirTemp(filepath.Dir(binary), "bench")
	return &workbench{dir: dir, binary: binary, empty: filepath.Join(dir, "empty")}, err
}

// start builds the empty program, starts the server and fills it with tasks.
func (w *workbench) start(tasks int) error {
	if out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", w.empty, "./internal/bench/testdata/empty").CombinedOutput(); err != nil {
		return fmt.Errorf("build the empty program: %w\n%s", err, out)
	}
	if err := w.serve(); err != nil {
		return err
	}
	input, err := json.Marshal(plan(tasks))
	if err != nil {
		return err
	}
	if _, err := w.wb(input, "apply", "-"); err != nil {
		return err
	}
	status, err := w.status()
	if err == nil && (status.Tasks.Total != tasks || status.Tasks.Ready == 0) {
		err = fmt.Errorf("the workbench should hold %d tasks, some of them ready; it has %+v", tasks, status.Tasks)
	}
	return err
}

func (w *workbench) serve() error {
	if _, err := w.wb(nil, "init"); err != nil {
		return err
	}
	w.running = true
	_, err := w.wb(nil, "up", "--no-bridge")
	return err
}

func (w *workbench) status() (status core.Status, err error) {
	out, err := w.wb(nil, "status", "--json")
	if err == nil {
		err = json.Unmarshal(out, &status)
	}
	return status, err
}

func (w *workbench) close() error {
	if w.running {
		if _, err := w.wb(nil, "down"); err != nil {
			return err
		}
	}
	return os.RemoveAll(w.dir)
}

// command gives a program none of the caller's settings, and a PATH as long as the caller's that
// leads to no program, since a search of PATH is a part of some libraries' start-up.
func (w *workbench) command(program string, args ...string) *exec.Cmd {
	var path []string
	for i := range filepath.SplitList(os.Getenv("PATH")) {
		path = append(path, filepath.Join(w.dir, fmt.Sprint("path", i)))
	}
	cmd := exec.Command(program, args...)
	cmd.Dir = w.dir
	cmd.Env = []string{"HOME=" + w.dir, "WB_HOME=" + filepath.Join(w.dir, "home"), "PATH=" + strings.Join(path, ":"), "TERM=xterm-256color", "LANG=C.UTF-8"}
	return cmd
}

func (w *workbench) wb(input []byte, args ...string) ([]byte, error) {
	cmd := w.command(w.binary, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("wb %s: %w", strings.Join(args, " "), err)
	}
	return out, nil
}

// plan has a version for each thousand tasks. A task has a body of about 500 bytes and, but for
// every fifth, one or two prerequisites among the twenty before it.
func plan(tasks int) core.Plan {
	random := rand.New(rand.NewPCG(1, 1))
	var p core.Plan
	for i := range tasks {
		version := fmt.Sprint("v", i/1000+1)
		if i%1000 == 0 {
			p.Versions = append(p.Versions, core.VersionAdd{Name: version})
		}
		task := core.PlanTask{Key: fmt.Sprint("k", i), TaskAdd: core.TaskAdd{
			Title:    fmt.Sprintf("Handle case %d in the parser", i),
			Body:     strings.Repeat("Read the input, check each field and report the line. ", 9),
			Version:  version,
			Priority: new(random.IntN(5)),
		}}
		if i%5 != 0 {
			for range 1 + random.IntN(2) {
				task.Needs = append(task.Needs, fmt.Sprint("k", i-1-random.IntN(min(i, 20))))
			}
		}
		p.Tasks = append(p.Tasks, task)
	}
	return p
}
