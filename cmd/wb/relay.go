package main

import (
	"strings"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

const citeUsage = "the `ID` of the message in which the person said it; their latest to you if absent"

func (a *app) decisionRelay() *cobra.Command {
	var in core.RelayAdd
	cmd := &cobra.Command{
		Use:   "relay ID [TEXT]",
		Short: "Pass on the answer that the person gave in your conversation",
		Long:  "Pass on the answer that the person gave in your conversation. It decides nothing: they see it, with their own words, and confirm it.",
		Example: `wb decision relay D-3 --option 2
wb decision relay D-5 --refuse "Not before the release" --message M-40`,
		ValidArgsFunction: a.completeDecisions(core.DecisionOpen),
	}
	respond := a.responseFlags(cmd)
	approve := cmd.Flags().Bool("approve", false, "they allow what the approval asks for")
	refuse := cmd.Flags().Bool("refuse", false, "they refuse it")
	cmd.Flags().StringVar(&in.Message, "message", "", citeUsage)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		in.ID = args[0]
		if in.Response, err = respond(args[1:]); err != nil {
			return err
		}
		switch {
		case *approve && *refuse:
			return core.Errorf(core.Invalid, "give --approve or --refuse, not both")
		case *approve:
			in.Verdict = core.VerdictApprove
		case *refuse:
			in.Verdict = core.VerdictRefuse
		}
		return show(cmd, a, api.RelayAdd, in, a.out.relayed)
	}
	return cmd
}

func (a *app) taskRelay() *cobra.Command {
	var in core.RelayAdd
	cmd := &cobra.Command{
		Use:               "relay ID",
		Short:             "Pass on that the person accepted a task in your conversation",
		Long:              "Pass on that the person accepted a task in your conversation. It stays done until they confirm it.",
		Example:           "wb task relay T-12",
		ValidArgsFunction: a.completeTasks(core.TaskDone),
		RunE: func(cmd *cobra.Command, args []string) error {
			in.ID = asTaskID(args[0])
			return show(cmd, a, api.RelayAdd, in, a.out.relayed)
		},
	}
	cmd.Flags().StringVar(&in.Message, "message", "", citeUsage)
	return cmd
}

func (a *app) decisionConfirm() *cobra.Command {
	return &cobra.Command{
		Use:   "confirm ID",
		Short: "Make a relayed answer your own",
		Long:  "Make a relayed answer your own. Given the relay's notice in place of the decision, it cannot confirm a newer relay that you have not seen.",
		Example: `wb decision confirm D-3
wb decision confirm N-17`,
		ValidArgsFunction: a.completeDecisions(core.DecisionOpen),
		RunE:              showRef(a, api.RelayConfirm, a.out.confirmed),
	}
}

func (a *app) taskConfirm() *cobra.Command {
	return &cobra.Command{
		Use:               "confirm ID",
		Short:             "Make a relayed acceptance your own",
		Example:           "wb task confirm T-12",
		ValidArgsFunction: a.completeTasks(core.TaskDone),
		RunE: func(cmd *cobra.Command, args []string) error {
			return show(cmd, a, api.RelayConfirm, core.Ref{ID: asTaskID(args[0])}, a.out.confirmed)
		},
	}
}

// asTaskID spells out a bare number, which a relay would take for a decision's.
func asTaskID(id string) string {
	if id = strings.TrimSpace(id); id == "" || strings.Contains(id, "-") {
		return id
	}
	return "T-" + strings.TrimLeft(id, "Tt#")
}

func (p *printer) relayed(n core.Notice) {
	p.row(p.id(n.ID), cell{text: n.Subject}, cell{text: remarked(clip(n.Text, 200), "not decided until the person confirms it")})
}

func (p *printer) confirmed(n core.Notice) {
	p.row(p.id(n.Subject), cell{"confirmed", p.theme.Good}, cell{text: clip(n.Text, 200)})
}

func (p *printer) relay(r *core.Relay) {
	if r != nil {
		p.field("relayed by "+r.By+", for the person to confirm as "+r.Notice.String(), r.Says)
		p.field("the person wrote in "+r.Message.String(), r.Quote)
	}
}
