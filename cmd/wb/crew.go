package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) crewCommand() *cobra.Command {
	return noun("crew", "Define teams of agents, and start them", append([]*cobra.Command{a.crewUp()}, a.definitionVerbs(core.DefinitionCrew)...)...)
}

func (a *app) crewUp() *cobra.Command {
	in := core.CrewUp{ID: "default"}
	cmd := &cobra.Command{
		Use:   "up [NAME]",
		Short: "Start a crew's members that are not running",
		Long: `Start a crew's members, with their roles. Those that are running are left as they are, and so
is a session that is the controller or the deputy already. The crew called default is built in.`,
		Example: `wb crew up default
wb crew up docs-team --host claude --cwd ../docs`,
		ValidArgsFunction: a.completeDefinitions(core.DefinitionCrew),
	}
	cmd.Flags().StringVar(&in.Host, "host", "", "the `HOST` of the members that name none; if absent, the first that is logged in")
	cmd.Flags().StringVar(&in.Model, "model", "", "the `MODEL` of every member, in place of its own")
	cmd.Flags().StringVar(&in.Bridge, "bridge", "", "the `BRIDGE` to use, if several have the crew")
	cwd := fileFlag(cmd, "cwd", "work in `DIR`; if absent, this one if it is allowed, or else the first that is")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if len(args) > 0 {
			in.ID = args[0]
		}
		if in.Directory = a.allowedHere(); *cwd != "" {
			if in.Directory, err = filepath.Abs(*cwd); err != nil {
				return err
			}
		}
		if err := a.rereadDefinitions(cmd.Context()); err != nil {
			return err
		}
		return show(cmd, a, api.CrewUp, in, func(crew core.Crew) {
			a.out.table(rowsOf(crew.Members, func(seat core.CrewSeat) []cell {
				s := seat.Session
				remark := onlyIf(seat.Status == "held", "has the role already, so "+seat.Member+" was not started")
				return []cell{a.out.id(s.ID), {text: s.Name}, {text: string(s.Role)}, a.out.muted(s.Host), {text: seat.Status}, {text: join([]string{remark, s.ProblemDetail})}}
			}))
		})
	}
	return cmd
}
