package main

import (
	"github.com/spf13/cobra"

	"wb/bridge"
	"wb/core"
	"wb/internal/api"
	"wb/internal/config"
	"wb/internal/home"
)

func (a *app) bridgeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bridge",
		Short: "Run the bridge, which drives this machine's agent programs",
		Long: `Run the bridge, which drives this machine's agent programs, until it is interrupted.
The hosts and directories that it may use are in the workbench's config.toml.`,
		Example: `wb bridge
wb bridge --background`,
	}
	inBackground := cmd.Flags().Bool("background", false, "start it in the background, and wait until it has connected")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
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
		release, err := become(h, bridgeProcess)
		if err != nil {
			return err
		}
		defer release()
		if err := h.InstallBinary(); err != nil {
			return err
		}
		ctx, stop := untilSignal(cmd.Context())
		defer stop()
		return bridge.Run(ctx, bridge.Config{
			Client: homeClient(h, core.BridgeTokenName), Home: h.Dir, Version: buildVersion(),
			Env: anonymousEnv(), Log: newLog(),
			Settings: func() (config.Bridge, error) {
				current, err := home.Open(h.Dir)
				if err != nil {
					return config.Bridge{}, err
				}
				return current.Config.Bridge, nil
			},
		})
	}
	return cmd
}
