package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"wb/core"
)

// The targets: a small import within a time, and one of ten times as many tasks within a multiple of that.
const (
	smallImport, largeImport = 10_000, 100_000
	smallImportLimit         = 3 * time.Second
	largeImportFactor        = 12
)

// importRuns are the imports of one size.
type importRuns struct {
	tasks     int
	file      string
	wall, cpu subject
}

// timeImports alternates the two sizes, each time into a new workbench.
func timeImports(ctx context.Context, out io.Writer, binary string, rounds int) (err error) {
	files, err := newWorkbench(binary)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, files.close()) }()
	small, large := &importRuns{tasks: smallImport}, &importRuns{tasks: largeImport}
	for _, runs := range []*importRuns{small, large} {
		runs.file = filepath.Join(files.dir, fmt.Sprint(runs.tasks, ".jsonl"))
		if err := writeBeads(runs.file, runs.tasks); err != nil {
			return err
		}
	}
	for range rounds {
		for _, runs := range []*importRuns{small, large} {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			if err := runs.once(binary); err != nil {
				return fmt.Errorf("import %d tasks: %w", runs.tasks, err)
			}
		}
	}
	return reportImports(out, small, large)
}

func (r *importRuns) once(binary string) (err error) {
	w, err := newWorkbench(binary)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.close()) }()
	if err := w.serve(); err != nil {
		return err
	}
	cmd := w.command(w.binary, "import", r.file)
	cmd.Stderr = os.Stderr
	wall, err := timeRun(cmd)
	if err != nil {
		return err
	}
	status, err := w.status()
	if err != nil || status.Tasks.Total != r.tasks || status.Tasks.Ready == 0 || status.Tasks.Accepted == 0 {
		return cmp.Or(err, fmt.Errorf("the workbench should hold them all, some ready and some accepted; it has %+v", status.Tasks))
	}
	server, err := (&process.Process{Pid: int32(status.PID)}).Times()
	if err != nil {
		return err
	}
	cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime() + time.Duration((server.User+server.System)*float64(time.Second))
	r.wall.times, r.cpu.times = append(r.wall.times, wall), append(r.cpu.times, cpu)
	return nil
}

func reportImports(out io.Writer, small, large *importRuns) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "\tmedian ms\tCPU ms\tratio\tlimit ms\ttarget")
	base := small.wall.milliseconds(50)
	line := func(runs *importRuns, limit float64, rule string) {
		median, outcome := runs.wall.milliseconds(50), "met"
		if median > limit {
			outcome = "MISSED"
		}
		fmt.Fprintf(table, "wb import, %d tasks\t%.0f\t%.0f\t%.2f\t%.0f\t%s: %s\n", runs.tasks, median, runs.cpu.milliseconds(50), median/base, limit, outcome, rule)
	}
	line(small, float64(smallImportLimit.Milliseconds()), "under "+smallImportLimit.String())
	line(large, largeImportFactor*base, fmt.Sprint(largeImportFactor, " × the smaller"))
	return table.Flush()
}

// writeBeads writes the tasks of plan as Beads would, with words of their own in each body so that
// search has much to index. One in three is closed, and one in four has a comment.
func writeBeads(path string, tasks int) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	encoder, random := json.NewEncoder(buffered), rand.New(rand.NewPCG(1, 1))
	for i, task := range plan(tasks).Tasks {
		err = cmp.Or(err, encoder.Encode(asBead(i, task, random)))
	}
	return errors.Join(err, buffered.Flush(), file.Close())
}

func asBead(i int, task core.PlanTask, random *rand.Rand) map[string]any {
	type object = map[string]any
	id, at := "bd-"+task.Key, time.Date(2026, 1, 1, 0, 0, i, 123456789, time.FixedZone("", -8*3600))
	var body strings.Builder
	for body.Len() < len(task.Body) {
		fmt.Fprintf(&body, "word%d ", int(random.ExpFloat64()*2000))
	}
	bead := object{
		"id": id, "title": task.Title, "description": body.String(), "status": "open", "priority": task.Priority,
		"issue_type": "task", "labels": []string{task.Version}, "created_at": at, "updated_at": at,
	}
	if i%3 == 0 {
		bead["status"], bead["closed_at"], bead["close_reason"] = "closed", at, "Done"
	}
	if i%4 == 0 {
		bead["comments"] = []object{{"id": i, "issue_id": id, "author": "parser", "text": "The last field can be empty.", "created_at": at}}
	}
	var links []object
	for _, need := range task.Needs {
		links = append(links, object{"issue_id": id, "depends_on_id": "bd-" + need, "type": "blocks", "created_at": at})
	}
	bead["dependencies"] = links
	return bead
}
