package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
)

const smallImport, largeImport = 10_000, 100_000

// intake is one command that fills an empty workbench from a file.
type intake struct {
	verb, file string
	tasks      int
	wall, cpu  samples
}

func (r *run) timeImports(ctx context.Context) error {
	small := &intake{verb: "import", tasks: smallImport, file: filepath.Join(r.dir, "small.jsonl")}
	large := &intake{verb: "import", tasks: largeImport, file: filepath.Join(r.dir, "large.jsonl")}
	plan := &intake{verb: "apply", tasks: smallImport, file: filepath.Join(r.dir, "plan.json")}
	tasks := openTasks(largeImport)
	planned, err := json.Marshal(planOf(tasks[:plan.tasks]))
	if err = cmp.Or(err, os.WriteFile(plan.file, planned, 0o600), writeBeads(small.file, tasks[:small.tasks]), writeBeads(large.file, tasks)); err != nil {
		return err
	}
	intakes := []*intake{small, large, plan}
	for round := range r.imports {
		for _, in := range intakes {
			if in != small && round%3 != 0 {
				continue
			}
			if err := in.once(ctx, r); err != nil {
				return err
			}
		}
	}
	t := &table{title: "Filling an empty workbench"}
	for i, limit := range []target{under(3000), atMost(12*small.wall.median(), "12 × the smaller"), {}} {
		t.column("median ms").judge(fmt.Sprintf("wb %s, %d tasks", intakes[i].verb, intakes[i].tasks), intakes[i].wall.median(), limit)
		t.column("median ms").show(fmt.Sprintf("wb %s, %d tasks, CPU time", intakes[i].verb, intakes[i].tasks), intakes[i].cpu.median())
	}
	return r.print(t)
}

func (in *intake) once(ctx context.Context, r *run) (err error) {
	w, err := r.newWorkbench()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.close()) }()
	if err := w.up(ctx, "--no-bridge"); err != nil {
		return err
	}
	cmd := w.command(w.binary, in.verb, in.file)
	cmd.Stderr = os.Stderr
	wall, err := timeOf(cmd.Run)
	if err != nil {
		return fmt.Errorf("wb %s: %w", in.verb, err)
	}
	status, err := client.Call(ctx, w.owner, api.Status, core.None{})
	if err != nil || status.Tasks.Total != in.tasks || status.Tasks.Ready == 0 {
		return cmp.Or(err, fmt.Errorf("the workbench should hold %d tasks, some of them ready; it has %+v", in.tasks, status.Tasks))
	}
	server, err := cpuTime(w.server)
	in.wall, in.cpu = append(in.wall, wall), append(in.cpu, server+cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
	return err
}

// writeBeads writes tasks as Beads would. One in three is closed, and one in four has a comment.
func writeBeads(path string, tasks []core.Task) (err error) {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	for _, task := range tasks {
		err = cmp.Or(err, encoder.Encode(asBead(task)))
	}
	return cmp.Or(err, os.WriteFile(path, lines.Bytes(), 0o600))
}

func asBead(task core.Task) map[string]any {
	type object = map[string]any
	id, at := "bd-"+keyOf(task.ID), time.Date(2026, 1, 1, 0, 0, int(task.ID), 123456789, time.FixedZone("", -8*3600))
	bead := object{
		"id": id, "title": task.Title, "description": task.Body, "status": "open", "priority": task.Priority,
		"issue_type": "task", "labels": []string{task.Version}, "created_at": at, "updated_at": at,
	}
	if task.ID%3 == 0 {
		bead["status"], bead["closed_at"], bead["close_reason"] = "closed", at, "Done"
	}
	if task.ID%4 == 0 {
		bead["comments"] = []object{{"id": int(task.ID), "issue_id": id, "author": "parser", "text": "The last field can be empty.", "created_at": at}}
	}
	var links []object
	for _, need := range task.Needs {
		links = append(links, object{"issue_id": id, "depends_on_id": "bd-" + keyOf(need), "type": "blocks", "created_at": at})
	}
	bead["dependencies"] = links
	return bead
}
