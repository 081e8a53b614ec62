package main

import (
	"context"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
)

// call runs one use case as the caller.
func call[In, Out any](ctx context.Context, a *app, endpoint api.Endpoint[In, Out], in In) (out Out, err error) {
	c, err := a.client()
	if err != nil {
		return out, err
	}
	return client.Call(client.WithKey(ctx, a.key), c, endpoint, in)
}

// show runs one use case and prints its result, with plain unless --json is given.
func show[In, Out any](cmd *cobra.Command, a *app, endpoint api.Endpoint[In, Out], in In, plain func(Out)) error {
	out, err := call(cmd.Context(), a, endpoint, in)
	if err != nil {
		return err
	}
	return a.print(out, func() { plain(out) })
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
