package bridge

import (
	"context"
	"fmt"
	"os"

	"wb/bridge/internal/host"
	"wb/core"
)

// letGo ends a session's processes, and returns the session with the conversation that it had.
func (b *bridge) letGo(j *job) core.OrderSession {
	s := j.session
	defer b.use(s)()
	had := s.named(j.Session)
	s.forget()
	return had
}

func (b *bridge) detach(j *job) error {
	b.letGo(j)
	b.mirrorAnew()
	return nil
}

// release ends a session's processes whatever else happens. It succeeds only if
// the host has archived the conversation, or never had one.
func (b *bridge) release(j *job) error {
	had := b.letGo(j)
	_ = os.Remove(b.tokenFile(had.ID)) // The server no longer honours it.
	if had.NativeID == "" {
		return nil
	}
	err := b.putAway(j.ctx, had, host.AbilityArchive, func(p program) hostAction { return p.Archive })
	if err != nil {
		return fmt.Errorf("its processes have ended, but %s has not archived the conversation: %w", had.Host, err)
	}
	return nil
}

func (b *bridge) delete(j *job) error {
	if err := b.refuseUnable(j.Session.Host, host.AbilityDelete); err != nil {
		return err
	}
	had := b.letGo(j)
	if err := b.putAway(j.ctx, had, host.AbilityDelete, func(p program) hostAction { return p.Delete }); err != nil {
		return err
	}
	return os.RemoveAll(b.stateDir(had.ID))
}

type hostAction func(context.Context, host.Spec) error

func (b *bridge) putAway(ctx context.Context, wanted core.OrderSession, ability host.Ability, action func(program) hostAction) error {
	p, spec, err := b.prepare(wanted)
	if err == nil {
		err = b.require(p.Name, ability, action(p) != nil)
	}
	if err != nil {
		return err
	}
	return promptly(ctx, func(ctx context.Context) error {
		// A conversation that is gone, or archived already, is for the action to judge.
		if err := b.checkFree(ctx, p, &spec, wanted); err != nil && !isGone(err) {
			return err
		}
		return action(p)(ctx, spec)
	})
}

// handOver frees a conversation for the host's own interface.
func (b *bridge) handOver(j *job, result *core.OrderResult) error {
	p, spec, err := b.prepare(j.Session)
	if err == nil {
		err = b.require(p.Name, host.AbilityOpen, p.OpenCommand != nil)
	}
	if err != nil {
		return err
	}
	b.letGo(j)
	result.Details = &core.OrderDetails{Command: p.OpenCommand(spec)}
	return nil
}
