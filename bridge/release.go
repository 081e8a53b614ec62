package bridge

import (
	"context"
	"fmt"
	"os"

	"wb/bridge/internal/host"
	"wb/core"
)

// release ends a session's processes whatever else happens. It is done only if
// the host has archived the conversation, or never had one.
func (b *bridge) release(j *job) core.OrderResult {
	s := j.session
	wanted := s.named(j.Session)
	s.close()
	s.conversation, s.tokenIssued = nil, false
	_ = os.Remove(b.tokenFile(wanted.ID)) // The server no longer honours it.
	if wanted.NativeID == "" {
		return outcomeOf(nil)
	}
	if err := b.archive(j.ctx, wanted); err != nil {
		return unstarted(j, fmt.Errorf("its processes have ended, but the conversation is still listed in %s: %w", wanted.Host, err))
	}
	return outcomeOf(nil)
}

func (b *bridge) archive(ctx context.Context, wanted core.OrderSession) error {
	p, spec, err := b.prepare(wanted)
	if err == nil {
		err = b.require(p.Name, host.AbilityArchive, p.Archive != nil)
	}
	if err != nil {
		return err
	}
	ctx, cancel := hostDeadline(ctx)
	defer cancel()
	return p.Archive(ctx, spec)
}
