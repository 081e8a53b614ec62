package main

import (
	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
	"wb/internal/shell"
)

// onSession completes a command whose first argument is a session.
func (a *app) onSession(cmd *cobra.Command, run func(*cobra.Command, []string) error) *cobra.Command {
	cmd.ValidArgsFunction, cmd.RunE = firstArgument(a.completeSessions), run
	return cmd
}

func (a *app) sessionInspect() *cobra.Command {
	return a.onSession(&cobra.Command{
		Use: "inspect SESSION", Short: "Show a conversation's to-do list, subagents, queue and context use", Example: "wb session inspect parser",
	}, showRef(a, api.SessionInspect, a.out.inspection))
}

func (a *app) sessionCompact() *cobra.Command {
	return a.onSession(&cobra.Command{
		Use: "compact SESSION", Short: "Have the host shorten a conversation's context", Example: "wb session compact parser",
	}, showRef(a, api.SessionCompact, a.out.session))
}

func (a *app) sessionRestart() *cobra.Command {
	return a.onSession(&cobra.Command{
		Use: "restart SESSION", Short: "Restart a queue that an interrupt or a usage limit has stopped", Example: "wb session restart lead",
	}, showRef(a, api.SessionRestart, a.out.session))
}

func (a *app) sessionFork() *cobra.Command {
	return a.onSession(&cobra.Command{
		Use: "fork SESSION [NAME]", Short: "Copy a conversation into a new executor", Example: "wb session fork parser parser-b",
	}, func(cmd *cobra.Command, args []string) error {
		return show(cmd, a, api.SessionFork, core.SessionFork{ID: args[0], Name: cmd.Flags().Arg(1)}, a.out.session)
	})
}

func (a *app) sessionRewind() *cobra.Command {
	var in core.SessionRewind
	cmd := &cobra.Command{
		Use:   "rewind SESSION",
		Short: "Drop a conversation's last turns, and perhaps send one anew",
		Long: `Drop a conversation's last turns, on its host too; files are not changed back. Without --keep or
--before, --text and --regenerate replace the last turn.`,
		Example: `wb session rewind parser --keep 3
wb session rewind parser --before M-40 --text "Use the streaming decoder instead"
wb session rewind parser --regenerate`,
	}
	keep := cmd.Flags().Int("keep", 0, "keep the first `N` turns")
	cmd.Flags().StringVar(&in.Before, "before", "", "drop the message `ID` and all after it")
	a.textFlag(cmd, &in.Text, "text", "send this in place of the first message dropped")
	cmd.Flags().BoolVar(&in.Regenerate, "regenerate", false, "send the first message dropped again")
	_ = cmd.RegisterFlagCompletionFunc("before", func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return a.completeMessages()(cmd, nil, typed)
	})
	return a.onSession(cmd, func(cmd *cobra.Command, args []string) error {
		in.ID, in.Keep = args[0], given(cmd, "keep", keep)
		return show(cmd, a, api.SessionRewind, in, a.out.session)
	})
}

func (a *app) sessionDelete() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "delete SESSION",
		Short:   "Erase a conversation, in wb and on its host",
		Long:    `Erase a conversation, in wb and on its host. This cannot be undone; "wb session archive" keeps it.`,
		Example: "wb session delete scratch --yes",
	}
	sure := cmd.Flags().Bool("yes", false, "do erase it; required")
	return a.onSession(cmd, func(cmd *cobra.Command, args []string) error {
		if !*sure {
			return core.Errorf(core.Invalid, "this erases the conversation of %s for good, on its host too; add --yes, or keep it with `wb session archive`", args[0])
		}
		return show(cmd, a, api.SessionDelete, core.Ref{ID: args[0]}, a.out.session)
	})
}

// sessionOpen prints the command and does not run it: it came through the server, which may not
// decide what runs on a workstation.
func (a *app) sessionOpen() *cobra.Command {
	return a.onSession(&cobra.Command{
		Use:     "open SESSION",
		Short:   "Carry on with a conversation in its host's own interface",
		Long:    "Have the bridge let go of a conversation, and print the command that opens it in its host's own interface. wb then follows it as attached.",
		Example: "wb session open parser",
	}, showRef(a, api.SessionOpen, func(opened core.Opened) {
		a.out.session(opened.Session)
		a.out.aside("Run this where bridge %s runs:", opened.Bridge)
		a.out.line("%s", onlyIf(opened.Directory != "", shell.Quote("cd", opened.Directory)+" && ")+shell.Quote(opened.Command...))
	}))
}
