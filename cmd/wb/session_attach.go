package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

const showStepsUsage = "also mirror the titles of an attached session's tool calls"

func attachFlags(cmd *cobra.Command, in *core.SessionAttach) {
	cmd.Flags().StringVar(&in.Role, "role", "", roleUsage)
	cmd.Flags().BoolVar(&in.History, "history", false, "mirror the earlier turns too")
	cmd.Flags().BoolVar(&in.ShowSteps, "show-steps", false, showStepsUsage)
	cmd.Flags().BoolVar(&in.Replace, "replace", false, "take the place of the session NAME, with its role, tasks and notices")
}

func (a *app) sessionAttach() *cobra.Command {
	var in core.SessionAttach
	cmd := &cobra.Command{
		Use:   "attach [NAME]",
		Short: "Give the conversation that you are in its identity",
		Long: `Give the conversation that you are in its identity. An agent runs this itself, in its project's directory.
From then on wb can send it messages, and mirrors what the person and the agent write there.`,
		Example: `wb session attach lead
wb session attach reviewer --role deputy --history
wb session attach lead --replace`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if len(args) > 0 {
				in.Name = args[0]
			}
			if in.Directory, err = os.Getwd(); err != nil {
				return fmt.Errorf("find the current directory: %w", err)
			}
			if in.Machine, err = os.Hostname(); err != nil {
				return fmt.Errorf("find this machine's name: %w", err)
			}
			return show(cmd, a, api.SessionAttach, in, func(s core.Session) {
				a.out.session(s)
				if s.Bridge == "" {
					a.out.aside("No bridge reaches this conversation, so nothing wakes you; read `wb inbox` yourself.")
				}
				a.out.aside("Next: wb brief")
			})
		},
	}
	attachFlags(cmd, &in)
	return cmd
}

func (a *app) sessionDiscover() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "discover",
		Short:   "List a host's own conversations, to adopt one",
		Long:    "List a host's own conversations in the directories that its bridge allows.",
		Example: "wb session discover --host codex",
	}
	chosenHost := a.hostFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		host, err := chosenHost(cmd.Context())
		if err != nil {
			return err
		}
		return show(cmd, a, api.HostDiscover, host, func(list core.List[core.Discovered]) {
			listOf(a.out, host.Host+" has no conversation in the allowed directories.", func(d core.Discovered) []cell {
				remarks := join([]string{onlyIf(d.Open != nil && *d.Open, "open"), labelled("in wb as", d.Session)})
				return []cell{a.out.id(d.ID), a.out.muted(when(d.UpdatedAt)), a.out.muted(d.Directory), {text: remarked(clip(d.Title, 80), remarks)}}
			})(list)
			if len(list.Items) > 0 {
				a.out.aside("To adopt one: wb session adopt ID NAME --host %s", host.Host)
			}
		})
	}
	return cmd
}

func (a *app) sessionAdopt() *cobra.Command {
	var in core.SessionAdopt
	cmd := &cobra.Command{
		Use:   "adopt ID [NAME]",
		Short: "Make a session of a conversation that discover listed",
		Long:  "Make a session of a conversation that discover listed; the start of its id is enough. It is attached where its host allows, and otherwise managed.",
		Example: `wb session adopt 019a7c lead --host codex --history
wb session adopt 019a7c parser --host codex --managed`,
	}
	chosenHost := a.hostFlags(cmd)
	attachFlags(cmd, &in.SessionAttach)
	cmd.Flags().BoolVar(&in.Managed, "managed", false, "have the bridge resume it, in place of the host's own interface")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if in.HostQuery, err = chosenHost(cmd.Context()); err != nil {
			return err
		}
		found, err := a.discovered(cmd.Context(), in.HostQuery, strings.TrimSpace(args[0]))
		if err != nil {
			return err
		}
		if in.NativeID, in.Directory = found.ID, found.Directory; len(args) > 1 {
			in.Name = args[1]
		}
		return show(cmd, a, api.SessionAdopt, in, a.out.session)
	}
	return cmd
}

func (a *app) discovered(ctx context.Context, host core.HostQuery, id string) (core.Discovered, error) {
	// The caller's --key belongs to the adoption, not to this look.
	look := *a
	look.key = ""
	list, err := call(ctx, &look, api.HostDiscover, host)
	if err != nil {
		return core.Discovered{}, err
	}
	if i := slices.IndexFunc(list.Items, func(d core.Discovered) bool { return d.ID == id }); i >= 0 {
		return list.Items[i], nil
	}
	switch found := slices.DeleteFunc(list.Items, func(d core.Discovered) bool { return id == "" || !strings.HasPrefix(d.ID, id) }); len(found) {
	case 0:
		return core.Discovered{}, core.Errorf(core.NotFound, "%s has no conversation %q; see `wb session discover --host %[1]s`", host.Host, id)
	case 1:
		return found[0], nil
	default:
		return core.Discovered{}, core.Errorf(core.Invalid, "%d conversations start with %q; give more of the id", len(found), id)
	}
}
