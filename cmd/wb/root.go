package main

import (
	"strings"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/client"
	"wb/internal/home"
)

// app is one run of the command line.
type app struct {
	// The flags that every command takes.
	json                                  bool
	key, workbench, as, server, tokenFile string

	agent agent
	out   *printer
	// found and connection are set when they are first needed.
	found      *home.Home
	connection *client.Client
	stdinRead  bool
	// toolCall is set for a call from `wb mcp`, which has no stdin, so that "-" is text.
	toolCall bool
}

func (a *app) rootCommand() *cobra.Command {
	var showVersion, ascii bool
	root := &cobra.Command{
		Use:   "wb",
		Short: "A cockpit for a team of AI coding agents",
		Long: `wb is a cockpit for a team of AI coding agents. Agents plan, claim and report work;
done is not accepted until someone else accepts it with evidence.

With no command, wb sets up and starts what is missing, and opens the cockpit.

Exit status: 1 internal, 2 invalid, 3 not found, 4 conflict, 5 not allowed, 6 unreachable.`,
		Example: `wb
wb task add "Write the CSV encoder"
wb task list --json`,
		PersistentPreRunE: refuseEmptyFlags,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if showVersion {
				return a.print(map[string]string{"version": buildVersion()}, func() { a.out.line("wb %s", buildVersion()) })
			}
			return a.openCockpit(cmd.Context(), ascii)
		},
	}
	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	root.Flags().BoolVar(&showVersion, "version", false, "print wb's version")
	asciiFlag(root, &ascii)
	flags := root.PersistentFlags()
	flags.BoolVar(&a.json, "json", false, "print the API's object and nothing else")
	flags.StringVar(&a.key, "key", "", "make a write safe to repeat: the same `KEY` takes effect once")
	flags.StringVarP(&a.workbench, "workbench", "w", "", "use the workbench called `NAME`")
	flags.StringVar(&a.as, "as", "", "act as `SESSION` (or set WB_SESSION)")
	flags.StringVar(&a.server, "server", "", "call the server at `URL`, with --token-file")
	flags.StringVar(&a.tokenFile, "token-file", "", "read the token from `FILE` (or set WB_TOKEN_FILE)")
	root.SetFlagErrorFunc(flagError)

	section := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, command := range commands {
			command.GroupID = title
		}
		root.AddCommand(commands...)
	}
	cobra.EnableCommandSorting = false
	section("Work:", a.taskCommand(), a.versionCommand(), a.applyCommand(), a.briefCommand(), a.eventsCommand())
	section("Agents:", a.sessionCommand(), a.sendCommand(), a.requestCommand(), a.messageCommand(), a.skillCommand(), a.mcpCommand())
	section("Chain of command:", a.decisionCommand(), a.inboxCommand(), a.noticesCommand(), a.escalateCommand(), a.outboxCommand(),
		a.targetCommand(), a.pauseCommand(), a.resumeCommand(), a.incidentCommand())
	section("Teams and automation:", a.agentCommand(), a.crewCommand(), a.dispatchCommand(), a.evalCommand(), a.askCommand(),
		a.pipelineCommand(), a.scheduleCommand(), a.specCommand())
	section("Cost, files and data:", a.usageCommand(), a.budgetCommand(), a.fileCommand(), a.importCommand(), a.exportCommand(), a.notifyCommand())
	section("Workbench:", a.tuiCommand(), a.webCommand(), a.clusterCommand(), a.jobCommand(), a.demoCommand(), a.initCommand(), a.upCommand(),
		a.downCommand(), a.restartCommand(), a.statusCommand(), a.logsCommand(), a.serveCommand(), a.connectCommand(), a.bridgeCommand(),
		a.tokenCommand(), a.configCommand(), a.doctorCommand(), a.serviceCommand(), a.backupCommand(), a.restoreCommand(),
		a.completionCommand(), a.linkCommand(), a.farEndCommand())
	a.finish(root)
	return root
}

// noun is a command that only holds verbs. Its example is the first of each verb's.
func noun(name, short string, verbs ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
	cmd.AddCommand(verbs...)
	for _, verb := range verbs[:min(len(verbs), 4)] {
		first, _, _ := strings.Cut(verb.Example, "\n")
		cmd.Example += first + "\n"
	}
	return cmd
}

// finish gives cmd and those below it what they all have in common.
func (a *app) finish(cmd *cobra.Command) {
	cmd.Args = checkArguments
	cmd.SuggestionsMinimumDistance = 2
	cmd.Example = "  " + strings.ReplaceAll(strings.TrimSpace(cmd.Example), "\n", "\n  ")
	a.completeFlags(cmd)
	for _, child := range cmd.Commands() {
		a.finish(child)
	}
}

// checkArguments holds a command to its usage line, in which [X] is optional and X... repeats.
func checkArguments(cmd *cobra.Command, args []string) error {
	if cmd.HasSubCommands() && len(args) > 0 && !strings.Contains(cmd.Use, " ") {
		advice := "see `" + cmd.CommandPath() + " --help`"
		if similar := cmd.SuggestionsFor(args[0]); len(similar) > 0 {
			advice = "did you mean " + strings.Join(similar, " or ") + "?"
		}
		return core.Errorf(core.Invalid, "%q is not a command of `%s`; %s", args[0], cmd.CommandPath(), advice)
	}
	places := strings.Fields(cmd.Use)[1:]
	usage := strings.Join(append([]string{cmd.CommandPath()}, places...), " ")
	switch {
	case len(args) < len(places) && !strings.HasPrefix(places[len(args)], "["):
		return core.Errorf(core.Invalid, "%s is missing; the command is `%s`", strings.TrimSuffix(places[len(args)], "..."), usage)
	case len(args) > len(places) && !strings.HasSuffix(cmd.Use, "..."):
		return core.Errorf(core.Invalid, "%q is one argument too many for `%s`; put text that has spaces in quotes", args[len(places)], usage)
	}
	return nil
}

// refuseEmptyFlags keeps a script's unset variable from acting as the owner, or on another workbench.
func refuseEmptyFlags(cmd *cobra.Command, _ []string) error {
	for _, name := range []string{"as", "key", "server", "token-file", "workbench"} {
		if flag := cmd.Flag(name); flag.Changed && strings.TrimSpace(flag.Value.String()) == "" {
			return core.Errorf(core.Invalid, "--%s is empty; give it a value, or leave it out", name)
		}
	}
	return nil
}

func flagError(cmd *cobra.Command, err error) error {
	advice := "see `" + cmd.CommandPath() + " --help`"
	switch {
	case err.Error() == "unknown flag: --status" && cmd.HasParent() && cmd.Parent().Name() == "task":
		advice = "only a verb changes a status: claim, block, report, accept and the others in `wb task --help`"
	case strings.HasPrefix(err.Error(), "unknown shorthand") || strings.HasPrefix(err.Error(), "bad flag syntax"):
		advice = "put -- before text that starts with a dash, or " + advice
	}
	return core.Errorf(core.Invalid, "%v; %s", err, advice)
}

func asciiFlag(cmd *cobra.Command, ascii *bool) {
	cmd.Flags().BoolVar(ascii, "ascii", false, "draw with 7-bit characters")
}
