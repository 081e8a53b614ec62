package main

import (
	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) taskCommand() *cobra.Command {
	return noun("task", "Plan, claim, report and accept work",
		a.taskAdd(), a.taskClaim(), a.taskReport(), a.taskAccept(),
		a.taskList(), a.taskReady(), a.taskShow(), a.taskGraph(), a.taskEdit(), a.taskNote(), a.taskProgress(), a.taskHandoff(),
		a.taskBlock(), a.taskUnblock(), a.taskUnclaim(), a.taskReject(), a.taskCancel(), a.taskReopen(), a.taskRelay(), a.taskConfirm(),
		a.taskStart(), a.taskVerify(), a.taskReview())
}

// taskFlags adds the flags that add and edit share.
func (a *app) taskFlags(cmd *cobra.Command, in *core.TaskAdd) {
	a.textFlag(cmd, &in.Body, "body", "what is to be done")
	a.textFlag(cmd, &in.Criteria, "criteria", "how to tell that it is done")
	flags := cmd.Flags()
	flags.StringVar(&in.Version, "version", "", "the `VERSION` that it is for")
	flags.StringSliceVar(&in.Needs, "needs", nil, "the `IDS` of tasks that must be accepted first")
	flags.StringVar(&in.Assignee, "assign", "", "the `SESSION` that is to do it")
	flags.StringVar(&in.Parent, "parent", "", "the `ID` of its work package")
	flags.StringSliceVar(&in.Labels, "labels", nil, "`LABELS` to find it by")
	in.Priority = flags.Int("priority", 2, "`N` from 0 (first) to 4")
	flags.StringVar(&in.Repo, "repo", "", "the `REPOSITORY` that it changes, as the bridge's config names it")
	flags.StringSliceVar(&in.Paths, "paths", nil, "the `PATHS` that it owns there")
	flags.StringVar(&in.ETA, "eta", "", "`WHEN` it should be done: 2h, 1d, 17:30 or a date")
	flags.StringVar(&in.Check, "check", "", "the `CHECK` that verifies it, as the bridge's config names it")
}

func (a *app) taskAdd() *cobra.Command {
	var in core.TaskAdd
	cmd := &cobra.Command{
		Use:   "add TITLE",
		Short: "Add a task",
		Example: `wb task add "Write the CSV encoder" --criteria "Quotes survive a round trip"
wb task add "Add the export command" --version v1.0 --needs T-1,T-2 --paths cmd/export/
wb task add "Port the parser" --body-file notes.md --priority 0`,
		RunE: func(cmd *cobra.Command, args []string) error {
			in.Title, in.Priority = args[0], given(cmd, "priority", in.Priority)
			return show(cmd, a, api.TaskAdd, in, func(t core.Task) { a.out.task(t.TaskBrief) })
		},
	}
	a.taskFlags(cmd, &in)
	return cmd
}

func (a *app) taskEdit() *cobra.Command {
	var in core.TaskAdd
	cmd := &cobra.Command{
		Use:   "edit ID",
		Short: "Change a task's fields",
		Long:  "Change the fields that you give; an empty value clears its field. Only the verbs change a status.",
		Example: `wb task edit T-2 --assign exporter --priority 1
wb task edit T-2 --add-needs T-5 --remove-needs T-1
wb task edit T-2 --version ""`,
		ValidArgsFunction: a.completeTasks(),
	}
	cmd.Flags().StringVar(&in.Title, "title", "", "a new `TITLE`")
	a.taskFlags(cmd, &in)
	addNeeds := cmd.Flags().StringSlice("add-needs", nil, "add the prerequisites `IDS`")
	removeNeeds := cmd.Flags().StringSlice("remove-needs", nil, "remove the prerequisites `IDS`")
	removeDecisions := cmd.Flags().StringSlice("remove-decisions", nil, "wait no longer for the decisions `IDS`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return show(cmd, a, api.TaskEdit, core.TaskEdit{
			ID: args[0], Title: given(cmd, "title", &in.Title), Body: given(cmd, "body", &in.Body),
			Criteria: given(cmd, "criteria", &in.Criteria), Version: given(cmd, "version", &in.Version),
			Needs: given(cmd, "needs", &in.Needs), AddNeeds: *addNeeds, RemoveNeeds: *removeNeeds, RemoveDecisions: *removeDecisions,
			Assignee: given(cmd, "assign", &in.Assignee), Parent: given(cmd, "parent", &in.Parent),
			Labels: given(cmd, "labels", &in.Labels), Priority: given(cmd, "priority", in.Priority),
			Repo: given(cmd, "repo", &in.Repo), Paths: given(cmd, "paths", &in.Paths),
			ETA: given(cmd, "eta", &in.ETA), Check: given(cmd, "check", &in.Check),
		}, a.out.taskChange)
	}
	return cmd
}

func (a *app) taskList() *cobra.Command {
	var in core.TaskList
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List tasks, the open ones by default",
		Example: `wb task list
wb task list --status done,blocked
wb task list --all --search tokenizer --limit 0 --json`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			empty := "No open tasks match; --all includes accepted and cancelled ones."
			if in.All || len(in.Status) > 0 {
				empty = "No tasks match."
			}
			return show(cmd, a, api.TaskList, in, a.out.taskList(empty))
		},
	}
	cmd.Flags().StringSliceVar(&in.Status, "status", nil, "only these `STATUSES`: todo, doing, blocked, done, accepted, cancelled; or ready alone")
	cmd.Flags().BoolVar(&in.All, "all", false, "include accepted and cancelled tasks")
	_ = cmd.RegisterFlagCompletionFunc("status", completeWords("ready", "todo", "doing", "blocked", "done", "accepted", "cancelled"))
	taskFilterFlags(cmd, &in)
	return cmd
}

func (a *app) taskReady() *cobra.Command {
	in := core.TaskList{Ready: true}
	cmd := &cobra.Command{
		Use:   "ready",
		Short: "List the tasks that can be claimed, best first",
		Example: `wb task ready
wb task ready --version v1.0 --limit 3`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return show(cmd, a, api.TaskList, in, a.out.taskList("Nothing is ready; `wb task list` shows what each task waits for."))
		},
	}
	taskFilterFlags(cmd, &in)
	return cmd
}

func taskFilterFlags(cmd *cobra.Command, in *core.TaskList) {
	cmd.Flags().StringVar(&in.Version, "version", "", "only tasks for `VERSION`")
	cmd.Flags().StringVar(&in.Assignee, "assignee", "", "only tasks of `SESSION`")
	cmd.Flags().StringVar(&in.Label, "label", "", "only tasks with `LABEL`")
	cmd.Flags().StringVar(&in.Search, "search", "", "only tasks that hold `WORDS`")
	pageFlags(cmd, &in.Page)
}

func (a *app) taskShow() *cobra.Command {
	return &cobra.Command{
		Use:   "show ID",
		Short: "Show a task with its history",
		Example: `wb task show T-12
wb task show 12 --json`,
		ValidArgsFunction: a.completeTasks(core.TaskTodo, core.TaskDoing, core.TaskBlocked, core.TaskDone, core.TaskAccepted, core.TaskCancelled),
		RunE:              showRef(a, api.TaskShow, a.out.taskDetail),
	}
}
