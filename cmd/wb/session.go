package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
	"wb/internal/home"
)

const roleUsage = "its `ROLE`: controller, deputy, executor or liaison"

func (a *app) sessionCommand() *cobra.Command {
	return noun("session", "Start, attach and inspect agents' conversations",
		a.sessionNew(), a.sessionAttach(), a.sessionRegister(), a.sessionList(), a.sessionShow(), a.sessionHistory(),
		a.sessionEdit(), a.sessionTest(), a.sessionInspect(), a.sessionStop(), a.sessionRestart(), a.sessionOpen(), a.sessionFork(),
		a.sessionRewind(), a.sessionCompact(), a.sessionArchive(), a.sessionDelete(),
		a.sessionHosts(), a.sessionModels(), a.sessionDiscover(), a.sessionAdopt())
}

func (a *app) sessionNew() *cobra.Command {
	var in core.SessionNew
	cmd := &cobra.Command{
		Use:   "new NAME",
		Short: "Have the bridge start an agent",
		Long: `Have the bridge start an agent. With no --role, the first session is the controller and later
ones are executors. "wb session show" says when its host has created the conversation.`,
		Example: `wb session new lead --host codex
wb session new parser --host codex --role executor --cwd ../parser
wb session new review --agent reviewer`,
	}
	cmd.Flags().StringVar(&in.Host, "host", "", "the agent program, `HOST`, of those that wb session hosts lists")
	cmd.Flags().StringVar(&in.Agent, "agent", "", "start it from `AGENT`, of those that wb agent list shows, or CREW/MEMBER")
	cmd.Flags().StringVar(&in.Role, "role", "", roleUsage)
	cmd.Flags().StringVar(&in.Bridge, "bridge", "", "the `BRIDGE` to use, if several have the host")
	modelFlags(cmd, &in.Model, &in.Effort)
	cwd := fileFlag(cmd, "cwd", "work in `DIR`; if absent, this one if it is allowed, or else the first that is")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		in.Name, in.Directory = args[0], a.allowedHere()
		if *cwd != "" {
			if in.Directory, err = filepath.Abs(*cwd); err != nil {
				return err
			}
		}
		if in.Agent != "" {
			if err := a.rereadDefinitions(cmd.Context()); err != nil {
				return err
			}
		}
		return show(cmd, a, api.SessionNew, in, a.out.session)
	}
	return cmd
}

func modelFlags(cmd *cobra.Command, model, effort *string) {
	cmd.Flags().StringVar(model, "model", "", "the `MODEL`, of those that wb session models lists; the host's default if empty")
	cmd.Flags().StringVar(effort, "effort", "", "the reasoning `EFFORT`; the host's default if empty")
}

// allowedHere is the current directory if this machine's bridge may run agents in it.
func (a *app) allowedHere() string {
	h, err := a.home()
	if err != nil {
		return ""
	}
	if project, err := home.ProjectAt("."); err == nil && h.Allows(project.Here) {
		return project.Here
	}
	return ""
}

func (a *app) sessionRegister() *cobra.Command {
	var in core.SessionRegister
	cmd := &cobra.Command{
		Use:   "register NAME",
		Short: "Add a session that has no host, such as a script",
		Long:  "Add a session that has no host, such as a script. It then calls wb with --as NAME, or with WB_SESSION set.",
		Example: `wb session register nightly
wb session register reviewer --role deputy`,
	}
	cmd.Flags().StringVar(&in.Role, "role", "", roleUsage)
	cwd := fileFlag(cmd, "cwd", "the `DIR` that it works in")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		in.Name = args[0]
		if *cwd != "" {
			if in.Directory, err = filepath.Abs(*cwd); err != nil {
				return err
			}
		}
		return show(cmd, a, api.SessionRegister, in, a.out.session)
	}
	return cmd
}

func (a *app) sessionList() *cobra.Command {
	var in core.SessionList
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List sessions, the active ones by default",
		Example: `wb session list
wb session list --all --json`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return show(cmd, a, api.SessionList, in, listOf(a.out, "No sessions; start one with `wb session new NAME --host codex`.", a.out.sessionRow))
		},
	}
	cmd.Flags().BoolVar(&in.All, "all", false, "include archived sessions")
	pageFlags(cmd, &in.Page)
	return cmd
}

func (a *app) sessionShow() *cobra.Command {
	return &cobra.Command{
		Use:               "show SESSION",
		Short:             "Show what is known of a session",
		Example:           "wb session show lead",
		ValidArgsFunction: firstArgument(a.completeSessions),
		RunE:              showRef(a, api.SessionShow, a.out.sessionDetail),
	}
}

func (a *app) sessionHistory() *cobra.Command {
	var in core.SessionHistory
	cmd := &cobra.Command{
		Use:               "history SESSION",
		Short:             "Print a session's latest messages and replies",
		Example:           "wb session history lead --limit 5",
		ValidArgsFunction: firstArgument(a.completeSessions),
		RunE: func(cmd *cobra.Command, args []string) error {
			in.ID = args[0]
			return show(cmd, a, api.SessionHistory, in, func(list core.List[core.Message]) {
				if len(list.Items) == 0 {
					a.out.aside("No messages.")
				}
				for _, message := range list.Items {
					a.out.messageDetail(message)
				}
				printRest(a.out, list)
			})
		},
	}
	pageFlags(cmd, &in.Page)
	return cmd
}

func (a *app) sessionEdit() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "edit SESSION",
		Short: "Change a session's name, role, model or directory",
		Example: `wb session edit S-3 --name parser
wb session edit parser --role controller --handover
wb session edit parser --effort high`,
		ValidArgsFunction: firstArgument(a.completeSessions),
	}
	name := cmd.Flags().String("name", "", "a new `NAME`")
	role := cmd.Flags().String("role", "", roleUsage)
	handover := cmd.Flags().Bool("handover", false, "take the role from its holder, who becomes an executor")
	var model, effort string
	modelFlags(cmd, &model, &effort)
	cwd := fileFlag(cmd, "cwd", "move to `DIR`, where its host starts a new conversation")
	showSteps := cmd.Flags().Bool("show-steps", false, showStepsUsage+"; --show-steps=false stops that")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if *cwd != "" {
			if *cwd, err = filepath.Abs(*cwd); err != nil {
				return err
			}
		}
		edit := core.SessionEdit{
			ID: args[0], Name: given(cmd, "name", name), Role: given(cmd, "role", role), Handover: *handover, Model: given(cmd, "model", &model),
			Effort: given(cmd, "effort", &effort), Directory: given(cmd, "cwd", cwd), ShowSteps: given(cmd, "show-steps", showSteps),
		}
		return show(cmd, a, api.SessionEdit, edit, a.out.session)
	}
	return cmd
}

func (a *app) sessionStop() *cobra.Command {
	return &cobra.Command{
		Use:               "stop SESSION",
		Short:             "Stop a session's running turn",
		Example:           "wb session stop parser",
		ValidArgsFunction: firstArgument(a.completeSessions),
		RunE: showRef(a, api.SessionStop, func(s core.Session) {
			a.out.session(s)
			if s.InFlight != 0 {
				a.out.aside("The bridge has been asked to stop %s; `wb message show %[1]s` says when it has.", s.InFlight)
			}
		}),
	}
}

func (a *app) sessionArchive() *cobra.Command {
	return &cobra.Command{
		Use:               "archive SESSION",
		Short:             "End a session, and keep its history",
		Example:           "wb session archive parser",
		ValidArgsFunction: firstArgument(a.completeSessions),
		RunE:              showRef(a, api.SessionArchive, a.out.session),
	}
}
