package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/spf13/cobra"

	"wb/bridge"
	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/daemon"
	"wb/internal/home"
)

// The background processes, whose names are also those of their locks and logs.
const (
	serverProcess = "server"
	bridgeProcess = "bridge"
	linkProcess   = "link"
)

func (a *app) upCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "up",
		Short: "Start the server and the bridge in the background",
		Long: `Start the server and the bridge in the background, and wait until they answer. What is
already running is left alone. If there is no workbench yet, make one as "wb init" does.

After "wb connect", bring up the link in place of a server.`,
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
		if err := a.start(cmd.Context(), h, !*noBridge); err != nil {
			return err
		}
		return a.showStatus(cmd.Context())
	}
	return cmd
}

func (a *app) downCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "down",
		Short:   "Stop the bridge and the server",
		Long:    "Stop the bridge, with the agents that it started, and then the server. Nothing stored is lost.\nAfter \"wb connect\", close the link and its login, and leave the far server running.",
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
			if linked(h) {
				logOut(cmd.Context(), h, remoteOf(h))
			}
			if node := h.Elsewhere(); node != "" {
				return core.Errorf(core.Conflict, "workbench %s runs on %s, and was not stopped; run `wb down` there", h.Name(), node)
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
		if node := h.Elsewhere(); node != "" {
			return core.Errorf(core.Conflict, "workbench %s runs on %s; run `wb restart` there", h.Name(), node)
		}
		stopped, err := stop(cmd.Context(), h)
		if err != nil {
			return err
		}
		if err := a.start(cmd.Context(), h, !*noBridge && (len(stopped) == 0 || slices.Contains(stopped, bridgeProcess))); err != nil {
			return err
		}
		return a.showStatus(cmd.Context())
	}
	return cmd
}

func background(h *home.Home, name string) daemon.Daemon {
	command := map[string]string{serverProcess: "serve", bridgeProcess: "bridge", linkProcess: "link"}[name]
	return daemon.Daemon{
		Name: name, Lock: h.LockFile(name), Log: h.LogFile(name),
		Command: []string{h.Binary(), command}, Env: append(anonymousEnv(), "WB_HOME="+h.Dir),
	}
}

func (a *app) start(ctx context.Context, h *home.Home, withBridge bool) (err error) {
	if linked(h) {
		err = a.reach(ctx, h)
	} else if err = a.offerRestore(ctx, h); err == nil {
		err = startProcess(ctx, h, serverProcess)
	}
	if err != nil {
		return err
	}
	// The server or link is at this too. Joining in means that the next command sees what was stored.
	drainOutbox(ctx, h, slog.New(slog.DiscardHandler))
	if !withBridge || h.Elsewhere() != "" {
		return nil
	}
	return startProcess(ctx, h, bridgeProcess)
}

// startProcess returns once the server answers or, for the bridge, has seen it connect.
func startProcess(ctx context.Context, h *home.Home, name string) error {
	if err := mayRun(h, name); err != nil {
		return err
	}
	done, err := takeTurn(h, "up")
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
		online := func(b core.Bridge) bool { return b.ID == h.BridgeName() && b.Status == core.BridgeOnline }
		switch {
		case core.CodeOf(err) == core.Unauthenticated:
			return nil // The server is up, and the caller's own request will say what is wrong.
		case err == nil && name == bridgeProcess && !slices.ContainsFunc(status.Bridges, online):
			return errors.New("it has not connected")
		}
		return err
	})
	return startFailure(name, err)
}

func startFailure(name string, err error) error {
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
	done, err := takeTurn(h, "up")
	if err != nil {
		return nil, err
	}
	defer done()
	stopped = []string{}
	if !linked(h) {
		if err := h.MarkStopped(true); err != nil {
			warn("a workstation's link may start the server again: %v", err)
		}
	}
	for _, name := range []string{bridgeProcess, string(bridge.Mirror), linkProcess, serverProcess} {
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
func takeTurn(h *home.Home, turn string) (done func(), err error) {
	lock := flock.New(h.LockFile(turn))
	if err = h.MakeDataDir(); err == nil {
		err = lock.Lock()
	}
	if err != nil {
		return nil, fmt.Errorf("lock the data directory: %w", err)
	}
	return func() { _ = lock.Close() }, nil
}

// mayRun keeps a workbench to one database, on a disk that is safe for it, and a home to one bridge.
func mayRun(h *home.Home, name string) error {
	switch node := h.Elsewhere(); {
	case name == linkProcess:
		return nil
	case node != "":
		return core.Errorf(core.Conflict, "workbench %s runs on %s, so no %s starts here; use wb there or, if %[2]s is gone for good, `wb restore --here`", h.Name(), node, name)
	case name != serverProcess:
		return nil
	case h.Connected():
		return core.Errorf(core.Conflict, "this workstation is connected to %s, so no server starts here; run this there", h.Config.Remote.URL)
	}
	if err := h.CheckDisk(); err != nil {
		return err
	}
	return checkNotVanished(h)
}

// become makes this process the workbench's one server, bridge or link.
func become(h *home.Home, name string) (release func(), err error) {
	if err := mayRun(h, name); err != nil {
		return nil, err
	}
	return hold(h, name)
}

func hold(h *home.Home, name string) (release func(), err error) {
	if err := h.MakeDataDir(); err != nil {
		return nil, err
	}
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
