package bridge

import (
	"fmt"
	"path/filepath"

	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/definition"
)

// applyProfile adds to a managed session what its definition and this machine's skills give it. While
// its definition is broken or gone, a session goes on with the last one that was sound.
func (b *bridge) applyProfile(spec *host.Spec) error {
	session := &spec.Session
	settings, err := b.settings()
	if err != nil || session.Mode != core.ModeManaged || session.Role == core.RoleConsult {
		return err
	}
	library, keptAt := b.library(settings), filepath.Join(spec.StateDir, "definition.json")
	folders := library.Folders()
	var kept definition.Folder
	hasKept := session.Agent != "" && readJSON(keptAt, &kept)
	profile, err := library.Profile(folders, session.Agent)
	if err != nil && hasKept {
		if earlier, stale := library.Profile(append([]definition.Folder{kept}, folders...), session.Agent); stale == nil {
			profile, err = earlier, nil
		}
	}
	if err != nil {
		return &obstacle{core.ProblemStartFailed, err.Error()}
	}
	if session.Agent != "" && profile.Source.Revision() != kept.Revision() {
		if err := writeJSON(keptAt, profile.Source); err != nil {
			return fmt.Errorf("keep the definition of %s: %w", session.Agent, err)
		}
	}
	if profile.Instructions != "" {
		session.Instructions += "\n\n" + profile.Instructions
	}
	if spec.Servers = profile.Servers; len(spec.Servers) > 0 {
		return b.refuseUnable(session.Host, host.AbilityMCP)
	}
	return nil
}
