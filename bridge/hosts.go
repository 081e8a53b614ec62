package bridge

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/config"
)

// FindHosts describes every host that wb knows, and those that settings add: its
// version, login and abilities, or why it cannot be used. It calls no model.
func FindHosts(ctx context.Context, settings config.Bridge, env []string) []core.Host {
	hosts, _ := survey(ctx, settings, env)
	return hosts
}

func survey(ctx context.Context, settings config.Bridge, env []string) ([]core.Host, map[string]host.Probed) {
	names := hostNames(settings)
	hosts, probed := make([]core.Host, len(names)), make([]host.Probed, len(names))
	var probes sync.WaitGroup
	for i, name := range names {
		probes.Go(func() {
			p, err := findProgram(name, settings, env)
			if err == nil {
				probed[i], err = p.probe(ctx)
			}
			hosts[i] = describeHost(name, probed[i], err)
		})
	}
	probes.Wait()
	byName := map[string]host.Probed{}
	for i, name := range names {
		byName[name] = probed[i]
	}
	return hosts, byName
}

// refuseUnable gives the reason, if a host's probe gave one, that it lacks an ability.
func (b *bridge) refuseUnable(name string, ability host.Ability) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if reason, unable := b.probed[name].Cannot[ability]; unable {
		return unsupported(fmt.Sprintf("%s does not support %s: %s", name, ability, reason))
	}
	return nil
}

// require is refuseUnable for an ability that needs a part of the driver.
func (b *bridge) require(name string, ability host.Ability, provided bool) error {
	err := b.refuseUnable(name, ability)
	if err == nil && !provided {
		return unsupported(fmt.Sprintf("%s does not support %s", name, ability))
	}
	return err
}

func (p program) probe(ctx context.Context) (host.Probed, error) {
	ctx, cancel := hostDeadline(ctx)
	defer cancel()
	if p.Probe != nil {
		return p.Probe(ctx, host.Spec{Command: p.command, Env: hostEnv(p.env, nil)})
	}
	cmd := exec.CommandContext(ctx, p.command[0], append(slices.Clone(p.command[1:]), "--version")...)
	cmd.Env, cmd.WaitDelay = hostEnv(p.env, nil), time.Second
	out, err := cmd.Output()
	if err != nil {
		return host.Probed{}, fmt.Errorf("`%s` does not work (%w); repair it", cmd, err)
	}
	return host.Probed{Version: regexp.MustCompile(`\d+\.\d+\S*`).FindString(string(out))}, nil
}

// installation changes when a host is installed, updated, removed or configured anew. It runs nothing.
func installation(settings config.Bridge, env []string) string {
	var state strings.Builder
	for _, name := range hostNames(settings) {
		p, err := findProgram(name, settings, env)
		fmt.Fprintln(&state, name, settings.Hosts[name].Kind, settings.Hosts[name].Env, p.command, err)
		if err != nil {
			continue
		}
		if info, err := os.Stat(p.command[0]); err == nil {
			fmt.Fprintln(&state, info.ModTime(), info.Size())
		}
	}
	return state.String()
}
