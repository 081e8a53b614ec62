package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/width"

	"wb/core"
	"wb/internal/api"
)

// optionNumber also reads the full-width digits that a Chinese keyboard gives, and "2." as a card prints it.
func optionNumber(text string) (int, error) {
	number, err := strconv.Atoi(strings.TrimSuffix(strings.TrimSpace(width.Fold.String(text)), "."))
	if err != nil {
		return 0, core.Errorf(core.Invalid, "%q is not an option's number; they count from 1, as `wb decision show` lists them", text)
	}
	return number, nil
}

// answering completes a command of the person's. respond is given the arguments after the id.
func (a *app) answering(cmd *cobra.Command, respond func(rest []string) (core.Response, error)) *cobra.Command {
	revision := cmd.Flags().Int("revision", 0, "the revision that you saw, `R` from 1; refused if the card has changed since")
	cmd.ValidArgsFunction = a.completeDecisions(core.DecisionOpen)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("revision") && *revision < 1 {
			return core.Errorf(core.Invalid, "--revision is %d, but revisions count from 1", *revision)
		}
		response, err := respond(args[1:])
		if err != nil {
			return err
		}
		return show(cmd, a, api.DecisionAnswer, core.DecisionAnswer{ID: args[0], Revision: *revision, Response: response}, a.out.decision)
	}
	return cmd
}

func (a *app) decisionChoose() *cobra.Command {
	var remark string
	cmd := &cobra.Command{
		Use:   "choose ID N",
		Short: "Pick an option",
		Example: `wb decision choose D-3 2
wb decision choose D-3 2 --revision 1 --why "Our users open it in Excel"`,
	}
	a.textFlag(cmd, &remark, "why", "a remark")
	return a.answering(cmd, func(rest []string) (core.Response, error) {
		number, err := optionNumber(rest[0])
		if err == nil && number < 1 {
			err = core.Errorf(core.Invalid, "there is no option %d; they count from 1", number)
		}
		return core.Response{Option: number, Text: remark}, err
	})
}

func (a *app) decisionAnswer() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "answer ID [TEXT]",
		Short: "Write an answer, or reply to each of a card's questions",
		Long: `Write an answer. On a card of several questions each --option or --text replies to the next one, and
--recommended takes the recommendation for the rest, and for an --option 0.`,
		Example: `wb decision answer D-3 "Neither; write both files"
wb decision answer D-4 --option 1 --text "export.csv"
wb decision answer D-4 --recommended`,
	}
	return a.answering(cmd, a.responseFlags(cmd))
}

// responseFlags adds the flags of an answer, and returns the function that gives it.
func (a *app) responseFlags(cmd *cobra.Command) func(rest []string) (core.Response, error) {
	var r core.Response
	cmd.Flags().Func("option", "pick option `N`; repeat it for the next question", func(text string) error {
		number, err := optionNumber(text)
		r.Replies = append(r.Replies, core.Reply{Option: number})
		return err
	})
	cmd.Flags().Func("text", "reply with `TEXT`; repeat it for the next question", func(text string) error {
		r.Replies = append(r.Replies, core.Reply{Text: text})
		return nil
	})
	cmd.Flags().BoolVar(&r.Recommended, "recommended", false, "take the recommendation wherever you give nothing else")
	readText := a.textArgument(cmd)
	return func(rest []string) (_ core.Response, err error) {
		if len(rest) > 0 || cmd.Flags().Changed("file") {
			if r.Text, err = readText(rest); err != nil {
				return r, err
			}
		}
		switch {
		case r.Text != "" && (len(r.Replies) > 1 || slices.ContainsFunc(r.Replies, func(reply core.Reply) bool { return reply.Text != "" })):
			return r, core.Errorf(core.Invalid, "give the text as an argument or with --text, not both")
		case len(r.Replies) == 1:
			// One reply is also how a choice is answered, so the card's kind decides which field is read.
			return a.soleReply(cmd, r)
		}
		return r, nil
	}
}

func (a *app) soleReply(cmd *cobra.Command, r core.Response) (core.Response, error) {
	d, err := call(cmd.Context(), a, api.DecisionShow, core.Ref{ID: cmd.Flags().Arg(0)})
	if r.Replies[0].Text += r.Text; d.Kind == core.DecisionQuestion {
		r.Text = ""
	} else {
		r.Option, r.Text, r.Replies = r.Replies[0].Option, r.Replies[0].Text, nil
	}
	return r, err
}

func (a *app) decisionApprove() *cobra.Command {
	var remark string
	cmd := &cobra.Command{
		Use:   "approve ID",
		Short: "Allow what an approval asks for, or sign off a spec",
		Example: `wb decision approve D-5
wb decision approve D-5 --for-session`,
	}
	forSession := cmd.Flags().Bool("for-session", false, "for a host's own prompt: allow it for the rest of that session")
	a.textFlag(cmd, &remark, "why", "a remark")
	return a.answering(cmd, func([]string) (core.Response, error) {
		if *forSession {
			return core.Response{Verdict: core.VerdictApproveForSession, Text: remark}, nil
		}
		return core.Response{Verdict: core.VerdictApprove, Text: remark}, nil
	})
}

func (a *app) decisionRefuse() *cobra.Command {
	var why string
	cmd := &cobra.Command{Use: "refuse ID", Short: "Refuse an approval or a sign-off", Example: `wb decision refuse D-5 --why "Keep it until the release"`}
	a.textFlag(cmd, &why, "why", "the reason, which the agent is told")
	return a.answering(cmd, func([]string) (core.Response, error) {
		return core.Response{Verdict: core.VerdictRefuse, Text: why}, nil
	})
}
