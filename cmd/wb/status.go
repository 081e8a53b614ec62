package main

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
	"wb/internal/home"
	"wb/internal/link"
	"wb/internal/outbox"
)

func (a *app) statusCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "status",
		Short: "Show what is running, and who you are",
		Long:  "Show what is running, and who you are. The exit status is 6 if the server does not answer.",
		Example: `wb status
wb status --json`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.showStatus(cmd.Context())
		},
	}
}

// linkStatus is the link of a home whose server is on another machine.
type linkStatus struct {
	link.State
	URL string `json:"url"`
	// ControlPath is the socket of wb's ssh master connection.
	ControlPath string `json:"control_path,omitempty"`
	// SSHConfig is there if the person has let agents use that connection, as `ssh -F FILE wb COMMAND`.
	SSHConfig string `json:"ssh_config,omitempty"`
}

func (a *app) showStatus(ctx context.Context) error {
	status, err := call(ctx, a, api.Status, core.None{})
	h := a.found
	if core.CodeOf(err) == core.Unreachable && a.server == "" && h != nil {
		return whyDown(h, err)
	}
	if err != nil {
		return err
	}
	if a.server != "" || !linked(h) {
		return a.print(status, func() { a.out.status(status) })
	}
	remote := remoteOf(h)
	state := linkStatus{URL: remote.URL}
	if state.State, err = linkState(ctx, h); err != nil {
		return err
	}
	if target, err := sshTarget(h, remote); err == nil && target != nil {
		state.ControlPath = target.Control
	}
	if _, err := os.Stat(sshConfigFile(h)); err == nil {
		state.SSHConfig = sshConfigFile(h)
	}
	state.Node, status.TokenFile = cmp.Or(h.Elsewhere(), state.Node), h.TokenFile(core.OwnerTokenName)
	whole := struct {
		core.Status
		Link linkStatus `json:"link"`
	}{status, state}
	return a.print(whole, func() {
		a.out.statusFields(status)
		a.out.field("link", join([]string{string(state.Status), state.URL, labelled("the server runs on", state.Node), state.Why}))
		a.out.field("ssh config", state.SSHConfig)
		if status.Version != buildVersion() {
			a.out.aside("%s", mismatch(status.Version))
		}
	})
}

// whyDown adds what the home knows to the error of a server that does not answer.
func whyDown(h *home.Home, err error) error {
	if !linked(h) && !sandboxed() && !running(h, serverProcess) {
		err = core.Errorf(core.Unreachable, "the server cannot be reached: workbench %s is not running; `wb up` starts it", h.Name())
	}
	if entries, _ := outbox.At(h.Dir).List(nil); len(entries) > 0 { // `wb outbox` reports one that cannot be read.
		return core.Errorf(core.Unreachable, "%v; the outbox holds %d, see `wb outbox`", err, len(entries))
	}
	return err
}

func mismatch(theirs string) string {
	return fmt.Sprintf("This wb is %s and the server's is %s, so one may refuse what only the other knows. "+
		"Install the same version on both machines, then run `wb restart` on each.", buildVersion(), theirs)
}

func (p *printer) status(s core.Status) {
	p.statusFields(s)
	if s.Version != buildVersion() {
		p.aside("This wb is %s; `wb restart` moves the server to it.", buildVersion())
	}
}

func (p *printer) statusFields(s core.Status) {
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
		var absent []string
		for _, host := range bridge.Hosts {
			if host.Available {
				p.field("host", host.Name+" "+cmp.Or(host.Version, "(version unknown)"))
			} else {
				absent = append(absent, host.Name)
			}
		}
		if len(absent) > 0 {
			p.field("not available", join(absent)+"; `wb session hosts` says why")
		}
	}
	p.field("tasks", describeCounts(s.Tasks))
	if s.Decisions > 0 {
		p.field("decisions", fmt.Sprint(s.Decisions, " for the person; see `wb decision list`"))
	}
	if s.Paused {
		p.field("paused", "automatic turns are held; `wb resume` lets them go on")
	}
}

func describeCaller(c core.Caller) string {
	switch {
	case c.SessionID != 0:
		return fmt.Sprintf("%s (%s, %s)", c.Name, c.SessionID, c.Role)
	case c.Name == "" || c.Name == c.Kind:
		return c.Kind
	}
	return c.Name + " (" + c.Kind + ")"
}

func describeCounts(c core.TaskCounts) string {
	return cmp.Or(join([]string{
		counted(c.Ready, "ready"), counted(c.Todo-c.Ready, "waiting"), counted(c.Doing, "doing"), counted(c.Blocked, "blocked"),
		counted(c.Done, "done but not accepted"), counted(c.Accepted, "accepted"), counted(c.Cancelled, "cancelled"),
	}), "none")
}
