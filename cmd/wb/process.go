package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gofrs/flock"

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

func background(h *home.Home, name string) daemon.Daemon {
	command := map[string]string{serverProcess: "serve", bridgeProcess: "bridge", linkProcess: "link"}[name]
	return daemon.Daemon{
		Name: name, Lock: h.LockFile(name), Log: h.LogFile(name),
		Command: []string{h.Binary(), command}, Env: append(anonymousEnv(), "WB_HOME="+h.Dir),
	}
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
