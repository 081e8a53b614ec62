package bridge

import (
	"context"
	"reflect"
	"sync"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/config"
	"wb/internal/definition"
	"wb/internal/shell"
)

// sharing is what the server was last told of this machine's definitions. Its lock also orders changes to them.
type sharing struct {
	sync.Mutex
	library definition.Library
	folders []definition.Folder
}

func (b *bridge) library(settings config.Bridge) definition.Library {
	return definition.For(settings, func(name string) string { return shell.Getenv(b.Env, name) })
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
