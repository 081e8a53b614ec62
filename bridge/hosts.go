package bridge

import (
	"context"
	"fmt"
	"net/url"
	"path/filepath"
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
	hosts, _ := survey(ctx, settings, env, probe)
	return hosts
}

func survey(ctx context.Context, settings config.Bridge, env []string, probe func(context.Context, program) (host.Probed, error)) ([]core.Host, map[string]host.Probed) {
	names := hostNames(settings)
	hosts, probed := make([]core.Host, len(names)), make([]host.Probed, len(names))
	var probes sync.WaitGroup
	for i, name := range names {
		probes.Go(func() {
			p, err := findProgram(name, settings, env)
			if err == nil {
				probed[i], err = probe(ctx, p)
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

func probe(ctx context.Context, p program) (probed host.Probed, err error) {
	if p.Probe == nil {
		return probed, nil
	}
	err = promptly(ctx, func(ctx context.Context) (err error) {
		probed, err = p.Probe(ctx, host.Spec{Command: p.command, Env: hostEnv(p.env, nil)})
		return err
	})
	return probed, err
}

// probeOrRecall spares a start of the bridge the seconds that some hosts take to
// describe themselves. A host that tells its login is always asked, since that changes.
func (b *bridge) probeOrRecall(ctx context.Context, p program) (host.Probed, error) {
	const trusted = 24 * time.Hour
	var last struct {
		Of     string
		At     time.Time
		Probed host.Probed
	}
	path, of := filepath.Join(b.Home, "bridge", "hosts", url.PathEscape(p.Name)+".json"), b.Version+" "+p.fingerprint()
	if readJSON(path, &last) && last.Of == of && time.Since(last.At) < trusted {
		return last.Probed, nil
	}
	probed, err := probe(ctx, p)
	if err == nil && probed.Login == "" {
		last.Of, last.At, last.Probed = of, time.Now(), probed
		_ = writeJSON(path, last) // The next start asks again.
	}
	return probed, err
}

// installation changes when a host is installed, updated, removed or configured anew. It runs nothing.
func installation(settings config.Bridge, env []string) string {
	var state strings.Builder
	for _, name := range hostNames(settings) {
		if p, err := findProgram(name, settings, env); err == nil {
			fmt.Fprintln(&state, name, p.fingerprint())
		} else {
			fmt.Fprintln(&state, name, err)
		}
	}
	return state.String()
}
