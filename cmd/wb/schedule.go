package main

import (
	_ "time/tzdata" // A schedule's zone must load on a machine that has no zone files.

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) scheduleCommand() *cobra.Command {
	return noun("schedule", "Send an agent a text at set times", a.scheduleAdd(), a.scheduleList(), a.scheduleShow(), a.scheduleLogs(), a.scheduleEdit(),
		a.scheduleVerb("pause", "Stop a schedule from falling due", api.SchedulePause),
		a.scheduleVerb("resume", "Go on with a schedule's next due time", api.ScheduleResume),
		a.scheduleVerb("run", "Run a schedule now, and leave its due times as they are", api.ScheduleRun),
		a.scheduleVerb("remove", "End a schedule for good; its log stays", api.ScheduleRemove))
}

// scheduleFlags adds the flags that add and edit share, and returns the function that gives them.
func scheduleFlags(cmd *cobra.Command) func() (core.ScheduleEdit, error) {
	var in core.ScheduleEdit
	flags := cmd.Flags()
	flags.StringVar(&in.At, "at", "", "run once at `TIME`: 2h, 17:30 or \"2026-12-30 09:00\"; with --every, the first time")
	flags.StringVar(&in.Every, "every", "", "run every `SPAN`, of at least a minute: 30m, 2h, 1d")
	flags.StringVar(&in.Cron, "cron", "", "run by `RULE`: minute, hour, day, month and weekday, or @hourly, @daily and so on")
	flags.StringVar(&in.Zone, "zone", "", "read times in `ZONE`, such as Asia/Shanghai, and not in the server's")
	flags.StringVar(&in.Session, "session", "", "send it to `SESSION`")
	flags.StringVar(&in.Agent, "agent", "", "send it to a session of its own, of `AGENT`")
	cwd := fileFlag(cmd, "cwd", "start --agent in `DIR`")
	flags.StringVar(&in.Missed, "missed", "", "the `POLICY` for a run that cannot start on time: run_once (late; the default) or skip")
	flags.StringVar(&in.Tell, "tell", "", "`WHO` gets each result: creator (the default) or person")
	_ = cmd.RegisterFlagCompletionFunc("missed", completeWords("run_once", "skip"))
	_ = cmd.RegisterFlagCompletionFunc("tell", completeWords("creator", "person"))
	return func() (_ core.ScheduleEdit, err error) {
		in.Directory, err = absoluteOrNone(*cwd)
		return in, err
	}
}

func (a *app) scheduleAdd() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add [TEXT]",
		Short: "Add a schedule",
		Long: `Add a schedule. Each run is a message to one session: with no --session or --agent your own, or
from the person the controller. Its reply comes back as a notice. A due time is skipped while the
run before has not ended.`,
		Example: `wb schedule add "Summarise yesterday's commits" --cron "0 9 * * mon-fri" --zone Asia/Shanghai
wb schedule add "Run the tests, and say what fails" --every 2h --agent codex --missed skip
wb schedule add "Tag the release" --at 17:30 --session lead`,
	}
	readText, readFlags := a.textArgument(cmd), scheduleFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		flags, err := readFlags()
		if err != nil {
			return err
		}
		in := core.ScheduleAdd{ScheduleTiming: flags.ScheduleTiming, ScheduleTarget: flags.ScheduleTarget, Missed: flags.Missed, Tell: flags.Tell}
		if in.Text, err = readText(args); err != nil {
			return err
		}
		if in.Agent != "" {
			if in.Directory, err = a.workDirectory(in.Directory); err != nil {
				return err
			}
		}
		return show(cmd, a, api.ScheduleAdd, in, a.out.scheduleChange)
	}
	return cmd
}

func (a *app) scheduleEdit() *cobra.Command {
	var text string
	cmd := &cobra.Command{
		Use:   "edit ID",
		Short: "Change a schedule's text, rule or target",
		Long:  "Change what the flags name. --at, --every or --cron replaces the rule, and starts a completed schedule again.",
		Example: `wb schedule edit SC-1 --cron "30 9 * * *"
wb schedule edit SC-1 --text "Summarise the week" --session lead`,
		ValidArgsFunction: firstArgument(a.completeSchedules),
	}
	a.textFlag(cmd, &text, "text", "what to send")
	readFlags := scheduleFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in, err := readFlags()
		if err != nil {
			return err
		}
		in.ID, in.Text = args[0], text
		return show(cmd, a, api.ScheduleEdit, in, a.out.scheduleChange)
	}
	return cmd
}

func (a *app) scheduleList() *cobra.Command {
	var in core.ScheduleList
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List schedules",
		Example: "wb schedule list",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return show(cmd, a, api.ScheduleList, in, listOf(a.out, "No schedule matches; see `wb schedule add --help`.", a.out.scheduleRow))
		},
	}
	cmd.Flags().StringSliceVar(&in.Status, "status", nil, "only these `STATUSES`: active, paused, completed, removed")
	cmd.Flags().BoolVar(&in.All, "all", false, "include those that were removed")
	pageFlags(cmd, &in.Page)
	return cmd
}

func (a *app) scheduleShow() *cobra.Command {
	return &cobra.Command{
		Use:               "show ID",
		Short:             "Show a schedule and its next due times",
		Example:           "wb schedule show SC-1",
		ValidArgsFunction: firstArgument(a.completeSchedules),
		RunE:              showRef(a, api.ScheduleShow, func(s core.ScheduleDetail) { a.out.scheduleDetail(s) }),
	}
}

func (a *app) scheduleLogs() *cobra.Command {
	var in core.ScheduleLogs
	cmd := &cobra.Command{
		Use:               "logs ID",
		Short:             "List what became of each due time, newest first",
		Example:           "wb schedule logs SC-1 --limit 5",
		ValidArgsFunction: firstArgument(a.completeSchedules),
		RunE: func(cmd *cobra.Command, args []string) error {
			in.ID = args[0]
			return show(cmd, a, api.ScheduleLogs, in, listOf(a.out, "It has not run yet.", a.out.scheduleRunRow))
		},
	}
	pageFlags(cmd, &in.Page)
	return cmd
}

func (a *app) scheduleVerb(verb, short string, endpoint api.Endpoint[core.Ref, core.ScheduleDetail]) *cobra.Command {
	return &cobra.Command{
		Use:               verb + " ID",
		Short:             short,
		Example:           "wb schedule " + verb + " SC-1",
		ValidArgsFunction: firstArgument(a.completeSchedules),
		RunE:              showRef(a, endpoint, func(s core.ScheduleDetail) { a.out.row(a.out.scheduleRow(s.Schedule)...) }),
	}
}

func (a *app) completeSchedules(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return live(cmd, a, api.ScheduleList, core.ScheduleList{}, typed, func(s core.Schedule) (string, string) { return s.ID.String(), s.Text })
}
