package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"wb/bridge"
	"wb/core"
	"wb/internal/api"
	"wb/internal/config"
	"wb/internal/daemon"
	"wb/internal/home"
)

func (a *app) bridgeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bridge",
		Short: "Run the bridge, which drives this machine's agent programs",
		Long: `Run the bridge, which drives this machine's agent programs, until it is interrupted.
The hosts and directories that it may use are in the workbench's config.toml, which
it reads again at each use.

Its worker carries out orders, and its mirror copies attached conversations. Each can run in a
process of its own. A bridge that finds a mirror running leaves the mirroring to it.`,
		Example: `wb bridge
wb bridge --background
wb bridge --only mirror`,
	}
	inBackground := cmd.Flags().Bool("background", false, "start it in the background, and wait until it has connected")
	only := cmd.Flags().String("only", "", "run one `HALF`, in the foreground: worker or mirror")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		half := bridge.Half(*only)
		if half != "" && (*inBackground || half != bridge.Worker && half != bridge.Mirror) {
			return core.Errorf(core.Invalid, "--only takes worker or mirror, and cannot go with --background")
		}
		h, err := a.personsHome(cmd)
		if err != nil {
			return err
		}
		if *inBackground {
			if _, err := call(cmd.Context(), a, api.Status, core.None{}); err != nil {
				return err
			}
			if err := startProcess(cmd.Context(), h, bridgeProcess); err != nil {
				return err
			}
			return show(cmd, a, api.Status, core.None{}, a.out.status)
		}
		return runBridge(cmd.Context(), h, half)
	}
	return cmd
}

func runBridge(ctx context.Context, h *home.Home, only bridge.Half) error {
	if only != bridge.Mirror {
		release, err := become(h, bridgeProcess)
		if err != nil {
			return err
		}
		defer release()
		if err := h.InstallBinary(); err != nil {
			return err
		}
	}
	if only != bridge.Worker {
		release, err := daemon.Hold(h.LockFile(string(bridge.Mirror)))
		switch {
		case err == nil:
			defer release()
		case !errors.Is(err, daemon.ErrRunning):
			return err
		case only == bridge.Mirror:
			return core.Errorf(core.Conflict, "workbench %s already has a mirror; to run the halves apart, start the other with `wb bridge --only worker`", h.Name())
		default:
			only = bridge.Worker
		}
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	return bridge.Run(ctx, bridge.Config{
		Client: homeClient(h, core.BridgeTokenName), Home: h.Dir, DataDir: h.DataDir(), Version: buildVersion(), Env: anonymousEnv(), Log: newLog(), Only: only,
		Settings: func() (config.Bridge, error) {
			current, err := home.Open(h.Dir)
			if err != nil {
				return config.Bridge{}, err
			}
			return current.Config.Bridge, nil
		},
	})
}
