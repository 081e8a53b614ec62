package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) taskClaim() *cobra.Command {
	return &cobra.Command{
		Use:   "claim [ID]",
		Short: "Take a task, or with no id the best one that is ready",
		Long:  "Take a task, or with no id the best one that is ready. Claiming a task that you hold changes nothing.",
		Example: `wb task claim
wb task claim T-12 --as parser`,
		ValidArgsFunction: a.completeTasks(core.TaskTodo),
		RunE: func(cmd *cobra.Command, args []string) error {
			if a.agent.inside() {
				// Asked now, it is known when a report must be read from a file with the server away.
				_, _ = a.sessionDirectory(cmd.Context())
			}
			if len(args) == 0 {
				return show(cmd, a, api.TaskClaimNext, core.None{}, a.out.claimed)
			}
			return show(cmd, a, api.TaskClaim, core.Ref{ID: args[0]}, a.out.claimed)
		},
	}
}

func (a *app) taskNote() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "note ID [TEXT]",
		Short: "Add a note to a task's history",
		Example: `wb task note T-12 "The decoder must keep the old framing"
wb task note T-12 --file findings.md`,
		ValidArgsFunction: a.completeTasks(),
	}
	readText := a.textArgument(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		text, err := readText(args[1:])
		if err != nil {
			return err
		}
		return show(cmd, a, api.TaskNote, core.TaskNote{ID: args[0], Text: text}, func(t core.TaskChange) { a.out.line("%s noted", t.ID) })
	}
	return cmd
}

func (a *app) taskProgress() *cobra.Command {
	cmd := &cobra.Command{
		Use:               "progress ID [TEXT]",
		Short:             "Say how your task is going",
		Example:           `wb task progress T-12 "It runs; writing its tests" --eta 2h`,
		ValidArgsFunction: a.completeTasks(core.TaskDoing, core.TaskBlocked),
	}
	readText := a.textArgument(cmd)
	eta := cmd.Flags().String("eta", "", "`WHEN` it should be done: 2h, 1d, 17:30 or a date")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		text, err := readText(args[1:])
		if err != nil {
			return err
		}
		return show(cmd, a, api.TaskProgress, core.TaskProgress{ID: args[0], Text: text, ETA: *eta}, a.out.taskChange)
	}
	return cmd
}

func (a *app) taskHandoff() *cobra.Command {
	var in core.TaskHandoff
	cmd := &cobra.Command{
		Use:               "handoff ID [TEXT]",
		Short:             "Record what you passed to another session",
		Long:              "Record in a task's history what you passed to another session, and tell that session. The task keeps its status and its holder.",
		Example:           `wb task handoff T-12 --to importer "The column order is in export/columns.go"`,
		ValidArgsFunction: a.completeTasks(),
	}
	readText := a.textArgument(cmd)
	cmd.Flags().StringVar(&in.To, "to", "", "the `SESSION` that it went to; required")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if in.ID = args[0]; len(args) > 1 || cmd.Flags().Changed("file") {
			if in.Text, err = readText(args[1:]); err != nil {
				return err
			}
		}
		return show(cmd, a, api.TaskHandoff, in, func(t core.TaskChange) { a.out.line("%s handoff to %s recorded", t.ID, in.To) })
	}
	return cmd
}

func (a *app) taskReport() *cobra.Command {
	var in core.TaskReport
	var files []string
	cmd := &cobra.Command{
		Use:   "report ID",
		Short: "Report your task as done",
		Long: `Report your task as done: what changed, how you checked it, and what you did not check.
It stays done until someone else accepts or rejects it. With the server away it waits in the outbox.`,
		Example: `wb task report T-1 --summary "Added csv.go. go test ./export passes."
wb task report T-1 --summary-file report.md --commit 3f2a9c1 --attach loss.png`,
		ValidArgsFunction: a.completeTasks(core.TaskDoing, core.TaskBlocked),
		RunE: func(cmd *cobra.Command, args []string) error {
			in.ID = args[0]
			for _, path := range files {
				file, err := a.upload(cmd.Context(), path)
				if core.CodeOf(err) == core.Unreachable {
					return fmt.Errorf("a file cannot wait in the outbox; report without --attach, or later: %w", err)
				} else if err != nil {
					return err
				}
				in.Attachments = append(in.Attachments, file)
			}
			return show(cmd, a, api.TaskReport, in, a.out.taskChange)
		},
	}
	a.textFlag(cmd, &in.Summary, "summary", "what was done; required")
	cmd.Flags().StringVar(&in.Commit, "commit", "", "the `SHA` of the work; in a task's worktree, its HEAD if absent")
	cmd.Flags().StringArrayVar(&files, "attach", nil, "show `FILE`, such as a plot or a log, in the review; repeat it for more")
	_ = cmd.RegisterFlagCompletionFunc("attach", completeFiles)
	cmd.Flags().IntVar(&in.Attempt, "attempt", 0, "report on attempt `N`; your latest if absent")
	return cmd
}

