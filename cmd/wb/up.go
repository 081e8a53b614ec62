package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/daemon"
	"wb/internal/home"
)

// The two background processes, whose names are also those of their locks and logs.
const (
	serverProcess = "server"
	bridgeProcess = "bridge"
)

func (a *app) upCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "up",
		Short: "Start the server and the bridge in the background",
		Long: `Start the server and the bridge in the background, and wait until they answer. What is
already running is left alone. If there is no workbench yet, make one as "wb init" does.`,
		Example: `wb up
wb up --no-bridge`,
	}
	noBridge := cmd.Flags().Bool("no-bridge", false, "start only the server")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if sandboxed() {
			return core.Errorf(core.Unreachable, sandboxAdvice)
		}
		h, err := a.home()
		if core.CodeOf(err) == core.Unreachable {
			h, err = a.initHome(home.Changes{})
		}
		if err != nil {
			return err
		}
		if err := start(cmd.Context(), h, !*noBridge); err != nil {
			return err
		}
		return show(cmd, a, api.Status, core.None{}, a.out.status)
	}
	return cmd
}

func (a *app) downCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "down",
		Short:   "Stop the bridge and the server",
		Long:    "Stop the bridge, with the agents that it started, and then the server. Nothing stored is lost.",
		Example: "wb down",
		RunE: func(cmd *cobra.Command, _ []string) error {
			h, err := a.personsHome(cmd)
			if err != nil {
				return err
			}
			stopped, err := stop(cmd.Context(), h)
			if err != nil {
				return err
			}
			return a.print(map[string]any{"name": h.Name(), "stopped": stopped}, func() {
				if len(stopped) == 0 {
					a.out.line("%s was not running", h.Name())
				} else {
					a.out.line("%s stopped: %s", h.Name(), join(stopped))
				}
			})
		},
	}
}

func (a *app) restartCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "restart",
		Short: "Stop and start again, with this wb and the present config",
		Long: `Stop and start again, with this wb and the present config. A server that was running
without a bridge comes back without one.`,
		Example: "wb restart",
	}
	noBridge := cmd.Flags().Bool("no-bridge", false, "start only the server")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		h, err := a.personsHome(cmd)
		if err != nil {
			return err
		}
		stopped, err := stop(cmd.Context(), h)
		if err != nil {
			return err
		}
		if err := start(cmd.Context(), h, !*noBridge && !slices.Equal(stopped, []string{serverProcess})); err != nil {
			return err
		}
		return show(cmd, a, api.Status, core.None{}, a.out.status)
	}
	return cmd
}

func background(h *home.Home, name string) daemon.Daemon {
	command := map[string]string{serverProcess: "serve", bridgeProcess: "bridge"}[name]
	return daemon.Daemon{
		Name: name, Lock: h.LockFile(name), Log: h.LogFile(name),
		Command: []string{h.Binary(), command}, Env: append(anonymousEnv(), "WB_HOME="+h.Dir),
	}
}

func start(ctx context.Context, h *home.Home, withBridge bool) error {
	if err := startProcess(ctx, h, serverProcess); err != nil || !withBridge {
		return err
	}
	return startProcess(ctx, h, bridgeProcess)
}

// startProcess returns once the server answers or, for the bridge, has seen it connect.
func startProcess(ctx context.Context, h *home.Home, name string) error {
	done, err := takeTurn(h)
	if err != nil {
		return err
	}
	defer done()
	if !running(h, name) {
		if err := h.InstallBinary(); err != nil {
			return err
		}
	}
	owner := homeClient(h, core.OwnerTokenName)
	defer owner.Close()
	_, err = background(h, name).Start(ctx, func(ctx context.Context) error {
		status, err := client.Call(ctx, owner, api.Status, core.None{})
		online := func(b core.Bridge) bool { return b.ID == core.BridgeTokenName && b.Status == core.BridgeOnline }
		switch {
		case core.CodeOf(err) == core.Unauthenticated:
			return nil // The server is up, and the caller's own request will say what is wrong.
		case err == nil && name == bridgeProcess && !slices.ContainsFunc(status.Bridges, online):
			return errors.New("it has not connected")
		}
		return err
	})
	if exit, ok := errors.AsType[*daemon.ExitError](err); ok {
		return core.Errorf(codeOfExit(exit.Status), "the %s did not start: %s", name, strings.TrimPrefix(exit.Output, "wb: "))
	}
	return err
}

func codeOfExit(status int) core.Code {
	for _, code := range []core.Code{core.Invalid, core.NotFound, core.Conflict, core.Forbidden} {
		if exitStatuses()[code] == status {
			return code
		}
	}
	return core.Internal
}

// stop ends the bridge first, so that it can tell the server how its turns ended.
func stop(ctx context.Context, h *home.Home) (stopped []string, err error) {
	done, err := takeTurn(h)
	if err != nil {
		return nil, err
	}
	defer done()
	stopped = []string{}
	for _, name := range []string{bridgeProcess, serverProcess} {
		wasRunning, err := background(h, name).Stop(ctx)
		if err != nil {
			return stopped, err
		}
		if wasRunning {
			stopped = append(stopped, name)
		}
	}
	return stopped, nil
}

// takeTurn waits until no other wb is starting or stopping this workbench's processes.
func takeTurn(h *home.Home) (done func(), err error) {
	lock := flock.New(h.LockFile("up"))
	if err = os.MkdirAll(h.DataDir(), 0o700); err == nil {
		err = lock.Lock()
	}
	if err != nil {
		return nil, fmt.Errorf("lock the data directory: %w", err)
	}
	return func() { _ = lock.Close() }, nil
}

// become makes this process the workbench's one server or bridge.
func become(h *home.Home, name string) (release func(), err error) {
	release, err = daemon.Hold(h.LockFile(name))
	if errors.Is(err, daemon.ErrRunning) {
		pid, _, _ := daemon.Holder(h.LockFile(name))
		return nil, core.Errorf(core.Conflict, "workbench %s already has a %s (pid %d); `wb down` stops it", h.Name(), name, pid)
	}
	return release, err
}

func running(h *home.Home, name string) bool {
	_, held, _ := daemon.Holder(h.LockFile(name))
	return held
}

func warnIfRunning(h *home.Home) {
	if running(h, serverProcess) {
		warn("the server is running; a new address takes effect after `wb restart`")
	}
}
