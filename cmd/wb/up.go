package main

import (
	"context"
	"log/slog"
	"slices"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/home"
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
		} else if err == nil {
			a.warnIfBorrowed(h)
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

// warnIfBorrowed speaks up when a repository gets h only because there is no other workbench,
// since its tasks would otherwise join another project's unnoticed.
func (a *app) warnIfBorrowed(h *home.Home) {
	if named, _ := home.Named(a.workbench); named != "" || a.json {
		return
	}
	project, err := home.ProjectAt(".")
	if err != nil || !project.Repository {
		return
	}
	if survey, err := home.Look(project); err == nil && survey.Match == nil {
		warn("this repository belongs to no workbench, so the only one, %s, is used; `wb init` gives it its own, and `%s` joins it to that one", h.Name(), h.Command("init"))
	}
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
