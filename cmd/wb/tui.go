package main

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
	"wb/internal/home"
	"wb/tui"
)

func (a *app) tuiCommand() *cobra.Command {
	var ascii bool
	cmd := &cobra.Command{
		Use:   "tui",
		Short: "Open the cockpit; set up and start what is missing",
		Long:  `Open the cockpit, after setting up and starting what is missing. The server and the bridge go on when you quit; "wb down" stops them.`,
		Example: `wb tui
wb tui -w papers --ascii`,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.openCockpit(cmd.Context(), ascii) },
	}
	asciiFlag(cmd, &ascii)
	return cmd
}

// cockpitGCPercent spends some memory on keys. The cockpit's heap is so small that Go would
// otherwise collect it every few frames, and a frame that meets a collection is late.
const cockpitGCPercent = 400

func (a *app) openCockpit(ctx context.Context, ascii bool) (err error) {
	if err := a.agent.refuse("the cockpit"); err != nil {
		return fmt.Errorf("%w. An agent starts with `wb brief`", err)
	}
	if !a.interactive() {
		return core.Errorf(core.Invalid, "the cockpit needs a terminal; without one use `wb up`, `wb status` and the others in `wb --help`")
	}
	config := tui.Config{ASCII: ascii}
	if a.server == "" {
		if err := a.prepareCockpit(ctx, &config); err != nil {
			return err
		}
	}
	// A wrong token or name is better said here than on a screen that can show nothing.
	if _, err := call(ctx, a, api.Status, core.None{}); err != nil {
		return err
	}
	config.Client = a.connection
	debug.SetGCPercent(cockpitGCPercent)
	ctx, stop := untilSignal(ctx)
	defer stop()
	return tui.Run(ctx, config)
}

func (a *app) prepareCockpit(ctx context.Context, config *tui.Config) error {
	project, err := home.ProjectAt(".")
	if err != nil {
		return err
	}
	dir, adopted, err := a.placeProject(project, func(survey home.Survey) (*home.Home, error) { return a.askWorkbench(project, survey) })
	if err != nil {
		return err
	}
	if a.found, err = home.Init(dir, home.Changes{Projects: adopted}); err != nil {
		return err
	}
	h := a.found
	if !linked(h) {
		if h, err = a.offerLocalDisk(h); err != nil {
			return err
		}
		a.found = h
	}
	if err := a.start(ctx, h, false); err != nil {
		return err
	}
	config.Language, config.ASCII = h.Config.Language, config.ASCII || h.Config.ASCII
	if node := h.Elsewhere(); node != "" {
		warn("workbench %s runs on %s; following it over ssh", h.Name(), node)
		return nil
	}
	if !running(h, bridgeProcess) && !h.Connected() && !slices.ContainsFunc(findHosts(ctx, h), func(host core.Host) bool { return installed(h, host) }) {
		if status, err := call(ctx, a, api.Status, core.None{}); err != nil || hasAgents(status.Bridges) {
			return err
		}
		warn("no agent program is installed here, so no bridge was started. Where your agents are, run:\n  %s\n  wb bridge", connectLine(h))
		if config.Setup = firstRun(ctx, h, project); config.Setup != nil {
			config.Setup.Connect = connectLine(h)
		}
		return nil
	}
	// The cockpit works without a bridge, and shows that it is offline.
	if err := startProcess(ctx, h, bridgeProcess); err != nil {
		warn("%v", err)
	}
	config.Setup = firstRun(ctx, h, project)
	return nil
}
