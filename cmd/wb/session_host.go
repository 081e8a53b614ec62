package main

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

// hostFlags adds --host and --bridge, and returns the function that gives them. With no --host
// that is the only one available.
func (a *app) hostFlags(cmd *cobra.Command) func(context.Context) (core.HostQuery, error) {
	var in core.HostQuery
	cmd.Flags().StringVar(&in.Host, "host", "", "the agent program, `HOST`; needed if there are several")
	cmd.Flags().StringVar(&in.Bridge, "bridge", "", "the `BRIDGE` to use, if several have the host")
	return func(ctx context.Context) (core.HostQuery, error) {
		if in.Host != "" {
			return in, nil
		}
		names, err := a.availableHosts(ctx)
		switch {
		case err != nil:
			return in, err
		case len(names) == 0:
			return in, core.Errorf(core.Conflict, "no agent program is available; `wb session hosts` says why")
		case len(names) > 1:
			return in, core.Errorf(core.Invalid, "say which with --host: %s", join(names))
		}
		in.Host = names[0]
		return in, nil
	}
}

func (a *app) availableHosts(ctx context.Context) ([]string, error) {
	status, err := call(ctx, a, api.Status, core.None{})
	var names []string
	for _, bridge := range status.Bridges {
		for _, host := range bridge.Hosts {
			if host.Available && !slices.Contains(names, host.Name) {
				names = append(names, host.Name)
			}
		}
	}
	return names, err
}

func (a *app) sessionHosts() *cobra.Command {
	return &cobra.Command{
		Use:     "hosts",
		Short:   "List each bridge's agent programs, and what each can do",
		Example: "wb session hosts",
		RunE: func(cmd *cobra.Command, _ []string) error {
			status, err := call(cmd.Context(), a, api.Status, core.None{})
			if err != nil {
				return err
			}
			return a.print(core.List[core.Bridge]{Items: status.Bridges, Total: len(status.Bridges)}, func() {
				if len(status.Bridges) == 0 {
					a.out.aside("No bridge has connected; `wb up` starts one.")
				}
				for _, bridge := range status.Bridges {
					a.out.aside("bridge %s, %s:", bridge.ID, bridge.Status)
					for _, host := range bridge.Hosts {
						a.out.hostDetail(host)
					}
				}
			})
		},
	}
}

func (p *printer) hostDetail(h core.Host) {
	if !h.Available {
		p.row(p.id(h.Name), p.muted("not available: "+h.Why))
		return
	}
	login := "login unknown"
	if h.LoggedIn != nil {
		login = onlyIf(!*h.LoggedIn, "not ") + "logged in"
	}
	p.row(p.id(h.Name), cell{text: cmp.Or(h.Version, "version unknown")}, p.muted(login))
	p.abilities("  managed, ", h.Abilities)
	p.abilities("  attached, ", h.Attached)
}

func (a *app) sessionModels() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "models [SESSION]",
		Short: "List the models and efforts of a host, or of a session's",
		Long:  `List the models and reasoning efforts of a host, or of a session's. Pick with --model and --effort of "wb session new" or "edit".`,
		Example: `wb session models --host codex
wb session models parser`,
		ValidArgsFunction: firstArgument(a.completeSessions),
	}
	chosenHost := a.hostFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		var host core.HostQuery
		var session core.Session
		switch {
		case len(args) == 0:
			host, err = chosenHost(cmd.Context())
		case cmd.Flags().Changed("host") || cmd.Flags().Changed("bridge"):
			err = core.Errorf(core.Invalid, "give a session or --host, not both")
		default:
			session, err = call(cmd.Context(), a, api.SessionShow, core.Ref{ID: args[0]})
			host = core.HostQuery{Host: session.Host, Bridge: session.Bridge}
		}
		if err != nil {
			return err
		}
		return show(cmd, a, api.HostModels, host, listOf(a.out, host.Host+" names no models.", func(m core.Model) []cell {
			remarks := join([]string{onlyIf(m.Default, "default"), onlyIf(m.ID == session.Model, "chosen")})
			return []cell{a.out.id(m.ID), {text: remarked(m.Name, remarks)}, a.out.muted(labelled("effort", join(m.Efforts)))}
		}))
	}
	return cmd
}
