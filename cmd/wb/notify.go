package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) notifyCommand() *cobra.Command {
	return noun("notify", "See and test the channels that reach you away from the terminal", a.notifyList(), a.notifyTest())
}

func (a *app) notifyList() *cobra.Command {
	var page core.Page
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the channels, and how each is doing",
		Long:    "List the channels, and how each is doing. They are the [[notify]] and [feishu] tables of the server's config.",
		Example: "wb notify list",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return showPage(cmd, a, api.ChannelList, core.None{}, page,
				listOf(a.out, "No channel is on; add [[notify]] or [feishu] with `wb config edit`, then run `wb restart`.", a.out.channelRow))
		},
	}
	wholeListFlags(&page, cmd)
	return cmd
}

func (a *app) notifyTest() *cobra.Command {
	return &cobra.Command{
		Use:     "test [NAME]",
		Short:   "Send a trial through each channel, or through one",
		Long:    "Send a trial through each channel, or through one, and say what came of it. The exit status is 4 if any failed.",
		Example: "wb notify test\nwb notify test slack",
		RunE: func(cmd *cobra.Command, args []string) error {
			trials, err := call(cmd.Context(), a, api.ChannelTest, core.ChannelTest{Name: strings.Join(args, "")})
			if err == nil {
				err = a.print(trials, func() { a.out.table(rowsOf(trials.Items, a.out.trialRow)) })
			}
			failed := slices.DeleteFunc(trials.Items, func(trial core.ChannelTrial) bool { return trial.Why == "" })
			if err == nil && len(failed) > 0 {
				err = core.Errorf(core.Conflict, "%d of %d channels failed", len(failed), trials.Total)
			}
			return err
		},
	}
}

func (p *printer) channelRow(c core.Channel) []cell {
	status := cell{c.Status, p.theme.Good}
	if c.Why != "" {
		status = cell{c.Status, p.theme.Warn}
	}
	remarks := join([]string{counted(c.Waiting, "waiting"), labelled("last worked", when(c.WorkedAt))})
	return []cell{p.id(c.ID), status, p.muted(strings.TrimSpace(fmt.Sprint(c.Format, " ", labelled("via", c.Via)))), {text: remarked(c.Why, remarks)}}
}

func (p *printer) trialRow(trial core.ChannelTrial) []cell {
	status := cell{trial.Status, p.theme.Good}
	if trial.Why != "" {
		status = cell{trial.Status, p.theme.Warn}
	}
	return []cell{p.id(trial.ID), status, {text: trial.Why}}
}
