package main

import (
	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) messageCommand() *cobra.Command {
	return noun("message", "See where messages stand, and settle them", a.messageList(), a.messageShow(), a.messageCancel(), a.messageResolve())
}

func (a *app) messageList() *cobra.Command {
	var in core.MessageList
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List messages, newest first",
		Example: `wb message list
wb message list --session lead --status queued,unknown`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return show(cmd, a, api.MessageList, in, listOf(a.out, "No messages match.", func(m core.Message) []cell {
				text := clip(m.Text, 80)
				if m.Why != "" {
					text += " (" + m.Why + ")"
				}
				return append(a.out.messageHead(m), cell{text: text})
			}))
		},
	}
	cmd.Flags().StringVar(&in.Session, "session", "", "only messages to `SESSION`")
	cmd.Flags().StringSliceVar(&in.Status, "status", nil, "only these `STATUSES`: queued, sending, delivered, answered, failed, cancelled, unknown")
	cmd.Flags().StringVar(&in.Search, "search", "", "only messages that hold `WORDS`")
	_ = cmd.RegisterFlagCompletionFunc("status", completeWords("queued", "sending", "delivered", "answered", "failed", "cancelled", "unknown"))
	pageFlags(cmd, &in.Page)
	return cmd
}

func (a *app) messageShow() *cobra.Command {
	return &cobra.Command{
		Use:               "show ID",
		Short:             "Show a message and its reply",
		Example:           "wb message show M-40",
		ValidArgsFunction: a.completeMessages(),
		RunE: showRef(a, api.MessageShow, func(m core.Message) {
			a.out.messageDetail(m)
			if m.Usage != nil {
				a.out.usage(*m.Usage)
			}
		}),
	}
}

func (a *app) messageCancel() *cobra.Command {
	return &cobra.Command{
		Use:               "cancel ID",
		Short:             "Cancel a message",
		Example:           "wb message cancel M-40",
		ValidArgsFunction: a.completeMessages("queued", "sending", "delivered"),
		RunE:              showRef(a, api.MessageCancel, a.out.message),
	}
}

func (a *app) messageResolve() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "resolve ID",
		Short: "Settle a message whose fate is unknown",
		Long:  "Settle a message whose fate is unknown. wb never sends one again on a guess, so look in the agent's conversation first.",
		Example: `wb message resolve M-40 --resend
wb message resolve M-40 --as-answered`,
		ValidArgsFunction: a.completeMessages("unknown"),
	}
	choices := map[string]*bool{
		"answered": cmd.Flags().Bool("as-answered", false, "the agent did see it"),
		"drop":     cmd.Flags().Bool("drop", false, "it no longer matters"),
		"resend":   cmd.Flags().Bool("resend", false, "send it again"),
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var chosen []string
		for choice, set := range choices {
			if *set {
				chosen = append(chosen, choice)
			}
		}
		if len(chosen) != 1 {
			return core.Errorf(core.Invalid, "give one of --as-answered, --drop and --resend")
		}
		return show(cmd, a, api.MessageResolve, core.MessageResolve{ID: args[0], As: chosen[0]}, a.out.message)
	}
	return cmd
}

func (p *printer) messageHead(m core.Message) []cell {
	remarks := join([]string{onlyIf(m.WakeUp, "wake-up"), onlyIf(m.Mirrored, "typed in its host"), onlyIf(m.Into != 0, "steered into "+m.Into.String()), m.Dropped})
	return []cell{p.id(m.ID), {string(m.Status), p.theme.Message(m.Status).Style}, {text: remarked(m.From+" to "+m.Session, remarks)}, p.muted(when(m.CreatedAt))}
}

func (p *printer) message(m core.Message) {
	p.row(p.messageHead(m)...)
	p.field("why", m.Why)
	if m.Status == core.MessageDelivered {
		p.field("delivered", when(m.DeliveredAt)+", and not yet answered")
	}
}

func (p *printer) messageDetail(m core.Message) {
	p.message(m)
	p.field("text", m.Text)
	for _, file := range m.Attachments {
		p.field("attached", remarked(file.Name, counted(int(file.Size), "bytes")))
	}
	for _, step := range m.Steps {
		p.field("step", describeStep(step))
	}
	p.field("reply", m.Reply)
}
