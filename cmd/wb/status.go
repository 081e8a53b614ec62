package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) statusCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "status",
		Short: "Show what is running, and who you are",
		Long:  "Show what is running, and who you are. The exit status is 6 if the server does not answer.",
		Example: `wb status
wb status --json`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return show(cmd, a, api.Status, core.None{}, a.out.status)
		},
	}
}

func (p *printer) status(s core.Status) {
	name := s.Name
	if s.Sample {
		name += " (sample data)"
	}
	p.field("workbench", name)
	p.field("server", fmt.Sprintf("pid %d, wb %s, up since %s", s.PID, s.Version, when(s.StartedAt)))
	p.field("url", cmp.Or(s.URL, "none; "+s.URLProblem))
	p.field("you", describeCaller(s.Caller))
	if len(s.Bridges) == 0 {
		p.field("bridge", "none; `wb up` starts one")
	}
	for _, bridge := range s.Bridges {
		p.field("bridge", fmt.Sprintf("%s is %s on %s", bridge.ID, bridge.Status, cmp.Or(bridge.Machine, "an unknown machine")))
		for _, host := range bridge.Hosts {
			if host.Available {
				p.field("host", host.Name+" "+cmp.Or(host.Version, "(version unknown)"))
			} else {
				p.field("host", host.Name+" is not available: "+host.Reason)
			}
		}
	}
	p.field("tasks", describeCounts(s.Tasks))
	if s.Version != buildVersion() {
		p.aside("This wb is %s; `wb restart` moves the server to it.", buildVersion())
	}
}

func describeCaller(c core.Caller) string {
	switch {
	case c.Session != 0:
		return fmt.Sprintf("%s (%s, %s)", c.Name, c.Session, c.Role)
	case c.Name == "" || c.Name == c.Kind:
		return c.Kind
	}
	return c.Name + " (" + c.Kind + ")"
}

func describeCounts(c core.TaskCounts) string {
	count := func(n int, what string) string {
		if n == 0 {
			return ""
		}
		return fmt.Sprint(n, " ", what)
	}
	return cmp.Or(join([]string{
		count(c.Ready, "ready"), count(c.Todo-c.Ready, "waiting"), count(c.Doing, "doing"), count(c.Blocked, "blocked"),
		count(c.Done, "done but not accepted"), count(c.Accepted, "accepted"), count(c.Cancelled, "cancelled"),
	}), "none")
}
