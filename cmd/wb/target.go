package main

import (
	"strings"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) targetCommand() *cobra.Command {
	var page core.Page
	list := &cobra.Command{Use: "list", Short: "List each session with its target", Example: "wb target list"}
	list.RunE = func(cmd *cobra.Command, _ []string) error {
		return showPage(cmd, a, api.TargetList, core.None{}, page, listOf(a.out, "No sessions.", a.out.targetRow))
	}
	set := func(cmd *cobra.Command, in core.TargetSet) error {
		return show(cmd, a, api.TargetSet, in, func(t core.Target) { a.out.row(a.out.targetRow(t)...) })
	}
	cmd := noun("target", "See and change who hears of a session's tasks",
		list,
		&cobra.Command{
			Use:   "set SESSION TARGET",
			Short: "Send the notices of a session's tasks to another, or back to itself",
			Example: `wb target set nightly reviewer
wb target set nightly nightly`,
			ValidArgsFunction: a.completeSessions,
			RunE: func(cmd *cobra.Command, args []string) error {
				if strings.TrimSpace(args[1]) == "" {
					return core.Errorf(core.Invalid, "the target's name is empty; `wb target unset` leaves a session unmapped")
				}
				return set(cmd, core.TargetSet{ID: args[0], To: args[1]})
			},
		},
		&cobra.Command{
			Use:               "unset SESSION",
			Short:             "Leave a session unmapped, so that the deputy gets those notices",
			Example:           "wb target unset nightly",
			ValidArgsFunction: firstArgument(a.completeSessions),
			RunE:              func(cmd *cobra.Command, args []string) error { return set(cmd, core.TargetSet{ID: args[0]}) },
		})
	cmd.Long = `See and change execution_notification_targets: for each session, who gets the events and ETA
notices of its tasks. On a change, the notices that still matter move once, as one summary.`
	cmd.RunE = list.RunE
	wholeListFlags(&page, cmd, list)
	return cmd
}

func (p *printer) targetRow(t core.Target) []cell {
	return []cell{p.id(t.ID), p.muted(t.Status), {text: "to " + t.To}}
}
