package bridge

import (
	"context"
	"fmt"
	"os"
	"strings"

	"wb/bridge/internal/host"
	"wb/internal/config"
)

// loginLooks is how many rechecks pass before the hosts are asked anyway, since a keychain gives no sign.
const loginLooks = 200

// awaitNewLogin returns when a host's login is no longer the probed one, or ctx ends. Asking
// starts a program, so it waits for a change in files, which is loginFiles before that probe.
func (b *bridge) awaitNewLogin(ctx context.Context, files string, probed map[string]host.Probed) {
	for look := 1; pause(ctx, b.recheck, nil); look++ {
		settings, err := b.settings()
		now := loginFiles(settings, b.Env)
		if err != nil || now == files && look%loginLooks != 0 {
			continue
		}
		files = now
		for name, known := range probed {
			p, err := findProgram(name, settings, b.Env)
			if err != nil || p.LoginFile == nil {
				continue
			}
			if fresh, err := probe(ctx, p); err == nil && fresh.Login != known.Login {
				return
			}
		}
	}
}

// loginFiles changes when a host's credentials are written or removed. It opens none of them.
func loginFiles(settings config.Bridge, env []string) string {
	var state strings.Builder
	for _, name := range hostNames(settings) {
		p, err := findProgram(name, settings, env)
		if err != nil || p.LoginFile == nil {
			continue
		}
		if info, err := os.Stat(p.LoginFile(host.Spec{Env: p.env})); err == nil {
			fmt.Fprintln(&state, name, info.ModTime().UnixNano(), info.Size())
		}
	}
	return state.String()
}
