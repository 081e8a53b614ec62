package bridge

import (
	"context"
	"fmt"
	"strings"

	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/config"
	"wb/internal/secret"
)

// settings reads the config afresh. While it cannot be read nothing may start.
func (b *bridge) settings() (config.Bridge, error) {
	settings, err := b.Settings()
	if err != nil {
		return config.Bridge{}, &obstacle{core.ProblemPermissionDenied, fmt.Sprintf("the bridge starts nothing until its config is corrected: %v", err)}
	}
	b.slots.setLimit(settings.TurnCap())
	masker := b.baseMasker
	for _, h := range settings.Hosts {
		masker = masker.With(override(nil, h.Env))
	}
	for _, server := range settings.MCPServers {
		masker = masker.With(override(nil, server.Env))
		for name, value := range server.Headers {
			if name = strings.ToUpper(name); name == "AUTHORIZATION" {
				name, value = "TOKEN", value[strings.LastIndex(value, " ")+1:]
			}
			masker = masker.With([]string{name + "=" + value})
		}
	}
	b.currentMasker.Store(masker)
	return settings, nil
}

// masker knows the credentials in the bridge's environment and its last good config.
func (b *bridge) masker() *secret.Masker { return b.currentMasker.Load() }

// allows refuses a directory that the present config does not allow.
func (b *bridge) allows(directory string) error {
	settings, err := b.settings()
	if err == nil {
		_, err = allowedDirectory(directory, b.directories(settings))
	}
	return err
}

// awaitNewHosts returns when the installation is no longer the known one, or ctx ends.
func (b *bridge) awaitNewHosts(ctx context.Context, known string) {
	for pause(ctx, b.recheck, nil) {
		if settings, err := b.settings(); err == nil && installation(settings, b.Env) != known {
			return
		}
	}
}

// permissionOf is the config's mode, which the server can narrow by a role and never widen.
func permissionOf(session core.OrderSession, settings config.Bridge) host.Permission {
	if session.Role == core.RoleConsult {
		return host.PermissionReadOnly
	}
	return host.Permission(settings.PermissionOn(session.Host))
}
