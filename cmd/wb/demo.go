package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/demo"
	"wb/internal/home"
	"wb/store"
	"wb/tui"
)

func (a *app) demoCommand() *cobra.Command {
	var ascii bool
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Open a throwaway workbench with a sample project",
		Long: `Open a throwaway workbench with a sample project. It starts no agent, touches no other
workbench, and is deleted when you quit.`,
		Example: `wb demo
wb demo --serve`,
	}
	asciiFlag(cmd, &ascii)
	serve := cmd.Flags().Bool("serve", false, "open no cockpit: print the home for WB_HOME, and serve until interrupted")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := a.agent.refuse("`wb demo`"); err != nil {
			return err
		}
		if !*serve && !a.interactive() {
			return core.Errorf(core.Invalid, "the demo needs a terminal; without one use `wb demo --serve`")
		}
		ctx, stop := untilSignal(cmd.Context())
		defer stop()
		return withDemo(ctx, func(ctx context.Context, h *home.Home) error {
			if !*serve {
				return tui.Run(ctx, tui.Config{Client: homeClient(h, core.OwnerTokenName), ASCII: ascii})
			}
			if err := errors.Join(a.print(map[string]string{"home": h.Dir}, func() { a.out.line("%s", h.Dir) }), a.out.flush()); err != nil {
				return err
			}
			<-ctx.Done()
			return nil
		})
	}
	return cmd
}

// withDemo serves the sample project in this process for as long as use runs.
func withDemo(ctx context.Context, use func(context.Context, *home.Home) error) (err error) {
	dir, err := os.MkdirTemp("", "wb-demo")
	if err != nil {
		return fmt.Errorf("make the demo's directory: %w", err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	h, err := home.Init(filepath.Join(dir, "demo"), home.Changes{Port: new(0)})
	if err != nil {
		return err
	}
	release, err := become(h, serverProcess)
	if err != nil {
		return err
	}
	defer release()
	if err := seedDemo(ctx, h); err != nil {
		return fmt.Errorf("make the sample project: %w", err)
	}

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	listening, ended := make(chan struct{}), make(chan error, 1)
	go func() {
		defer stop()
		ended <- server{home: h, log: slog.New(slog.DiscardHandler), sample: true, listening: func() { close(listening) }}.run(ctx)
	}()
	select {
	case err := <-ended:
		return err
	case <-listening:
	}
	err = use(ctx, h)
	stop()
	return errors.Join(err, <-ended)
}

func seedDemo(ctx context.Context, h *home.Home) error {
	storage, err := store.Open(ctx, h.Database())
	if err != nil {
		return err
	}
	return errors.Join(demo.Seed(ctx, storage, time.Now()), storage.Close())
}
