package main

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"wb/internal/daemon"
)

const comingToRest, idleSpan = 7 * time.Second, 20 * time.Second

// idler is the server, the bridge and the cockpit of a workbench.
type idler struct {
	*workbench
	processes []*process.Process
	before    time.Duration
}

// measureIdle watches all workbenches at once, each with its cockpit on the graph of all history.
func (r *run) measureIdle(ctx context.Context) error {
	workbenches, err := r.workbenches(ctx)
	if err != nil {
		return err
	}
	idlers := make([]idler, len(workbenches))
	for i, w := range workbenches {
		t, _, err := w.openCockpit(ctx)
		if err != nil {
			return err
		}
		defer t.close()
		if err := (scene{way: []string{"2", "h"}, shows: "Handle case"}).enter(ctx, t); err != nil {
			return err
		}
		bridge, held, err := daemon.Holder(w.home.LockFile("bridge"))
		if err != nil || !held {
			return cmp.Or(err, fmt.Errorf("%s has no bridge", w.name))
		}
		idlers[i] = idler{workbench: w, processes: []*process.Process{w.server, {Pid: int32(bridge)}, {Pid: int32(t.cmd.Process.Pid)}}}
	}
	if err := pause(ctx, comingToRest); err != nil {
		return err
	}
	for i := range idlers {
		if idlers[i].before, err = idlers[i].cpuTime(); err != nil {
			return err
		}
	}
	if err := pause(ctx, idleSpan); err != nil {
		return err
	}
	t := &table{title: "Idle for " + idleSpan.String()}
	for _, i := range idlers {
		if err := i.report(t.column(i.name)); err != nil {
			return err
		}
	}
	return r.print(t)
}

func (i idler) cpuTime() (sum time.Duration, err error) {
	for _, p := range i.processes {
		used, err := cpuTime(p)
		if err != nil {
			return 0, err
		}
		sum += used
	}
	return sum, nil
}

func (i idler) report(c column) error {
	after, err := i.cpuTime()
	if err != nil {
		return err
	}
	c.judge("server, bridge and TUI, % of a core", 100*(after-i.before).Seconds()/idleSpan.Seconds(), under(0.5))
	for n, name := range []string{"server", "bridge", "TUI"} {
		memory, err := i.processes[n].MemoryInfo()
		if err != nil {
			return err
		}
		c.judge(name+", resident MiB", float64(memory.RSS)/(1<<20), map[string]target{"server": under(100)}[name])
	}
	return nil
}
