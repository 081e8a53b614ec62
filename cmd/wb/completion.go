package main

import (
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
	"wb/internal/home"
)

func (a *app) completionCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "completion SHELL",
		Short:     "Print the completion script for bash, zsh or fish",
		Long:      "Print the completion script for bash, zsh or fish. It completes ids and names from the running workbench.",
		ValidArgs: []string{"bash", "zsh", "fish"},
		Example: `source <(wb completion bash)
wb completion zsh > "${fpath[1]}/_wb"
wb completion fish > ~/.config/fish/completions/wb.fish`,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch args[0] {
			case "bash":
				return cmd.Root().GenBashCompletionV2(a.out.w, true)
			case "zsh":
				return cmd.Root().GenZshCompletion(a.out.w)
			case "fish":
				return cmd.Root().GenFishCompletion(a.out.w, true)
			}
			return core.Errorf(core.Invalid, "there is no completion for %q; use bash, zsh or fish", args[0])
		},
	}
}

// completeFlags completes the flags whose names mean the same in every command.
func (a *app) completeFlags(cmd *cobra.Command) {
	offer := func(complete cobra.CompletionFunc, flags ...string) {
		for _, flag := range flags {
			if cmd.Flags().Lookup(flag) != nil || !cmd.HasParent() && cmd.PersistentFlags().Lookup(flag) != nil {
				_ = cmd.RegisterFlagCompletionFunc(flag, complete)
			}
		}
	}
	if !cmd.HasParent() {
		offer(a.completeSessions, "as")
		offer(completeWorkbenches, "workbench")
		offer(completeFiles, "token-file")
		return
	}
	offer(a.completeSessions, "assign", "assignee", "session", "to")
	offer(a.completeVersions, "version", "into", "before")
	offer(a.completeTaskIDs, "needs", "add-needs", "remove-needs", "parent", "task", "tasks")
	offer(a.completeHosts, "host")
	offer(completeWords("controller", "deputy", "executor", "liaison"), "role")
}

// live offers a list's items. A server that is away or slow gives none, and never hangs the shell.
func live[In, Item any](cmd *cobra.Command, a *app, endpoint api.Endpoint[In, core.List[Item]], in In, typed string,
	describe func(Item) (name, hint string),
) ([]string, cobra.ShellCompDirective) {
	ctx, cancel := context.WithTimeout(cmd.Context(), 2*time.Second)
	defer cancel()
	list, _ := call(ctx, a, endpoint, in)
	// Only the last of several ids is being typed.
	before := typed[:strings.LastIndex(typed, ",")+1]
	var offers []string
	for _, item := range list.Items {
		if name, hint := describe(item); strings.HasPrefix(strings.ToLower(before+name), strings.ToLower(typed)) {
			offers = append(offers, cobra.CompletionWithDesc(before+name, clip(hint, 80)))
		}
	}
	return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

// completeTasks offers the tasks that have one of the statuses, or with none the open ones.
func (a *app) completeTasks(statuses ...core.TaskStatus) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 && !strings.HasSuffix(cmd.Use, "...") {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		in := core.TaskList{Page: core.Page{Limit: new(1000)}}
		for _, status := range statuses {
			in.Status = append(in.Status, string(status))
		}
		return live(cmd, a, api.TaskList, in, typed, func(t core.Task) (string, string) { return t.ID.String(), t.Title })
	}
}

func (a *app) completeTaskIDs(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return a.completeTasks()(cmd, nil, typed)
}

func (a *app) completeMessages(statuses ...string) cobra.CompletionFunc {
	return firstArgument(func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return live(cmd, a, api.MessageList, core.MessageList{Status: statuses}, typed, func(m core.Message) (string, string) { return m.ID.String(), m.Text })
	})
}

func (a *app) completeSessions(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	all := core.SessionList{Page: core.Page{Limit: new(0)}}
	return live(cmd, a, api.SessionList, all, typed, func(s core.Session) (string, string) { return s.Name, string(s.Role) })
}

func (a *app) completeVersions(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return live(cmd, a, api.VersionList, core.None{}, typed, func(v core.Version) (string, string) { return v.ID, v.Goal })
}

func (a *app) completeTokens(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return live(cmd, a, api.TokenList, core.TokenList{}, typed, func(t core.Token) (string, string) { return t.ID, string(t.Kind) })
}

func (a *app) completeHosts(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
	ctx, cancel := context.WithTimeout(cmd.Context(), 2*time.Second)
	defer cancel()
	names, _ := a.availableHosts(ctx)
	for i := range names {
		names[i] = clip(names[i], 80)
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func completeWorkbenches(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	survey, _ := home.Look(home.Project{})
	return survey.Names(), cobra.ShellCompDirectiveNoFileComp
}

func completeFiles(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveDefault
}

func completeWords(words ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
}

func firstArgument(complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return complete(cmd, args, typed)
	}
}
