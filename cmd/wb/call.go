package main

import (
	"context"
	"net/http"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/outbox"
)

// call runs one use case as the caller. One that can wait in the outbox goes through show.
func call[In, Out any](ctx context.Context, a *app, endpoint api.Endpoint[In, Out], in In) (Out, error) {
	out, _, err := callOrStore(ctx, a, endpoint, in)
	return out, err
}

func callOrStore[In, Out any](ctx context.Context, a *app, endpoint api.Endpoint[In, Out], in In) (out Out, stored *outbox.Entry, err error) {
	c, err := a.client()
	if err != nil {
		return out, nil, err
	}
	if a.server != "" {
		out, err = client.Call(client.WithKey(ctx, a.key), c, endpoint, in)
		return out, nil, err
	}
	s, err := a.sender()
	if err != nil {
		return out, nil, err
	}
	if endpoint.Method == http.MethodGet {
		out, err = client.Call(ctx, c, endpoint, in)
	} else {
		out, stored, err = outbox.Send(ctx, s, endpoint, in)
	}
	s.Outbox.RememberEpoch(c.Epoch())
	return out, stored, err
}

// show runs one use case and prints its result, with plain unless --json is given.
func show[In, Out any](cmd *cobra.Command, a *app, endpoint api.Endpoint[In, Out], in In, plain func(Out)) error {
	out, stored, err := callOrStore(cmd.Context(), a, endpoint, in)
	switch {
	case err != nil:
		return err
	case stored != nil:
		return a.print(stored, func() { a.out.stored(*stored) })
	}
	return a.print(out, func() { plain(out) })
}

// showPage is show for a list that the API gives whole.
func showPage[In, Item any](cmd *cobra.Command, a *app, endpoint api.Endpoint[In, core.List[Item]], in In, page core.Page, plain func(core.List[Item])) error {
	list, err := call(cmd.Context(), a, endpoint, in)
	if err != nil {
		return err
	}
	return printPage(a, list, page, plain)
}

func printPage[Item any](a *app, list core.List[Item], page core.Page, plain func(core.List[Item])) error {
	list, err := list.Paged(page)
	if err != nil {
		return err
	}
	return a.print(list, func() { plain(list) })
}

// showRef is the whole of a command whose one argument says which thing is meant.
func showRef[Out any](a *app, endpoint api.Endpoint[core.Ref, Out], plain func(Out)) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		return show(cmd, a, endpoint, core.Ref{ID: args[0]}, plain)
	}
}

func (a *app) print(object any, plain func()) error {
	if a.json {
		return a.out.object(object)
	}
	plain()
	return nil
}
