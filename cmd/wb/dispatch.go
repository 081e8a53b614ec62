package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) dispatchCommand() *cobra.Command {
	var in core.DispatchAdd
	cmd := &cobra.Command{
		Use:   "dispatch AGENT [TEXT]",
		Short: "Hand work to an agent; its answer comes back as a notice",
		Long: `Hand work to a session, or to a defined agent or a host, which is started if need be. The receipt
comes at once, and the answer or the failure later, as a notice: end your turn and wait for it.
It is for the controller, the deputy and the person.`,
		Example: `wb dispatch reviewer "Review the change to parser.go" --expect "defects, with their lines"
wb dispatch executor-1 --file request.md --spec
wb dispatch show X-3`,
		ValidArgsFunction: firstArgument(a.completeSessions),
	}
	readText := a.textArgument(cmd)
	cmd.Flags().StringVar(&in.Objective, "objective", "", "the aim, in one line of `TEXT`")
	cmd.Flags().StringVar(&in.Expect, "expect", "", "what the answer should hold, in one line of `TEXT`")
	cmd.Flags().BoolVar(&in.NeedsSpec, "spec", false, "require a spec, and ask once more if none comes")
	rounds := cmd.Flags().Int("rounds", 16, "let at most `N` dispatches (1 to 32) follow one from another for this request")
	cwd := fileFlag(cmd, "cwd", "the `DIR` that the work is in; if absent, yours")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if in.Text, err = readText(args[1:]); err != nil {
			return err
		}
		in.Agent, in.Rounds = args[0], given(cmd, "rounds", rounds)
		if in.Directory, err = a.workDirectory(*cwd); err != nil {
			return err
		}
		return show(cmd, a, api.DispatchAdd, in, func(d core.Dispatch) {
			a.out.dispatch(d)
			if d.Status == core.DispatchRunning {
				a.out.aside("Its result will come to you as a notice.")
			}
		})
	}
	cmd.AddCommand(a.dispatchList(), &cobra.Command{
		Use: "show ID", Short: "Show a dispatch, with its whole result", Example: "wb dispatch show X-3",
		RunE: showRef(a, api.DispatchShow, a.out.dispatchDetail),
	}, &cobra.Command{
		Use: "cancel ID", Short: "Withdraw a dispatch, or stop its turn", Example: "wb dispatch cancel X-3",
		RunE: showRef(a, api.DispatchCancel, func(d core.Dispatch) {
			if a.out.dispatch(d); d.Status == core.DispatchRunning {
				a.out.aside("The bridge has been asked to stop its turn.")
			}
		}),
	})
	return cmd
}

func (a *app) dispatchList() *cobra.Command {
	var in core.DispatchList
	cmd := &cobra.Command{
		Use: "list", Short: "List dispatches, those that have not ended by default",
		Example: "wb dispatch list\nwb dispatch list --all --session reviewer",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return show(cmd, a, api.DispatchList, in, listOf(a.out, "No dispatches match."+onlyIf(!in.All && in.Status == nil, " --all includes those that have ended."), a.out.dispatchRow))
		},
	}
	cmd.Flags().StringVar(&in.Session, "session", "", "only those from or to `SESSION`")
	cmd.Flags().StringSliceVar(&in.Status, "status", nil, "only these `STATUSES`: running, answered, failed, cancelled, unknown")
	_ = cmd.RegisterFlagCompletionFunc("status", completeWords("running", "answered", "failed", "cancelled", "unknown"))
	cmd.Flags().BoolVar(&in.All, "all", false, "include those that have ended")
	pageFlags(cmd, &in.Page)
	return cmd
}

func (p *printer) dispatchRow(d core.Dispatch) []cell {
	remarks := join([]string{onlyIf(d.Repeat, "sent already, and not again"), labelled("spec", d.Spec), clip(d.Why, 200)})
	return []cell{p.id(d.ID), {text: string(d.Status)}, {text: d.From + " to " + d.To}, p.muted(fmt.Sprintf("round %d of %d", d.Round, d.Rounds)), {text: remarked(clip(d.Objective, 80), remarks)}}
}

func (p *printer) dispatch(d core.Dispatch) { p.row(p.dispatchRow(d)...) }

func (p *printer) dispatchDetail(d core.Dispatch) {
	p.dispatch(d)
	p.field("requested by", remarked(d.Requester, onlyIf(d.Request != 0, d.Request.String())))
	p.field("directory", d.Directory)
	p.field("message", d.Message.String())
	p.field("work", d.Text)
	p.field("expected", d.Expect)
	p.field("result", d.Result)
}
