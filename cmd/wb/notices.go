package main

import (
	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) noticesCommand() *cobra.Command {
	var in core.NoticeList
	cmd := &cobra.Command{
		Use:   "notices",
		Short: "List anyone's notices, with their receipts",
		Long:  "List anyone's notices, newest first: who was told what, by which wake-up, and what became of it. It marks none as seen.",
		Example: `wb notices
wb notices --to lead --all`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return show(cmd, a, api.NoticeList, in, listOf(a.out, "No notices match; --all includes those that are settled.", a.out.receipt))
		},
	}
	cmd.Flags().StringVar(&in.To, "to", "", "only those to `SESSION`, or to owner for the person")
	cmd.Flags().BoolVar(&in.All, "all", false, "include handled and closed notices")
	pageFlags(cmd, &in.Page)
	return cmd
}

func (p *printer) receipt(n core.Notice) []cell {
	receipt := join([]string{
		onlyIf(n.WakeUp != 0, "in wake-up "+n.WakeUp.String()), onlyIf(n.MovedInto != 0, "moved in "+n.MovedInto.String()),
		onlyIf(n.PossiblySeen, "possibly seen"), labelled(string(n.Status), when(n.SettledAt)), n.Why,
	})
	return []cell{
		p.id(n.ID), {text: string(n.Status)}, {text: spaced(n.Kind)}, {text: n.From + " to " + n.To}, p.muted(when(n.CreatedAt)), {text: n.Subject},
		{text: remarked(clip(n.Text, 60), receipt)},
	}
}
