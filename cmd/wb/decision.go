package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) decisionCommand() *cobra.Command {
	return noun("decision", "Ask the person, and answer",
		a.decisionAdd(), a.decisionList(), a.decisionShow(), a.decisionChoose(), a.decisionAnswer(), a.decisionApprove(), a.decisionRefuse(),
		a.decisionConsult(), a.decisionRevise(),
		a.decisionVerb(api.DecisionAccept, core.DecisionSubmitted, "a remark", &cobra.Command{
			Use: "accept ID", Short: "Accept the person's answer, which frees the tasks that wait on it", Example: "wb decision accept D-3",
		}),
		a.decisionVerb(api.DecisionReturn, core.DecisionSubmitted, "what is wrong with the answer; required", &cobra.Command{
			Use: "return ID", Short: "Send an answer back to the person", Example: `wb decision return D-3 --why "It names neither format"`,
		}),
		a.decisionVerb(api.DecisionImplemented, core.DecisionAccepted, "how it was carried out", &cobra.Command{
			Use: "implemented ID", Short: "Record that a choice was carried out", Example: `wb decision implemented D-3 --why "T-12 is accepted"`,
		}),
		a.decisionVerb(api.DecisionForward, core.DecisionOpen, "a remark", &cobra.Command{
			Use: "forward ID", Short: "Pass a question one level up", Example: "wb decision forward D-4",
		}),
		a.decisionVerb(api.DecisionWithdraw, core.DecisionOpen, "the reason, which its asker is told", &cobra.Command{
			Use: "withdraw ID", Short: "Withdraw a card", Example: `wb decision withdraw D-4 --why "The spec settles it: UTF-8"`,
		}),
		&cobra.Command{
			Use: "archive ID", Short: "Archive a choice's consult session", Example: "wb decision archive D-3",
			ValidArgsFunction: a.completeDecisions(core.DecisionAccepted, core.DecisionImplemented, core.DecisionWithdrawn, core.DecisionExpired),
			RunE:              showRef(a, api.DecisionArchive, a.out.decision),
		},
		a.decisionRelay(), a.decisionConfirm())
}

func (a *app) decisionVerb(endpoint api.Endpoint[core.DecisionReason, core.Decision], from core.DecisionStatus, usage string, cmd *cobra.Command) *cobra.Command {
	var why string
	a.textFlag(cmd, &why, "why", usage)
	cmd.ValidArgsFunction = a.completeDecisions(from)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return show(cmd, a, endpoint, core.DecisionReason{ID: args[0], Why: why}, a.out.decision)
	}
	return cmd
}

func (a *app) decisionAdd() *cobra.Command {
	var in core.DecisionAdd
	cmd := &cobra.Command{
		Use:   "add [TITLE]",
		Short: "Open a card: a choice, questions or an approval",
		Long: `Open a card that only the person answers. With --option it is a choice, with --question a question
card, and with --operation an approval. End your turn afterwards: the outcome wakes you.

--option and --recommend belong to the --question before them, and --consequence to its --option.
--file takes the card as YAML or JSON; a flag replaces the file's field.

  title: Which delimiter?
  context: Excel in Europe expects semicolons.
  options:
    - {label: Comma, consequence: Excel shows an import dialog}
    - {label: Semicolon, consequence: Opens at once}
  recommended: 2
  tasks: [T-2]`,
		Example: `wb decision add "Which delimiter?" --option Comma --consequence "Standard" --option Semicolon --consequence "Opens in Excel" --recommend 2 --tasks T-2
wb decision add "Export details" --question "Which encoding?" --option UTF-8 --option UTF-16 --recommend 1 --question "Which file name?"
wb decision add "Drop the old table" --operation "DROP TABLE exports_v1" --impact "40 rows go" --rollback "Last night's dump" --expires 2h
wb decision add --file card.yaml`,
	}
	readCard := a.cardFlags(cmd)
	cmd.Flags().StringVar(&in.Kind, "kind", "", "its `KIND`: choice, question or approval; worked out if absent")
	cmd.Flags().StringSliceVar(&in.Tasks, "tasks", nil, "the `IDS` of tasks that wait until the choice is accepted")
	cmd.Flags().StringVar(&in.Expires, "expires", "", "`WHEN` it lapses: 2h, 1d, 17:30 or a date; an approval does in 24h")
	_ = cmd.RegisterFlagCompletionFunc("kind", completeWords("choice", "question", "approval"))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		card, err := readCard(cmd)
		if err != nil {
			return err
		}
		if len(args) > 0 {
			card.Title = args[0]
		}
		card.Kind, card.Expires = cmp.Or(in.Kind, card.Kind), cmp.Or(in.Expires, card.Expires)
		if cmd.Flags().Changed("tasks") {
			card.Tasks = in.Tasks
		}
		return show(cmd, a, api.DecisionAdd, card, a.out.decision)
	}
	return cmd
}

