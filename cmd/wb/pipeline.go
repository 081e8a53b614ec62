package main

import (
	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) pipelineCommand() *cobra.Command {
	return noun("pipeline", "Have several agents work in order, at once or in conversation",
		a.pipelineRun(), a.pipelineList(), a.pipelineVerb("show", "Show a pipeline with its results", showRef(a, api.PipelineShow, a.out.pipelineDetail)),
		a.pipelineVerb("watch", "Follow a pipeline until it ends", func(cmd *cobra.Command, args []string) error {
			return a.watchPipeline(cmd.Context(), args[0])
		}),
		a.pipelineVerb("cancel", "Stop a pipeline and its running steps", showRef(a, api.PipelineCancel, a.out.pipeline)),
		a.pipelineVerb("pause", "Let the running step finish, and start no other", showRef(a, api.PipelinePause, a.out.pipeline)),
		a.pipelineVerb("resume", "Let a paused pipeline go on", showRef(a, api.PipelineResume, a.out.pipeline)),
		a.pipelineInject(), a.pipelineRerun())
}

func (a *app) pipelineVerb(verb, short string, run func(*cobra.Command, []string) error) *cobra.Command {
	return &cobra.Command{Use: verb + " ID", Short: short, Example: "wb pipeline " + verb + " P-3", ValidArgsFunction: firstArgument(a.completePipelines), RunE: run}
}

func (a *app) completePipelines(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return live(cmd, a, api.PipelineList, core.PipelineList{All: true}, typed, func(p core.Pipeline) (string, string) { return p.ID.String(), p.Title })
}

func (a *app) pipelineList() *cobra.Command {
	var in core.PipelineList
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List pipelines, those that have not ended by default",
		Example: `wb pipeline list
wb pipeline list --status failed,cancelled`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return show(cmd, a, api.PipelineList, in, listOf(a.out, "No pipelines match."+onlyIf(!in.All && in.Status == nil, " --all includes those that have ended."), a.out.pipelineHead))
		},
	}
	cmd.Flags().StringSliceVar(&in.Status, "status", nil, "only these `STATUSES`: pending, running, paused, completed, failed, cancelled")
	_ = cmd.RegisterFlagCompletionFunc("status", completeWords("pending", "running", "paused", "completed", "failed", "cancelled"))
	cmd.Flags().BoolVar(&in.All, "all", false, "include those that have ended")
	pageFlags(cmd, &in.Page)
	return cmd
}

func (a *app) pipelineInject() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "inject ID [TEXT]",
		Short: "Put your words into a conversation, or a sequence's next step",
		Long: `Put your words into a conversation, where every speaker hears them and @NAME chooses the next;
or after the prompt of a sequence's next step. A paused pipeline stays paused.`,
		Example:           `wb pipeline inject P-3 "We cannot add a dependency"`,
		ValidArgsFunction: firstArgument(a.completePipelines),
	}
	readText := a.textArgument(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		text, err := readText(args[1:])
		if err != nil {
			return err
		}
		return show(cmd, a, api.PipelineInject, core.PipelineInject{ID: args[0], Text: text}, a.out.pipeline)
	}
	return cmd
}

func (a *app) pipelineRerun() *cobra.Command {
	var in core.PipelineRerun
	cmd := &cobra.Command{
		Use:   "rerun ID",
		Short: "Run a pipeline again from a step",
		Long: `Start a new pipeline from one that has ended, in the same directory. The steps before --from keep their
results. With no --from it starts at the first step that did not complete, or else at the first.`,
		Example: `wb pipeline rerun P-3
wb pipeline rerun P-3 --from 2 --prompt "Review only the tests in {{code}}" --wait`,
		ValidArgsFunction: firstArgument(a.completePipelines),
	}
	from := cmd.Flags().Int("from", 0, "start at step `N`")
	a.textFlag(cmd, &in.Prompt, "prompt", "replace that step's prompt, or inject this into a conversation there")
	wait := cmd.Flags().Bool("wait", false, followUsage)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in.ID, in.From = args[0], given(cmd, "from", from)
		return startPipeline(cmd, a, api.PipelineRerun, in, *wait)
	}
	return cmd
}

const followUsage = "follow it until it ends; the exit status is then 4 unless it completes"

func startPipeline[In any](cmd *cobra.Command, a *app, endpoint api.Endpoint[In, core.Pipeline], in In, wait bool) error {
	if !wait {
		return show(cmd, a, endpoint, in, func(p core.Pipeline) {
			if a.out.pipeline(p); p.Started.ByID != 0 && !p.Status.Ended() {
				a.out.aside("End your turn; wb tells you when it ends.")
			} else if !p.Status.Ended() {
				a.out.aside("Follow it with `wb pipeline watch %s`.", p.ID)
			}
		})
	}
	p, err := call(cmd.Context(), a, endpoint, in)
	if err != nil {
		return err
	}
	return a.watchPipeline(cmd.Context(), p.ID.String())
}
