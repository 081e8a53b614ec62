package main

import (
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"wb/core"
)

// timeStartUp has more rounds than the other parts, since it looks for a fraction of a millisecond.
func (r *run) timeStartUp(ctx context.Context) error {
	program, err := r.build("empty")
	if err != nil {
		return err
	}
	w, err := r.newWorkbench()
	if err != nil {
		return err
	}
	empty := &subject{name: "an empty Go program", run: w.timed(program)}
	emptyOnPty := &subject{name: "an empty Go program, on a silent terminal", run: w.timedOnPty(program)}
	version := &subject{name: "wb --version", run: w.timed(r.binary, "--version")}
	versionOnPty := &subject{name: "wb --version, on a silent terminal", run: w.timedOnPty(r.binary, "--version")}
	subjects := []*subject{empty, emptyOnPty, version, versionOnPty}
	earlier := &subject{name: "the other wb --version"}
	if r.earlier != "" {
		path, err := filepath.Abs(r.earlier)
		if err != nil {
			return err
		}
		earlier.run, subjects = w.timed(path, "--version"), append(subjects, earlier)
	}
	if err := measure(ctx, 2*r.rounds, subjects...); err != nil {
		return err
	}
	t := &table{title: "Start-up"}
	c := t.column("median ms")
	c.show(empty.name, empty.median())
	c.judge(version.name, version.median(), atMost(6*empty.median(), "6 × the empty program"))
	c.show(emptyOnPty.name, emptyOnPty.median())
	c.judge(versionOnPty.name, versionOnPty.median(), atMost(6*emptyOnPty.median(), "6 × the empty program there"))
	if r.earlier != "" {
		c.show(earlier.name, earlier.median())
		c.judge("how much slower this one is", version.median()-earlier.median(), atMost(0.5, ""))
	}
	return r.print(t)
}

// taskCommand is one of the commands that an agent runs most, on one workbench.
type taskCommand struct {
	subject
	on     *workbench
	args   []string
	writes bool
}

// taskCommands has an add for each claim, so that ready tasks never run out.
func taskCommands(w *workbench) (commands []*taskCommand) {
	for _, args := range [][]string{
		{"task", "ready"}, {"task", "show", core.TaskID(w.tasks/2 + 2).String()},
		{"task", "add", "Time a write"}, {"task", "claim", "--as", executorName(1)},
	} {
		commands = append(commands, &taskCommand{
			subject: subject{name: "wb task " + args[1], run: w.timed(w.binary, args...)},
			on:      w, args: args, writes: args[1] == "add" || args[1] == "claim",
		})
	}
	return commands
}

func (r *run) timeCommands(ctx context.Context) error {
	workbenches, err := r.workbenches(ctx)
	if err != nil {
		return err
	}
	peak, err := r.build("peak")
	if err != nil {
		return err
	}
	smallest := workbenches[0]
	version := &subject{name: "wb --version", run: smallest.timed(r.binary, "--version")}
	fsync := &subject{name: "one fsync", run: smallest.timedFsync}
	subjects := []*subject{version, fsync}
	var commands []*taskCommand
	for _, w := range workbenches {
		commands = append(commands, taskCommands(w)...)
	}
	for _, command := range commands {
		subjects = append(subjects, &command.subject)
	}
	if err := measure(ctx, r.rounds, subjects...); err != nil {
		return err
	}
	t := &table{title: "Whole processes, median ms"}
	t.column(smallest.name).show(version.name, version.median())
	t.column(smallest.name).show(fsync.name, fsync.median())
	for _, command := range commands {
		c, limit := t.column(command.on.name), atMost(2*version.median(), "2 × wb --version")
		if command.writes {
			limit = atMost(2*version.median()+fsync.median(), "2 × wb --version + one fsync")
		}
		c.judge(command.name, command.median(), limit)
		first := commands[slices.IndexFunc(commands, func(other *taskCommand) bool { return other.name == command.name })]
		c.judge(command.name+", ratio to "+smallest.name, command.median()/first.median(), atMost(1.3, ""))
		memory, err := command.peakMiB(peak)
		if err != nil {
			return err
		}
		c.judge(command.name+", peak MiB", memory, under(30))
	}
	return r.print(t)
}

// peakMiB gives the most of several runs.
func (c *taskCommand) peakMiB(peak string) (most float64, err error) {
	for range 5 {
		out, err := output(c.on.command(peak, append([]string{c.on.binary}, c.args...)...))
		if err != nil {
			return 0, err
		}
		mib, err := readPeak(out)
		if err != nil {
			return 0, err
		}
		most = max(most, mib)
	}
	return most, nil
}

// readPeak gives in MiB what the program peak printed.
func readPeak(printed string) (float64, error) {
	kib, err := strconv.ParseFloat(strings.TrimSpace(printed), 64)
	return kib / 1024, err
}
