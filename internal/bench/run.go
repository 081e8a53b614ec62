package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"sync"
)

// run is what the parts share.
type run struct {
	binary, earlier, dir, seeds string
	rounds, imports             int
	shapes                      []shape
	started                     []*workbench
	met, missed                 int
}

// workbenches gives a running workbench of each shape. The first call builds and starts them.
func (r *run) workbenches(ctx context.Context) ([]*workbench, error) {
	if r.started != nil {
		return r.started, nil
	}
	seeds := cmp.Or(r.seeds, r.dir)
	if err := os.MkdirAll(seeds, 0o700); err != nil {
		return nil, err
	}
	path := func(s shape) string { return filepath.Join(seeds, s.name+".db") }
	err := together(len(r.shapes), func(i int) error { return r.shapes[i].seed(ctx, path(r.shapes[i])) })
	if err != nil {
		return nil, fmt.Errorf("build the workbenches: %w", err)
	}
	debug.FreeOSMemory()
	for _, s := range r.shapes {
		w, err := r.newWorkbench()
		if err != nil {
			return nil, err
		}
		r.started = append(r.started, w)
		if err := w.startFrom(ctx, s, path(s)); err != nil {
			return nil, fmt.Errorf("start the workbench %s: %w", s.name, err)
		}
	}
	return r.started, nil
}

// onEach fills a table that has a column for each workbench, and prints it.
func (r *run) onEach(ctx context.Context, title string, measure func(context.Context, *workbench, column) error) error {
	workbenches, err := r.workbenches(ctx)
	if err != nil {
		return err
	}
	t := &table{title: title}
	for _, w := range workbenches {
		if err := measure(ctx, w, t.column(w.name)); err != nil {
			return fmt.Errorf("on %s: %w", w.name, err)
		}
	}
	return r.print(t)
}

func (r *run) print(t *table) error {
	for _, row := range t.rows {
		if row.missed() {
			r.missed++
		} else if row.target.rule != "" {
			r.met++
		}
	}
	return t.write(os.Stdout)
}

// build compiles one of the programs in testdata as a release is compiled.
func (r *run) build(name string) (string, error) {
	path := filepath.Join(r.dir, name)
	if out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", path, "./internal/bench/testdata/"+name).CombinedOutput(); err != nil {
		return "", fmt.Errorf("build the program %s: %w\n%s", name, err, out)
	}
	return path, nil
}

func (r *run) close() (err error) {
	for _, w := range r.started {
		err = errors.Join(err, w.close())
	}
	if err != nil {
		return err
	}
	return os.RemoveAll(r.dir)
}

// together runs do n times at once, and gives the first of their errors.
func together(n int, do func(int) error) error {
	failures := make([]error, n)
	var running sync.WaitGroup
	for i := range n {
		running.Go(func() { failures[i] = do(i) })
	}
	running.Wait()
	return cmp.Or(failures...)
}
