package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) taskStart() *cobra.Command {
	var in core.TaskStart
	cmd := &cobra.Command{
		Use:   "start ID",
		Short: "Give a ready task a worktree and a new executor",
		Long: `Make a git worktree and a branch for a ready task, start an executor there, and hand it the task.
Once the task is accepted and merged, the executor is archived and the worktree removed.
In a project without git the executor works in the project's directory.`,
		Example: `wb task start T-12 --host codex
wb task start T-13 --host claude --name importer`,
		ValidArgsFunction: a.completeTasks(core.TaskTodo),
		RunE: func(cmd *cobra.Command, args []string) error {
			in.ID = args[0]
			return show(cmd, a, api.TaskStart, in, func(t core.TaskChange) {
				a.out.task(t.TaskBrief)
				a.out.worktree(t.Worktree)
			})
		},
	}
	cmd.Flags().StringVar(&in.Host, "host", "", "the `HOST` or defined agent to start; needed unless there is only one host")
	cmd.Flags().StringVar(&in.Name, "name", "", "the executor's `NAME`; t12 for T-12 if absent")
	return cmd
}

func (a *app) taskVerify() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify ID",
		Short: "Run a reported task's check again",
		Long: `Have the bridge merge the reported commit with the integration branch in a scratch worktree, and run
the task's check there. A report does this by itself. A failure sends the task back to its executor.
With --wait, print the outcome; the exit status is then 4 unless the check passed.`,
		Example:           "wb task verify T-12 --wait",
		ValidArgsFunction: a.completeTasks(core.TaskDone),
	}
	wait := cmd.Flags().Bool("wait", false, "wait for the outcome, and print it")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		run, err := call(cmd.Context(), a, api.TaskVerify, core.Ref{ID: args[0]})
		if err == nil && *wait {
			run, err = a.awaitCheck(cmd.Context(), run)
		}
		if err != nil {
			return err
		}
		if err := a.print(run, func() { a.out.checkRun(run, !run.Status.Good()) }); err != nil || !*wait || run.Status.Good() {
			return err
		}
		return core.Errorf(core.Conflict, "%s has not passed its check; see `wb task review %[1]s`", run.Task)
	}
	return cmd
}

func (a *app) awaitCheck(ctx context.Context, run core.CheckRun) (core.CheckRun, error) {
	if run.Why != "" && !a.json {
		warn("%s", run.Line())
	}
	err := a.await(ctx, awaited{
		concerns: func(event *core.Event) bool { return event.Task == run.Task },
		look: func(ctx context.Context) (bool, error) {
			review, err := call(ctx, a, api.TaskReview, core.Ref{ID: run.Task.String()})
			if err != nil {
				return false, err
			}
			i := slices.IndexFunc(review.Checks, func(r core.CheckRun) bool { return r.ID == run.ID })
			if i >= 0 {
				run = review.Checks[i]
			}
			return i < 0 || !run.Status.Open(), nil
		},
	})
	return run, err
}

func (a *app) taskReview() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review ID",
		Short: "Show a report with its criteria, checks, jobs and diff",
		Example: `wb task review T-12
wb task review T-12 --stat`,
		ValidArgsFunction: a.completeTasks(core.TaskDone, core.TaskDoing, core.TaskAccepted),
	}
	stat := cmd.Flags().Bool("stat", false, "name the changed files, without their changes")
	cmd.RunE = showRef(a, api.TaskReview, func(r core.Review) { a.out.review(r, !*stat) })
	return cmd
}
