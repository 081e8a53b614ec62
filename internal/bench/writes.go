package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
)

const (
	writers   = 64
	writeSpan = 3 * time.Second
)

// load is what came of writing as fast as answers allow.
type load struct {
	samples
	perSecond float64
}

// underLoad keeps every writer busy for writeSpan. A write that is refused ends the run.
func underLoad(ctx context.Context, write func(writer int, task core.Task) error) (load, error) {
	tasks, times := openTasks(5000), make([]samples, writers)
	start := time.Now()
	err := together(writers, func(writer int) error {
		for n := writer; time.Since(start) < writeSpan && ctx.Err() == nil; n += writers {
			took, err := timeOf(func() error { return write(writer, tasks[n%len(tasks)]) })
			if err != nil {
				return fmt.Errorf("a write was refused: %w", err)
			}
			times[writer] = append(times[writer], took)
		}
		return context.Cause(ctx)
	})
	all := slices.Concat(times...)
	return load{all, float64(len(all)) / time.Since(start).Seconds()}, err
}

func (r *run) timeWrites(ctx context.Context) error {
	bare, err := bareInserts(ctx, r.dir)
	if err != nil {
		return err
	}
	return r.onEach(ctx, "Adding tasks over HTTP from 64 clients", func(ctx context.Context, w *workbench, c column) error {
		if len(c.table.rows) == 0 {
			c.show("bare SQLite, writes a second", bare.perSecond)
			c.show("bare SQLite, p99 ms", bare.percentile(99))
		}
		clients := make([]*client.Client, writers)
		for i := range clients {
			clients[i] = w.overTCP(executorName(1 + i%(w.sessions-1)))
			defer clients[i].Close()
		}
		tasksBefore, cpuBefore, err := w.tasksAndCPU(ctx)
		if err != nil {
			return err
		}
		served, err := underLoad(ctx, func(writer int, task core.Task) error {
			_, err := client.Call(ctx, clients[writer], api.TaskAdd, core.TaskAdd{Title: task.Title, Body: task.Body})
			return err
		})
		if err != nil {
			return err
		}
		tasks, cpu, err := w.tasksAndCPU(ctx)
		if err != nil {
			return err
		}
		if tasks-tasksBefore != len(served.samples) {
			return fmt.Errorf("%d writes were acknowledged, and there are %d new tasks", len(served.samples), tasks-tasksBefore)
		}
		c.judge("writes a second, none refused", served.perSecond, atLeast(min(bare.perSecond/2, 3000), "the less of 3000 and half of bare SQLite"))
		c.judge("p99 ms", served.percentile(99), under(100))
		c.show("the server's CPU ms for each", milliseconds(cpu-cpuBefore)/float64(len(served.samples)))
		return nil
	})
}

func (w *workbench) tasksAndCPU(ctx context.Context) (int, time.Duration, error) {
	status, err := client.Call(ctx, w.owner, api.Status, core.None{})
	if err != nil {
		return 0, 0, err
	}
	cpu, err := cpuTime(w.server)
	return status.Tasks.Total, cpu, err
}
