package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/home"
	"wb/internal/link"
)

// A finding is one thing that `wb doctor` looked at. Only a failure changes the exit status.
type finding struct {
	ID     string `json:"id"`
	Status string `json:"status"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`
}

const (
	findingOK      = "ok"
	findingWarning = "warning"
	findingUnknown = "unknown"
	findingFailed  = "failed"
)

type doctor struct {
	home     *home.Home
	findings []finding
}

func (d *doctor) note(id, status, detail, fix string) {
	d.findings = append(d.findings, finding{id, status, detail, fix})
}

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check the set-up, and say how to fix what is wrong",
		Long: `Check the config, file modes, filesystem, database, server, bridge, each host's version and
login, the skill, the sandbox rule and each collector. It mends nothing. The exit status is 4 if a check fails.`,
		Example: `wb doctor
wb doctor --json`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if sandboxed() {
				return core.Errorf(core.Unreachable, sandboxAdvice)
			}
			h, err := a.home()
			d := &doctor{home: h}
			if fault, ok := errors.AsType[*home.ConfigError](err); ok {
				d.note("config", findingFailed, err.Error(), fault.Home.Command("config edit"))
				d.note("the rest", findingUnknown, "nothing else can be checked without the config", "")
			} else if err != nil {
				return err
			} else {
				d.examine(cmd.Context())
			}
			return a.reportFindings(d.findings)
		},
	}
}

func (a *app) reportFindings(findings []finding) error {
	err := a.print(core.List[finding]{Items: findings, Total: len(findings)}, func() {
		var rows [][]cell
		for _, f := range findings {
			status := a.out.muted(f.Status)
			if f.Status == findingFailed {
				status = a.out.id("FAILED")
			}
			if rows = append(rows, []cell{status, {text: f.ID}, {text: f.Detail}}); f.Fix != "" {
				rows = append(rows, []cell{{}, {}, {text: "fix: " + f.Fix}})
			}
		}
		a.out.table(rows)
	})
	var failed []string
	for _, f := range findings {
		if f.Status == findingFailed {
			failed = append(failed, f.ID)
		}
	}
	if err != nil || failed == nil {
		return err
	}
	return core.Errorf(core.Conflict, "these checks failed: %s", join(failed))
}

func (d *doctor) examine(ctx context.Context) {
	d.note("config", findingOK, d.home.ConfigFile(), "")
	d.checkModes()
	if !linked(d.home) {
		d.checkDisk()
		d.checkDatabase(ctx)
		d.checkCertificate()
	}
	owner := homeClient(d.home, core.OwnerTokenName)
	defer owner.Close()
	status, answered := d.checkServer(ctx, owner)
	hosts := []core.Host{}
	if d.home.Elsewhere() == "" {
		hosts = findHosts(ctx, d.home)
	}
	// A login node with no agent program is as it should be, if a workstation brings them.
	agentsHere := d.home.Connected() || slices.ContainsFunc(hosts, func(host core.Host) bool { return host.Available })
	if answered {
		d.checkBridges(status, agentsHere)
	} else {
		d.note("bridge", findingUnknown, "only the server can tell", "")
	}
	d.checkHosts(hosts, agentsHere)
	if agentsHere {
		d.checkSkill()
	}
	if answered {
		d.checkCollectors(ctx, owner)
	} else {
		d.note("collectors", findingUnknown, "only the server can tell", "")
	}
}

func (d *doctor) checkServer(ctx context.Context, owner *client.Client) (status core.Status, answered bool) {
	h := d.home
	if linked(h) {
		state, err := linkState(ctx, h)
		switch {
		case err != nil:
			d.note("link", findingFailed, err.Error(), h.Command("connect"))
		case state.Status != link.Connected:
			d.note("link", findingFailed, state.Why, h.Command("connect"))
		default:
			d.note("link", findingOK, remoteOf(h).URL, "")
		}
	}
	status, err := client.Call(ctx, owner, api.Status, core.None{})
	switch {
	case err != nil && !linked(h) && running(h, serverProcess):
		d.note("server", findingFailed, err.Error(), h.Command("restart")+"; `wb logs server` may say more")
	case err != nil:
		d.note("server", findingFailed, err.Error(), h.Command("up"))
	case status.Version != buildVersion():
		d.note("server", findingWarning, "it runs wb "+status.Version+", and this is "+buildVersion(), "install one version on every machine, then `wb restart` on each")
	case status.URL == "":
		d.note("server", findingWarning, "it serves only its socket", status.URLProblem)
	default:
		d.note("server", findingOK, fmt.Sprintf("wb %s, pid %d, %s", status.Version, status.PID, status.URL), "")
	}
	return status, err == nil
}

