package bridge

import (
	"context"
	"errors"
	"fmt"
	"time"

	"wb/bridge/internal/awake"
	"wb/bridge/internal/host"
	"wb/core"
)

// as gives the optional part of a conversation that provides an ability.
func as[Part any](b *bridge, name string, ability host.Ability, conversation any) (Part, error) {
	part, provided := conversation.(Part)
	return part, b.require(name, ability, provided)
}

// withPart calls do on a part of a managed session's conversation, between its turns.
func withPart[Part any](b *bridge, j *job, wanted core.OrderSession, ability host.Ability, do func(Part) error) (nativeID string, err error) {
	if err := b.refuseUnable(wanted.Host, ability); err != nil {
		return "", err
	}
	s := b.sessionOf(wanted.ID)
	defer b.use(s)()
	conversation, _, err := b.open(j.ctx, s, wanted)
	if err != nil {
		return "", err
	}
	part, err := as[Part](b, wanted.Host, ability, conversation)
	if err == nil {
		err = do(part)
	}
	return conversation.NativeID(), err
}

// promptly is for a request to a host that involves no model.
func promptly(ctx context.Context, do func(context.Context) error) error {
	ctx, cancel := hostDeadline(ctx)
	defer cancel()
	err := do(ctx)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

func (b *bridge) start(j *job, result *core.OrderResult) error {
	defer b.use(j.session)()
	conversation, directory, err := b.open(j.ctx, j.session, j.Session)
	if err == nil {
		result.NativeID, result.Directory = conversation.NativeID(), directory
	}
	return err
}

func (b *bridge) fork(j *job, result *core.OrderResult) error {
	_, err := withPart(b, j, *j.From, host.AbilityFork, func(source host.Forker) error {
		return promptly(j.ctx, func(ctx context.Context) (err error) {
			result.NativeID, err = source.Fork(ctx)
			return err
		})
	})
	return err
}

func (b *bridge) rewind(j *job, result *core.OrderResult) (err error) {
	result.NativeID, err = withPart(b, j, j.Session, host.AbilityRewind, func(c host.Rewinder) error {
		if err := b.journal.write(j.ID, entry{}); err != nil {
			return err
		}
		return promptly(j.ctx, func(ctx context.Context) error { return c.Rewind(ctx, j.Message.UUID) })
	})
	return err
}

// compact calls the model, so it has a turn's timeout.
func (b *bridge) compact(j *job, result *core.OrderResult) error {
	settings, err := b.settings()
	if err != nil {
		return err
	}
	result.NativeID, err = withPart(b, j, j.Session, host.AbilityCompact, func(c host.Compacter) error {
		if err := b.journal.write(j.ID, entry{}); err != nil {
			return err
		}
		limit := settings.TurnTimeoutOn(j.Session.Host)
		ctx, cancel := awake.WithTimeout(j.ctx, limit, fmt.Errorf("the turn_timeout of %s ran out", limit), nil)
		defer cancel()
		err := c.Compact(ctx)
		if err != nil && ctx.Err() != nil {
			j.session.close()
			return context.Cause(ctx)
		}
		return err
	})
	return err
}

func (b *bridge) rename(j *job) error {
	rename := func(c host.Renamer) error {
		return promptly(j.ctx, func(ctx context.Context) error { return c.Rename(ctx, j.Session.Name) })
	}
	if j.attached() {
		return withAttachedPart(b, j, host.AbilityRename, rename)
	}
	_, err := withPart(b, j, j.Session, host.AbilityRename, rename)
	return err
}

func (b *bridge) steer(j *job, result *core.OrderResult) error {
	// What is not sent here waits as an ordinary message, which can carry files.
	t := j.session.turn.Load()
	if t == nil || !sameMessage(t.job.Message, j.Turn) || len(j.Message.Attachments) > 0 {
		result.Outcome = core.OrderNotSent
		return nil
	}
	steerer, err := as[host.Steerer](b, j.Session.Host, host.AbilitySteer, t.conversation)
	if err == nil {
		err = b.journal.write(j.ID, entry{})
	}
	if err != nil {
		return err
	}
	switch err := promptly(j.ctx, func(ctx context.Context) error { return steerer.Steer(ctx, *j.Message) }); {
	case errors.Is(err, host.ErrNotSent):
		result.Outcome = core.OrderNotSent
	case errors.Is(err, host.ErrUnsupported):
		return err
	case err != nil:
		result.Outcome, result.HostIdle, result.Why = core.OrderUnknown, true, "nothing shows whether the turn took it: "+err.Error()
	}
	return nil
}

func (b *bridge) inspect(j *job, result *core.OrderResult) error {
	inspect := func(c host.Inspector) error {
		return promptly(j.ctx, func(ctx context.Context) error {
			seen, err := c.Inspect(ctx)
			result.Details = &core.OrderDetails{Inspection: wireInspection(seen)}
			return err
		})
	}
	if j.attached() {
		return withAttachedPart(b, j, host.AbilityInspect, inspect)
	}
	conversation, done, err := b.borrow(j)
	if err != nil {
		return err
	}
	defer done()
	inspector, err := as[host.Inspector](b, j.Session.Host, host.AbilityInspect, conversation)
	if err != nil {
		return err
	}
	return inspect(inspector)
}

// borrow gives a managed session's conversation without waiting for a turn to end.
func (b *bridge) borrow(j *job) (_ host.Conversation, done func(), _ error) {
	for s := j.session; !s.inUse.TryLock(); {
		if t := s.turn.Load(); t != nil {
			return t.conversation, func() {}, nil
		}
		if s.awaitsSlot.Load() {
			return nil, nil, errors.New("its next turn waits for others to end; look again once it runs")
		}
		if !pause(j.ctx, 50*time.Millisecond, nil) {
			return nil, nil, j.ctx.Err()
		}
	}
	done = b.inUse(j.session)
	conversation, _, err := b.open(j.ctx, j.session, j.Session)
	if err != nil {
		done()
	}
	return conversation, done, err
}