func (a *app) decisionRevise() *cobra.Command {
	var in core.DecisionRevise
	cmd := &cobra.Command{
		Use:   "revise ID",
		Short: "Change a card",
		Long: `Change the fields that you give; --option and --question replace the whole list. The card then needs
a new answer, unless the change is --editorial: only the wording of the title or context.`,
		Example: `wb decision revise D-3 --option Comma --option Semicolon --option Tab --recommend 3 --why "The person asked about tabs"
wb decision revise D-3 --title "Which delimiter should exports use?" --editorial`,
		ValidArgsFunction: a.completeDecisions(),
	}
	title := cmd.Flags().String("title", "", "a new `TITLE`")
	readCard := a.cardFlags(cmd)
	cmd.Flags().BoolVar(&in.Editorial, "editorial", false, "only the wording changes, so an answer stands")
	a.textFlag(cmd, &in.Why, "why", "the reason")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		card, err := readCard(cmd)
		if err != nil {
			return err
		}
		if card.Kind != "" || card.Expires != "" || len(card.Tasks) > 0 {
			warn("a revision leaves the card's kind, tasks and expiry as they are, whatever the file says")
		}
		text := func(flag string, value *string) *string {
			return cmp.Or(given(cmd, flag, value), pointerIf(*value != "", value))
		}
		in.ID, in.Title = args[0], cmp.Or(given(cmd, "title", title), text("title", &card.Title))
		in.Context, in.Operation = text("context", &card.Context), text("operation", &card.Operation)
		in.Impact, in.Rollback = text("impact", &card.Impact), text("rollback", &card.Rollback)
		in.Options, in.Questions = pointerIf(len(card.Options) > 0, &card.Options), pointerIf(len(card.Questions) > 0, &card.Questions)
		in.Recommended = pointerIf(card.Recommended != 0 || cmd.Flags().Changed("recommend") && in.Questions == nil, &card.Recommended)
		return show(cmd, a, api.DecisionRevise, in, a.out.decision)
	}
	return cmd
}

func (a *app) decisionList() *cobra.Command {
	var in core.DecisionList
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List decisions, the open and submitted ones by default",
		Example: `wb decision list
wb decision list --kind approval --all`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return show(cmd, a, api.DecisionList, in, listOf(a.out, "No decisions match; --all includes those that are settled.", a.out.decisionRow))
		},
	}
	cmd.Flags().StringSliceVar(&in.Status, "status", nil, "only these `STATUSES`: open, submitted, accepted, implemented, answered, approved, refused, withdrawn, expired")
	cmd.Flags().StringVar(&in.Kind, "kind", "", "only this `KIND`: choice, question, approval or signoff")
	cmd.Flags().BoolVar(&in.All, "all", false, "include those that are settled")
	_ = cmd.RegisterFlagCompletionFunc("kind", completeWords("choice", "question", "approval", "signoff"))
	pageFlags(cmd, &in.Page)
	return cmd
}

func (a *app) decisionShow() *cobra.Command {
	return &cobra.Command{
		Use:               "show ID",
		Short:             "Show a card, with its revisions and their differences",
		Example:           "wb decision show D-3",
		ValidArgsFunction: a.completeDecisions(),
		RunE:              showRef(a, api.DecisionShow, a.out.decisionDetail),
	}
}

func (a *app) decisionConsult() *cobra.Command {
	var in core.DecisionConsult
	cmd := &cobra.Command{
		Use:   "consult ID [TEXT]",
		Short: "Ask a choice's own consult session about it",
		Long:  "Ask a choice's own consult session about it. The first question starts that session, which can read and revise this card and nothing else.",
		Example: `wb decision consult D-3 "What would tabs cost us?" --wait
wb decision consult D-3 "Add tabs as an option" --host claude`,
		ValidArgsFunction: a.completeDecisions(),
	}
	readText, wait := a.textArgument(cmd), waitFlags(cmd)
	cmd.Flags().StringVar(&in.Host, "host", "", "start it on `HOST`; the controller's if absent")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		in.ID = args[0]
		if in.Text, err = readText(args[1:]); err != nil {
			return err
		}
		return sendAndShow(cmd, a, api.DecisionConsult, in, *wait)
	}
	return cmd
}

func (a *app) completeDecisions(statuses ...core.DecisionStatus) cobra.CompletionFunc {
	return firstArgument(func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		var in core.DecisionList
		for _, status := range statuses {
			in.Status = append(in.Status, string(status))
		}
		return live(cmd, a, api.DecisionList, in, typed, func(d core.Decision) (string, string) { return d.ID.String(), d.Title })
	})
}
