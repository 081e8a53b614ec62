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

func (a *app) escalateCommand() *cobra.Command {
	var in core.Escalate
	cmd := &cobra.Command{
		Use:   "escalate [TEXT]",
		Short: "Send a matter one level up",
		Long: `Send a matter one level up: from an executor to the deputy, then the controller, then the person.
To pass on one that reached you, give its correlation id. With the server away it waits in the outbox.`,
		Example: `wb escalate --kind scope --task T-12 "The export also needs a schema change"
wb escalate --kind blocker --correlation disk-1 --urgent "The results disk is full"`,
	}
	readText := a.textArgument(cmd)
	cmd.Flags().StringVar(&in.Kind, "kind", "", "its `KIND`: blocker, conflict, scope, acceptance or major; required")
	cmd.Flags().StringVar(&in.Task, "task", "", "the `ID` of the task that it concerns")
	cmd.Flags().StringVar(&in.Correlation, "correlation", "", "the `ID` that names the matter on its way up; you escalate each once")
	cmd.Flags().BoolVar(&in.Urgent, "urgent", false, "go on to the controller if the deputy is out of contact")
	_ = cmd.RegisterFlagCompletionFunc("kind", completeWords("blocker", "conflict", "scope", "acceptance", "major"))
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if in.Text, err = readText(args); err != nil {
			return err
		}
		if strings.TrimSpace(in.Kind) == "" {
			return core.Errorf(core.Invalid, "--kind is missing; give blocker, conflict, scope, acceptance or major")
		}
		return show(cmd, a, api.Escalate, in, func(n core.Notice) {
			a.out.row(a.out.id(n.ID), a.out.muted(string(n.Status)), cell{text: "to " + n.To}, cell{text: escalationRemarks(n.Escalation)})
		})
	}
	return cmd
}

func escalationRemarks(e *core.Escalation) string {
	if e == nil {
		return ""
	}
	return join([]string{e.Kind, "correlation " + e.Correlation, onlyIf(e.Urgent, "urgent"), onlyIf(e.SkippedDeputy, "the deputy is out of contact")})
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

func (p *printer) receipt(n core.Notice) []cell {
	receipt := join([]string{
		onlyIf(n.WakeUp != 0, "in wake-up "+n.WakeUp.String()), onlyIf(n.Summary != 0, "moved in "+n.Summary.String()),
		onlyIf(n.PossiblySeen, "possibly seen"), labelled(string(n.Status), when(n.SettledAt)), n.Why,
	})
	return []cell{
		p.id(n.ID), {text: string(n.Status)}, {text: spaced(n.Kind)}, {text: n.From + " to " + n.To}, p.muted(when(n.CreatedAt)), {text: n.Subject},
		{text: remarked(clip(n.Text, 60), receipt)},
	}
}
