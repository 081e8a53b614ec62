package bridge

import (
	"context"
	"fmt"
	"path/filepath"
	"reflect"
	"sync"

	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/config"
	"wb/internal/definition"
)

// sharing is what the server was last told of this machine's definitions. Its lock also orders changes to them.
type sharing struct {
	sync.Mutex
	library definition.Library
	folders []definition.Folder
}

func (b *bridge) library(settings config.Bridge) definition.Library {
	return definition.For(settings, func(name string) string { return getenv(b.Env, name) })
}

// keepSharing tells the server of each change to the definitions, and of all of them on each connection.
func (b *bridge) keepSharing(ctx context.Context) {
	for connected := b.nextConnection(); ; {
		b.shared.Lock()
		select {
		case <-connected:
			connected, b.shared.folders = b.nextConnection(), nil
		default:
		}
		if err := b.share(ctx); err != nil && !passing(err) && ctx.Err() == nil {
			b.Log.Warn("share the definitions", "error", err)
		}
		b.shared.Unlock()
		if !pause(ctx, b.poll, connected) {
			return
		}
	}
}

// share is for a caller that holds b.shared. It tries once.
func (b *bridge) share(ctx context.Context) error {
	settings, err := b.settings()
	if err != nil {
		return err
	}
	library := b.library(settings)
	folders := library.Folders()
	if reflect.DeepEqual(folders, b.shared.folders) && reflect.DeepEqual(library, b.shared.library) {
		return nil
	}
	if _, err = client.Call(ctx, b.Client, api.DefinitionShare, library.Share(folders)); !passing(err) {
		b.shared.library, b.shared.folders = library, folders
	}
	return err
}

func (b *bridge) operateDefinition(j *job, result *core.OrderResult) error {
	settings, err := b.settings()
	if err != nil {
		return err
	}
	b.shared.Lock()
	defer b.shared.Unlock()
	if j.Definition.Verb == core.DefinitionVerbRead {
		return b.share(j.ctx)
	}
	changed, err := b.library(settings).Change(*j.Definition)
	answer := &core.DefinitionResult{Definition: &changed}
	if code := core.CodeOf(err); code == core.Internal {
		return err
	} else if err != nil {
		answer = &core.DefinitionResult{Refusal: &core.Error{Code: code, Message: err.Error()}}
	}
	changed.Files, result.Details = nil, &core.OrderDetails{Definition: answer}
	_ = b.share(j.ctx) // The change stands, and is shared as soon as the server is back.
	return nil
}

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
