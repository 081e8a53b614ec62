package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) inboxCommand() *cobra.Command {
	var page core.Page
	cmd := &cobra.Command{
		Use:   "inbox",
		Short: "Read the notices that wait for you",
		Long:  `Read the notices that wait for you, oldest first. They stay until "wb inbox ack", or until the turn that they woke ends well.`,
		Example: `wb inbox
wb inbox --as nightly --json`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return show(cmd, a, api.Inbox, page, func(list core.List[core.Notice]) {
				for _, n := range list.Items {
					a.out.notice(n)
				}
				printRest(a.out, list)
				if len(list.Items) == 0 {
					a.out.aside("Nothing waits for you.")
				} else {
					a.out.aside("When dealt with: wb inbox ack")
				}
			})
		},
	}
	pageFlags(cmd, &page)
	cmd.AddCommand(a.inboxAck())
	return cmd
}

func (a *app) inboxAck() *cobra.Command {
	return &cobra.Command{
		Use:   "ack [ID]...",
		Short: "Mark notices as handled",
		Long:  "Mark notices as handled: those named, or else those that you were shown. If you were shown none it takes all, and prints them.",
		Example: `wb inbox ack
wb inbox ack N-4 N-7`,
		RunE: func(cmd *cobra.Command, ids []string) error {
			return show(cmd, a, api.InboxAck, core.InboxAck{IDs: ids}, func(acked core.InboxAcked) {
				for _, n := range acked.Unseen {
					a.out.notice(n)
				}
				a.out.line("%s", join([]string{fmt.Sprint(acked.Handled, " handled"), counted(acked.Remaining, "more in `wb inbox`")}))
			})
		},
	}
}

// notice prints all of a notice's text, since a wake-up sends its reader here for the rest.
func (p *printer) notice(n core.Notice) {
	p.row(p.id(n.ID), cell{spaced(n.Kind), p.theme.Bold}, p.muted(labelled("from", n.From)), cell{text: strings.TrimSpace(n.Subject + " " + clip(n.Title, 80))},
		p.muted(join([]string{escalationRemarks(n.Escalation), onlyIf(n.PossiblySeen, "possibly seen")})))
	p.indented(n.Text)
	if n.Relay != nil {
		p.field("  your words in "+n.Relay.Message.String(), n.Relay.Quote)
		p.aside("  To confirm: wb decision confirm %s", n.ID)
	}
}
