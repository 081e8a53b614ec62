package main

import (
	"strings"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) pauseCommand() *cobra.Command {
	return a.pausing(api.Pause, &cobra.Command{
		Use:   "pause [SESSION]",
		Short: "Hold automatic turns, of all sessions or of one",
		Long:  "Hold automatic turns, of all sessions or of one. Notices wait, and none is lost. A running turn goes on; `wb session stop` ends it.",
		Example: `wb pause
wb pause parser`,
	})
}

func (a *app) resumeCommand() *cobra.Command {
	return a.pausing(api.Resume, &cobra.Command{
		Use:   "resume [SESSION]",
		Short: "Let automatic turns go on",
		Example: `wb resume
wb resume parser`,
	})
}

func (a *app) pausing(endpoint api.Endpoint[core.PauseScope, core.Pauses], cmd *cobra.Command) *cobra.Command {
	cmd.ValidArgsFunction = firstArgument(a.completeSessions)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var scope core.PauseScope
		if len(args) > 0 {
			if scope.Session = strings.TrimSpace(args[0]); scope.Session == "" {
				return core.Errorf(core.Invalid, "the session's name is empty; leave it out to %s all", cmd.Name())
			}
		}
		return show(cmd, a, endpoint, scope, func(paused core.Pauses) {
			switch {
			case paused.All:
				a.out.line("All automatic turns are held until `wb resume`.")
			case len(paused.Sessions) > 0:
				a.out.line("Automatic turns are held for %s.", join(paused.Sessions))
			default:
				a.out.line("No automatic turns are held.")
			}
		})
	}
	return cmd
}