func (a *app) taskAccept() *cobra.Command {
	var terms core.AcceptTerms
	cmd := &cobra.Command{
		Use:   "accept ID...",
		Short: "Accept reported work, with evidence",
		Long: `Accept reported work, with evidence, and print what became ready. The work is recorded as
integrated into its version. Several tasks are accepted together, or not at all.

A task with a check or a wb branch stays done, with its integration pending, until the bridge has
checked it and merged it. If that fails, it goes back to its executor.`,
		Example: `wb task accept T-1 --evidence "Ran go test ./export: 9 pass"
wb task accept T-2 T-3 --evidence-file review.md --into v1.1`,
		ValidArgsFunction: a.completeTasks(core.TaskDone),
		RunE: func(cmd *cobra.Command, ids []string) error {
			if len(ids) == 1 {
				return show(cmd, a, api.TaskAccept, core.TaskAccept{ID: ids[0], AcceptTerms: terms}, a.out.taskChange)
			}
			return show(cmd, a, api.TaskAcceptMany, core.TaskAcceptMany{IDs: ids, AcceptTerms: terms}, a.out.taskChanges)
		},
	}
	a.textFlag(cmd, &terms.Evidence, "evidence", "what you checked; required")
	cmd.Flags().StringVar(&terms.Into, "into", "", "integrate into `VERSION`, not the task's own")
	cmd.Flags().BoolVar(&terms.NoMerge, "no-merge", false, "accept without integrating")
	cmd.Flags().BoolVar(&terms.Override, "override", false, "accept without the task's check, even if it failed; for the person only")
	return cmd
}

func (a *app) taskUnclaim() *cobra.Command {
	var in core.TaskReason
	cmd := &cobra.Command{
		Use:   "unclaim [ID]",
		Short: "Free a claim, or all of a session's",
		Example: `wb task unclaim T-12
wb task unclaim --session parser --why "It has stopped answering"`,
		ValidArgsFunction: a.completeTasks(core.TaskDoing, core.TaskBlocked),
		RunE: func(cmd *cobra.Command, args []string) error {
			if (len(args) == 0) == (in.ID == "") {
				return core.Errorf(core.Invalid, "give either a task's id or --session NAME")
			}
			if len(args) == 0 {
				return show(cmd, a, api.SessionUnclaim, in, a.out.taskChanges)
			}
			in.ID = args[0]
			return show(cmd, a, api.TaskUnclaim, in, a.out.taskChange)
		},
	}
	cmd.Flags().StringVar(&in.ID, "session", "", "free every claim of `SESSION`")
	a.textFlag(cmd, &in.Why, "why", "the reason")
	return cmd
}

func (a *app) taskBlock() *cobra.Command {
	return a.withReason(api.TaskBlock, "what it waits for; required", &cobra.Command{
		Use:               "block ID",
		Short:             "Say that your task cannot go on",
		Example:           `wb task block T-12 --why "Need the column order from lead"`,
		ValidArgsFunction: a.completeTasks(core.TaskDoing),
	})
}

func (a *app) taskUnblock() *cobra.Command {
	return a.withReason(api.TaskUnblock, "what changed", &cobra.Command{
		Use:               "unblock ID",
		Short:             "Say that a blocked task can go on",
		Example:           "wb task unblock T-12",
		ValidArgsFunction: a.completeTasks(core.TaskBlocked),
	})
}

func (a *app) taskReject() *cobra.Command {
	return a.withReason(api.TaskReject, "what is wrong; required", &cobra.Command{
		Use:               "reject ID",
		Short:             "Send reported work back to its author",
		Example:           `wb task reject T-12 --why "An empty report writes no header row"`,
		ValidArgsFunction: a.completeTasks(core.TaskDone),
	})
}

func (a *app) taskCancel() *cobra.Command {
	return a.withReason(api.TaskCancel, "the reason", &cobra.Command{
		Use:               "cancel ID",
		Short:             "Give a task up",
		Long:              "Give a task up. Tasks that need it stay held up until that link is removed with `wb task edit --remove-needs`.",
		Example:           `wb task cancel T-12 --why "The import command was dropped"`,
		ValidArgsFunction: a.completeTasks(),
	})
}

func (a *app) taskReopen() *cobra.Command {
	return a.withReason(api.TaskReopen, "the reason", &cobra.Command{
		Use:               "reopen ID",
		Short:             "Open an accepted or cancelled task again",
		Example:           `wb task reopen T-12 --why "The encoder drops a trailing empty field"`,
		ValidArgsFunction: a.completeTasks(core.TaskAccepted, core.TaskCancelled),
	})
}

// withReason completes a verb that takes an id and --why.
func (a *app) withReason(endpoint api.Endpoint[core.TaskReason, core.TaskChange], usage string, cmd *cobra.Command) *cobra.Command {
	var why string
	a.textFlag(cmd, &why, "why", usage)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return show(cmd, a, endpoint, core.TaskReason{ID: args[0], Why: why}, a.out.taskChange)
	}
	return cmd
}
