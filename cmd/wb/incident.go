package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) incidentCommand() *cobra.Command {
	return noun("incident", "Report a fault, and its end", a.incidentRaise(), a.incidentRecover(), a.incidentList())
}

func (a *app) incidentRaise() *cobra.Command {
	var in core.IncidentRaise
	cmd := &cobra.Command{
		Use:   "raise NAME",
		Short: "Report a fault",
		Long: `Report a fault. Raising it again while it is open only counts. Its level rises with time: the log,
the deputy, the controller, the person.`,
		Example: `wb incident raise nightly-build --detail "The linker ran out of memory"
wb incident raise results-disk --level person`,
		RunE: func(cmd *cobra.Command, args []string) error {
			in.Name = args[0]
			return show(cmd, a, api.IncidentRaise, in, a.out.incident)
		},
	}
	a.textFlag(cmd, &in.Detail, "detail", "what is wrong")
	cmd.Flags().StringVar(&in.Level, "level", "", "the `LEVEL` to start at: log (the default), deputy, controller or person")
	_ = cmd.RegisterFlagCompletionFunc("level", completeWords("log", "deputy", "controller", "person"))
	return cmd
}

func (a *app) incidentRecover() *cobra.Command {
	var in core.IncidentRecover
	cmd := &cobra.Command{
		Use:     "recover NAME",
		Short:   "Report that a fault is over",
		Long:    "Report that a fault is over. Only those who heard of it are told.",
		Example: "wb incident recover nightly-build",
		ValidArgsFunction: firstArgument(func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			return live(cmd, a, api.IncidentList, core.IncidentList{}, typed, func(i core.Incident) (string, string) { return i.Name, i.Detail })
		}),
		RunE: func(cmd *cobra.Command, args []string) error {
			in.Name = args[0]
			return show(cmd, a, api.IncidentRecover, in, a.out.incident)
		},
	}
	a.textFlag(cmd, &in.Detail, "detail", "what ended it")
	return cmd
}

func (a *app) incidentList() *cobra.Command {
	var in core.IncidentList
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List incidents, the open ones by default",
		Example: "wb incident list --all",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return show(cmd, a, api.IncidentList, in, listOf(a.out, "No incidents match; --all includes recovered ones.", a.out.incidentRow))
		},
	}
	cmd.Flags().BoolVar(&in.All, "all", false, "include recovered incidents")
	pageFlags(cmd, &in.Page)
	return cmd
}

func (p *printer) incident(i core.Incident) { p.row(p.incidentRow(i)...) }

func (p *printer) incidentRow(i core.Incident) []cell {
	status, next := cell{string(i.Status), p.theme.Warn}, labelled("rises", when(i.RisesAt))
	if i.Recovery != nil {
		status, next = cell{string(i.Status), p.theme.Good}, "recovered "+when(i.Recovery.At)
	}
	remarks := join([]string{onlyIf(i.Count > 1, fmt.Sprint("raised ", i.Count, " times")), "since " + when(i.Raised.At), next})
	return []cell{p.id(i.ID), status, {text: i.Name}, p.muted(fmt.Sprint("level ", i.Level)), {text: remarked(clip(i.Detail, 200), remarks)}}
}
