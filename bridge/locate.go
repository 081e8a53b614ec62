package bridge

import (
	"context"
	"errors"
	"fmt"
	"time"

	"wb/bridge/internal/host"
	"wb/core"
)

// locate checks that the host has the conversation, and in a directory that is allowed:
// otherwise naming an allowed one would reach any conversation. A managed session that names
// its directory must be there. Any other takes the conversation's, which is put in spec.
func (b *bridge) locate(ctx context.Context, p program, spec *host.Spec, wanted core.OrderSession) (held bool, err error) {
	if p.Locate == nil || wanted.NativeID == "" {
		return false, nil
	}
	native, err := p.Locate(ctx, *spec)
	if err != nil {
		return false, fmt.Errorf("look for the conversation %s in %s: %w", wanted.NativeID, p.Name, err)
	}
	if native.Directory == "" {
		return native.Held, nil
	}
	directory, _ := resolveDirectory(native.Directory)
	if wanted.Mode != core.ModeAttached && wanted.Directory != "" && directory != spec.Session.Directory {
		return false, &obstacle{core.ProblemPermissionDenied, fmt.Sprintf(
			"%s has this conversation in %s, but the session is in %s", p.Name, native.Directory, spec.Session.Directory)}
	}
	spec.Session.Directory = directory
	return native.Held, b.allows(native.Directory)
}

// checkFree is locate for a conversation that is to be put away. The host of a
// killed bridge holds it a moment longer.
func (b *bridge) checkFree(ctx context.Context, p program, spec *host.Spec, wanted core.OrderSession) error {
	const tries, interval = 10, 500 * time.Millisecond
	for range tries {
		if held, err := b.locate(ctx, p, spec, wanted); err != nil || !held {
			return err
		}
		if !pause(ctx, interval, nil) {
			return context.Cause(ctx)
		}
	}
	return host.ErrHeld
}

func isGone(err error) bool { return errors.Is(err, host.ErrNoConversation) }
