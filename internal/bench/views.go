package main

import (
	"context"
	"time"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
)

const (
	viewRounds = 9
	// windowRows is what the cockpit asks for on a terminal of 40 lines.
	windowRows = 144
)

// timeViews times the first request after each change, which pays for whatever the change undid.
func (r *run) timeViews(ctx context.Context) error {
	return r.onEach(ctx, "Views, median ms", func(ctx context.Context, w *workbench, c column) error {
		drawn := func(g core.Graph) bool { return len(g.Rows) == windowRows }
		middle := core.GraphQuery{Count: windowRows, Selected: core.TaskID((w.accepted + w.tasks) / 2).String(), Follow: true}
		history := middle
		history.All = true
		views := []*subject{
			request(ctx, w, "graph", api.Graph, middle, drawn),
			request(ctx, w, "graph of all history", api.Graph, history, drawn),
			request(ctx, w, "Overview", api.Overview, core.OverviewQuery{}, func(o core.Overview) bool { return o.Tasks.Total >= w.tasks }),
		}
		empty := w.emptyRequest(ctx)
		if err := measure(ctx, 50, empty); err != nil {
			return err
		}
		c.show(empty.name, empty.median())
		for _, view := range views {
			claimed, accepted, added, err := w.afterChanges(ctx, view.run)
			if err != nil {
				return err
			}
			c.judge(view.name+", after a claim", claimed.median(), under(50))
			c.judge(view.name+", after an acceptance", accepted.median(), under(50))
			c.show(view.name+", after a new task", added.median())
		}
		c.show("the first Overview after the server starts", milliseconds(w.firstOverview))
		return nil
	})
}

// afterChanges takes ready tasks through to acceptance, and looks at a view on the way. A new task
// with a prerequisite calls for a whole new layout.
func (w *workbench) afterChanges(ctx context.Context, view func() (time.Duration, error)) (claimed, accepted, added samples, err error) {
	executor := w.owner.As(w.ownSecret, executorName(2), "", "")
	var id string
	steps := []struct {
		times  *samples
		change func() error
	}{
		{&added, func() error {
			_, err := client.Call(ctx, w.owner, api.TaskAdd, core.TaskAdd{Title: "Lay out anew", Needs: []string{core.TaskID(w.tasks).String()}})
			return err
		}},
		{&claimed, func() error {
			task, err := client.Call(ctx, executor, api.TaskClaimNext, core.None{})
			id = task.ID.String()
			return err
		}},
		{&accepted, func() error {
			if _, err := client.Call(ctx, executor, api.TaskReport, core.TaskReport{ID: id, Summary: "Handled."}); err != nil {
				return err
			}
			_, err := client.Call(ctx, w.owner, api.TaskAccept, core.TaskAccept{ID: id, AcceptTerms: core.AcceptTerms{Evidence: "The tests pass."}})
			return err
		}},
	}
	for i := 0; err == nil && i < viewRounds*len(steps); i++ {
		step := steps[i%len(steps)]
		if err = step.change(); err == nil {
			var took time.Duration
			took, err = view()
			*step.times = append(*step.times, took)
		}
	}
	return claimed, accepted, added, err
}
