package main

import (
	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

const submitUsage = "ask the person to sign it off"

func (a *app) specCommand() *cobra.Command {
	return noun("spec", "Write specs and plans for the person to sign off",
		a.specAdd(), a.specList(), a.specShow(), a.specRevise(), a.specSubmit(), a.specComment(), a.specLink())
}

func (a *app) specAdd() *cobra.Command {
	var in core.SpecAdd
	cmd := &cobra.Command{
		Use:   "add NAME [TEXT]",
		Short: "Add a spec or a plan, in Markdown",
		Long: "Add version 1 of a spec or a plan, as a draft. A plan lists tasks, which its approval creates.\n" +
			"They are written as for wb apply, in a block like this:\n\n" +
			"  ```yaml tasks\n  tasks:\n    - {key: encoder, title: Write the CSV encoder}\n    - {title: Add the export command, needs: [encoder]}\n  ```",
		Example: `wb spec add export --file spec.md --submit
wb spec add export-plan --for export --file plan.md --submit`,
	}
	readText := a.textArgument(cmd)
	cmd.Flags().StringVar(&in.For, "for", "", "the `SPEC` that this plan carries out")
	cmd.Flags().BoolVar(&in.Plan, "plan", false, "refuse it unless it lists tasks")
	cmd.Flags().BoolVar(&in.Submit, "submit", false, submitUsage)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		in.Name = args[0]
		if in.Text, err = readText(args[1:]); err != nil {
			return err
		}
		return show(cmd, a, api.SpecAdd, in, a.out.spec)
	}
	return cmd
}

func (a *app) specRevise() *cobra.Command {
	var in core.SpecRevise
	cmd := &cobra.Command{
		Use:   "revise SPEC [TEXT]",
		Short: "Rewrite a draft, or start the next version",
		Long: `Rewrite a draft. Approved text never changes: revising it starts the next version, which supersedes
it once that is approved. An open sign-off gives way to one for the new text.`,
		Example: `wb spec revise export --file spec.md --submit
wb spec revise export-plan --for export`,
		ValidArgsFunction: firstArgument(a.completeSpecs),
	}
	readText := a.textArgument(cmd)
	cmd.Flags().StringVar(&in.For, "for", "", "the `SPEC` that this plan now carries out")
	cmd.Flags().StringVar(&in.Digest, "digest", "", "refuse unless the text that is replaced has this `SHA256`")
	cmd.Flags().BoolVar(&in.Submit, "submit", false, submitUsage)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if in.ID = args[0]; in.For == "" || len(args) > 1 || cmd.Flags().Changed("file") {
			if in.Text, err = readText(args[1:]); err != nil {
				return err
			}
		}
		return show(cmd, a, api.SpecRevise, in, a.out.spec)
	}
	return cmd
}

func (a *app) specSubmit() *cobra.Command {
	var in core.SpecSubmit
	cmd := &cobra.Command{
		Use:               "submit SPEC",
		Short:             "Ask the person to sign a draft off",
		Long:              "Open a sign-off card on exactly this text. The person answers it with wb decision approve or refuse.",
		Example:           "wb spec submit export",
		ValidArgsFunction: firstArgument(a.completeSpecs),
		RunE: func(cmd *cobra.Command, args []string) error {
			in.ID = args[0]
			return show(cmd, a, api.SpecSubmit, in, a.out.spec)
		},
	}
	cmd.Flags().StringVar(&in.Expires, "expires", "", "`WHEN` the card lapses: 2h, 1d, 17:30 or a date")
	return cmd
}

func (a *app) specList() *cobra.Command {
	var in core.SpecList
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List specs and plans",
		Example: `wb spec list
wb spec list --kind plan --status executing`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return show(cmd, a, api.SpecList, in, listOf(a.out, "No spec matches; see `wb spec add --help`.", a.out.specRow))
		},
	}
	cmd.Flags().StringSliceVar(&in.Status, "status", nil, "only these `STATUSES`: draft, approved, executing, completed, superseded")
	cmd.Flags().StringVar(&in.Kind, "kind", "", "only this `KIND`: spec or plan")
	cmd.Flags().BoolVar(&in.All, "all", false, "include those that are superseded")
	_ = cmd.RegisterFlagCompletionFunc("kind", completeWords("spec", "plan"))
	pageFlags(cmd, &in.Page)
	return cmd
}

func (a *app) specShow() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show SPEC",
		Short: "Show a version with its text, tasks and comments",
		Long:  "Show one version by its id, or the newest by its name.",
		Example: `wb spec show SP-1
wb spec show export --markdown > spec.md`,
		ValidArgsFunction: firstArgument(a.completeSpecs),
	}
	alone := cmd.Flags().Bool("markdown", false, "print the text alone")
	cmd.RunE = showRef(a, api.SpecShow, func(s core.SpecDetail) {
		if *alone {
			a.out.markdown(s.Text)
		} else {
			a.out.specDetail(s)
		}
	})
	return cmd
}

func (a *app) specComment() *cobra.Command {
	var in core.SpecCommentAdd
	cmd := &cobra.Command{
		Use:   "comment SPEC [TEXT]",
		Short: "Comment on a version, which wakes its author, or answer a comment",
		Example: `wb spec comment export "What about empty rows?"
wb spec comment SP-1 --reply-to 1 "They are left out"`,
		ValidArgsFunction: firstArgument(a.completeSpecs),
	}
	readText := a.textArgument(cmd)
	cmd.Flags().IntVar(&in.ReplyTo, "reply-to", 0, "answer comment `N`")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		in.ID = args[0]
		if in.Text, err = readText(args[1:]); err != nil {
			return err
		}
		return show(cmd, a, api.SpecComment, in, func(c core.SpecComment) { a.out.line("Comment %d is added.", c.Number) })
	}
	return cmd
}

func (a *app) completeSpecs(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return live(cmd, a, api.SpecList, core.SpecList{}, typed, func(s core.Spec) (string, string) { return s.ID.String(), s.Title })
}

func (a *app) specLink() *cobra.Command {
	return &cobra.Command{
		Use:   "link SPEC URL",
		Short: "Take a spec's text from a Feishu document, and follow it",
		Long: `Take a spec's text from a Feishu document, and follow it. A comment there that mentions the bot
wakes the spec's author, and a new revision replaces the open sign-off.`,
		Example: "wb spec link checkout https://example.feishu.cn/docx/B4EPdAYx8oi8HRxgPQQbM15UcBf",
		RunE: func(cmd *cobra.Command, args []string) error {
			return show(cmd, a, api.SpecLink, core.SpecLink{ID: args[0], URL: args[1]}, func(spec core.Spec) {
				a.out.line("%s follows revision %s of %s", spec.ID, spec.Document.Revision, spec.Document.URL)
			})
		},
	}
}
