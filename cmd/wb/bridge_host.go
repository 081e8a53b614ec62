package main

import (
	"context"
	"os/exec"

	"wb/bridge"
	"wb/core"
	"wb/internal/home"
)

func findHosts(ctx context.Context, h *home.Home) []core.Host {
	return bridge.FindHosts(ctx, h.Config.Bridge, anonymousEnv())
}

// installed is also true of a host that is there and does not work, which deserves to be told why.
func installed(h *home.Home, host core.Host) bool {
	settings, named := h.Config.Hosts[host.Name]
	_, notOnPath := exec.LookPath(host.Name)
	return host.Available || !settings.Disabled && (named || notOnPath == nil)
}
