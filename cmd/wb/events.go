package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
)

func (a *app) eventsCommand() *cobra.Command {
	var in core.EventList
	cmd := &cobra.Command{
		Use:   "events",
		Short: "Print what has happened, oldest first",
		Long: `Print the latest events, or those after a sequence number, oldest first. With --json each
is one line. With --follow, wb goes on through a restart of the server and misses none.`,
		Example: `wb events --limit 20
wb events --task T-12
wb events --after 0 --follow --json`,
	}
	flags := cmd.Flags()
	after := flags.Int64("after", 0, "start after the event numbered `SEQ`")
	in.Limit = flags.Int("limit", 50, "print at most `N`, before following; 0 means all")
	follow := flags.BoolP("follow", "f", false, "keep printing new events")
	flags.StringVar(&in.Kind, "kind", "", "only this `KIND` (task.accepted) or noun (task)")
	flags.StringVar(&in.Session, "session", "", "only events by or about `SESSION`")
	flags.StringVar(&in.Task, "task", "", "only events about the task `ID`")
	flags.StringVar(&in.Search, "search", "", "only events that hold `WORDS`")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if in.After = given(cmd, "after", after); in.After != nil && *follow {
			in.Limit = new(0)
		}
		list, err := a.printEvents(cmd.Context(), in)
		if err != nil {
			return err
		}
		if *follow {
			return a.followEvents(cmd.Context(), in, max(list.Seq, *after))
		}
		if list.Next != "" && in.After != nil && !a.json {
			a.out.aside("There are more; go on with --after %d", list.Items[len(list.Items)-1].Seq)
		}
		return nil
	}
	return cmd
}

func (a *app) printEvents(ctx context.Context, in core.EventList) (core.List[core.Event], error) {
	list, err := call(ctx, a, api.EventList, in)
	if err != nil {
		return list, err
	}
	return list, a.writeEvents(list.Items...)
}

func (a *app) writeEvents(events ...core.Event) error {
	if !a.json {
		a.out.table(rowsOf(events, func(e core.Event) []cell {
			return []cell{a.out.muted(fmt.Sprint(e.Seq)), a.out.muted(when(e.At)), {text: e.Actor}, {text: e.Kind}, a.out.id(e.Subject), {text: e.Summary}}
		}))
		return a.out.flush()
	}
	for _, event := range events {
		if err := a.out.object(event); err != nil {
			return err
		}
	}
	return a.out.flush()
}

// followEvents prints the events after seen. Only the server knows what a filter matches, so with
// one the stream just says when to ask again.
func (a *app) followEvents(ctx context.Context, filter core.EventList, seen int64) error {
	filtered := filter.Kind != "" || filter.Session != "" || filter.Task != "" || filter.Search != ""
	filter.Limit, filter.After = new(0), &seen
	return a.follow(ctx, &core.Position{Seq: seen}, func(frame client.Frame) error {
		switch {
		case frame.Reset:
			seen = frame.Position.Seq
			warn("the database is another one now; following it after event %d", seen)
			return nil
		case frame.Event == nil || frame.Event.Seq <= seen:
			return nil
		case !filtered:
			return a.writeEvents(*frame.Event)
		}
		list, err := a.printEvents(ctx, filter)
		seen = max(seen, list.Seq)
		return err
	})
}

// follow hands over the frames after from, reconnecting whenever the server has been away.
func (a *app) follow(ctx context.Context, from *core.Position, handle func(client.Frame) error) error {
	c, err := a.client()
	if err != nil {
		return err
	}
	const shortest, longest = 100 * time.Millisecond, 5 * time.Second
	for pause := shortest; ; pause = min(2*pause, longest) {
		err := c.Events(ctx, from, func(frame client.Frame) error {
			if err := handle(frame); err != nil {
				return err
			}
			from, pause = &frame.Position, shortest
			return nil
		})
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if core.CodeOf(err) != core.Unreachable {
			return err
		}
		if pause == shortest {
			warn("the server is away; waiting for it")
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}
