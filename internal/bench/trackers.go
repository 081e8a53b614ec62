package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
)

const trackedTasks = 1000

// tracker is another program that lists ready work.
type tracker struct {
	name, program string
	// ready lists at most 50 ready tasks, as wb does.
	ready []string
	fill  func(w *workbench, program string, tasks []core.Task) error
}

// timeOtherTrackers gives each tracker that is installed the same open tasks as wb.
func (r *run) timeOtherTrackers(ctx context.Context) (err error) {
	w, err := r.newWorkbench()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.close()) }()
	tasks := openTasks(trackedTasks)
	if err := w.up(ctx, "--no-bridge"); err != nil {
		return err
	}
	if _, err := client.Call(ctx, w.owner, api.PlanApply, planOf(tasks)); err != nil {
		return err
	}
	subjects := []*subject{{name: "wb", run: w.timed(r.binary, "task", "ready")}}
	var absent []string
	for _, other := range []tracker{
		{"Taskwarrior", "task", []string{"ready", "limit:50"}, fillTaskwarrior},
		{"Backlog.md", "backlog", []string{"task", "list", "--ready", "--plain", "--limit", "50"}, fillBacklog},
	} {
		program, err := exec.LookPath(other.program)
		if err != nil {
			absent = append(absent, fmt.Sprintf("  %s was left out, since `%s` is not on PATH.\n", other.name, other.program))
			continue
		}
		s, err := other.prepare(w, program, tasks)
		if err != nil {
			return err
		}
		subjects = append(subjects, s)
	}
	if err := measure(ctx, 7, subjects...); err != nil {
		return err
	}
	t := &table{title: "Listing ready work among 1,000 tasks"}
	for _, s := range subjects {
		t.column("median ms").show(s.name, s.median())
		t.column("ratio to wb").show(s.name, s.median()/subjects[0].median())
	}
	err = r.print(t)
	fmt.Print(strings.Join(absent, ""))
	return err
}

func (t tracker) prepare(w *workbench, program string, tasks []core.Task) (*subject, error) {
	// The launcher that npm installs runs on Node.
	if node, err := exec.LookPath("node"); err == nil && t.program == "backlog" {
		dir := filepath.Join(w.dir, "path0")
		if err := errors.Join(os.Mkdir(dir, 0o700), os.Symlink(node, filepath.Join(dir, "node"))); err != nil {
			return nil, err
		}
	}
	if err := t.fill(w, program, tasks); err != nil {
		return nil, err
	}
	version, err := output(w.command(program, "--version"))
	if err != nil {
		return nil, err
	}
	listed, err := output(w.command(program, t.ready...))
	if err == nil && !strings.Contains(listed, "Handle case") {
		err = fmt.Errorf("%s lists no ready task: %.200s", t.name, listed)
	}
	return &subject{name: t.name + " " + strings.TrimSpace(version), run: w.timed(program, t.ready...)}, err
}

func fillTaskwarrior(w *workbench, program string, tasks []core.Task) error {
	uuid := func(id core.TaskID) string { return fmt.Sprintf("%08d-0000-4000-8000-000000000000", int(id)) }
	rows := make([]map[string]any, len(tasks))
	for i, t := range tasks {
		rows[i] = map[string]any{"uuid": uuid(t.ID), "description": t.Title, "project": t.Version, "status": "pending", "entry": "20260101T000000Z"}
		if len(t.Needs) > 0 {
			rows[i]["depends"] = namesOf(t.Needs, uuid)
		}
	}
	input, err := json.Marshal(rows)
	if err = cmp.Or(err, os.WriteFile(filepath.Join(w.dir, ".taskrc"), []byte("data.location="+w.dir+"\nverbose=nothing\n"), 0o600)); err != nil {
		return err
	}
	cmd := w.command(program, "import", "-")
	cmd.Stdin = bytes.NewReader(input)
	_, err = output(cmd)
	return err
}

func fillBacklog(w *workbench, program string, tasks []core.Task) error {
	const page = "---\nid: %s\ntitle: %s\nstatus: To Do\nassignee: []\ncreated_date: '2026-01-01 00:00'\nlabels: []\ndependencies: [%s]\n---\n\n" +
		"## Description\n\n<!-- SECTION:DESCRIPTION:BEGIN -->\n%s\n<!-- SECTION:DESCRIPTION:END -->\n"
	name := func(id core.TaskID) string { return fmt.Sprint("TASK-", int(id)) }
	_, err := output(w.command(program, "init", "bench", "--defaults", "--no-git", "--integration-mode", "none"))
	for i := 0; err == nil && i < len(tasks); i++ {
		t := tasks[i]
		path := filepath.Join(w.dir, "backlog", "tasks", strings.ToLower(name(t.ID))+" - Case.md")
		err = os.WriteFile(path, fmt.Appendf(nil, page, name(t.ID), t.Title, strings.Join(namesOf(t.Needs, name), ", "), t.Body), 0o600)
	}
	return err
}