func (d *doctor) checkBridges(status core.Status, agentsHere bool) {
	own, online := false, false
	for _, bridge := range status.Bridges {
		mine, id := bridge.ID == d.home.BridgeName(), "bridge "+bridge.ID
		own, online = own || mine, online || bridge.Status == core.BridgeOnline
		switch {
		case bridge.Status == core.BridgeOnline:
			d.note(id, findingOK, "online on "+bridge.Machine+", wb "+bridge.Version, "")
		case mine && agentsHere:
			d.note(id, findingFailed, "offline", d.home.Command("up")+"; `wb logs bridge` says why it stopped")
		default:
			d.note(id, findingWarning, "offline", "run `wb up` on "+bridge.Machine)
		}
		for _, host := range bridge.Hosts {
			if !mine && bridge.Status == core.BridgeOnline && host.Available {
				d.checkLogin(host, " on "+bridge.Machine)
			}
		}
	}
	switch {
	case agentsHere && !own:
		d.note("bridge", findingFailed, "this machine's has never connected", d.home.Command("up"))
	case !agentsHere && !online:
		d.note("bridge", findingWarning, "none is online, and no agent program is installed here", "on your workstation: "+connectLine(d.home)+" && wb bridge")
	}
}

// checkHosts does not hold it against a machine that it lacks a host which its config never names.
func (d *doctor) checkHosts(hosts []core.Host, agentsHere bool) {
	var others []string
	for _, host := range hosts {
		switch {
		case host.Available:
			d.checkLogin(host, "")
		case installed(d.home, host):
			d.note("host "+host.Name, findingFailed, "it cannot be used", host.Why)
		default:
			others = append(others, host.Name)
		}
	}
	if agentsHere && len(others) == len(hosts) && len(hosts) > 0 {
		d.note("hosts", findingFailed, "no agent program is installed here", hosts[0].Why)
	} else if len(others) > 0 {
		d.note("other hosts", findingOK, "not installed, or disabled: "+join(others), "")
	}
}

func (d *doctor) checkLogin(host core.Host, where string) {
	id, version := "host "+host.Name+where, cmp.Or(host.Version, "version unknown")
	switch {
	case host.LoggedIn == nil:
		d.note(id, findingUnknown, version+"; it does not tell whether it is logged in", "")
	case *host.LoggedIn:
		d.note(id, findingOK, version+", logged in", "")
	default:
		d.note(id, findingFailed, version+", not logged in", "start "+host.Name+where+" in a terminal, and log in")
	}
}

func (d *doctor) checkCollectors(ctx context.Context, owner *client.Client) {
	cluster, err := client.Call(ctx, owner, api.Cluster, core.None{})
	if err != nil {
		d.note("collectors", findingFailed, err.Error(), "see `wb logs server`")
		return
	}
	d.checkSource("slurm jobs", cluster.JobsSource)
	d.checkSource("slurm nodes", cluster.NodesSource)
	for _, machine := range cluster.Machines {
		d.checkSource("machine "+machine.Name, machine.Source)
		// Most machines have no GPU, and so no tool to ask.
		if machine.GPUSource.Status != core.SourceToolMissing && machine.Source.Status == core.SourceOK {
			d.checkSource("GPUs of "+machine.Name, machine.GPUSource)
		}
	}
	for _, mount := range cluster.Mounts {
		d.checkSource("mount "+mount.Mount, core.Source{Name: "df " + mount.Mount, Status: cmp.Or(mount.Used.Reason, core.SourceOK), Detail: mount.Used.Unknown})
	}
	for _, collector := range cluster.Collectors {
		d.checkSource("collector "+collector.Name, collector.Source)
	}
}

func (d *doctor) checkSource(id string, source core.Source) {
	fix := "run " + source.Name + " yourself on the server's machine to see why, or correct [cluster] with `wb config edit`"
	switch source.Status {
	case core.SourceNotConfigured:
		return
	case core.SourceOK:
		d.note(id, findingOK, source.Name, "")
		return
	case core.SourceWaiting:
		d.note(id, findingUnknown, source.Name+" has not answered yet; run this again in a moment", "")
		return
	case core.SourceToolMissing:
		fix = "put " + source.Name + " on the server's PATH, then run `wb restart`"
	}
	d.note(id, findingFailed, join([]string{strings.ReplaceAll(string(source.Status), "_", " "), source.Detail}), fix)
}
