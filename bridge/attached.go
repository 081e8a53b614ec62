package bridge

import (
	"context"

	"wb/bridge/internal/host"
	"wb/core"
)

// attach joins a conversation of the person's own, and returns its directory too.
func (b *bridge) attach(ctx context.Context, wanted core.OrderSession) (conversation host.Attached, directory string, err error) {
	p, spec, err := b.prepare(wanted)
	if err == nil {
		err = b.require(p.Name, host.AbilityAttach, p.Attach != nil)
	}
	if err != nil {
		return nil, "", err
	}
	// The session has no token of its own, and no identity of wb's may reach the person's host.
	spec.Env, spec.AgentEnv, spec.MCP = hostEnv(p.env, nil), nil, nil
	err = promptly(ctx, func(ctx context.Context) (err error) {
		if _, err = b.locate(ctx, p, &spec, wanted); err == nil {
			conversation, err = p.Attach(ctx, spec)
		}
		return err
	})
	return conversation, spec.Session.Directory, err
}

func (b *bridge) checkAttached(j *job, result *core.OrderResult) error {
	b.mirrorAnew()
	conversation, directory, err := b.attach(j.ctx, j.Session)
	if err != nil {
		return err
	}
	conversation.Close()
	if j.Session.Directory == "" {
		result.Directory = directory
	}
	return nil
}

// withAttachedPart calls do on a part of an attached conversation.
func withAttachedPart[Part any](b *bridge, j *job, ability host.Ability, do func(Part) error) error {
	conversation, _, err := b.attach(j.ctx, j.Session)
	if err != nil {
		return err
	}
	defer conversation.Close()
	part, err := as[Part](b, j.Session.Host, ability, conversation)
	if err != nil {
		return err
	}
	return do(part)
}

func (b *bridge) restartQueue(j *job) error {
	return withAttachedPart(b, j, host.AbilityRestart, func(c host.QueueRestarter) error { return promptly(j.ctx, c.RestartQueue) })
}

// A view is one goroutine's hold on an attached conversation, renewed after each error.
type view struct {
	bridge       *bridge
	session      core.OrderSession
	conversation host.Attached
	directory    string
	// retry spaces out the attempts to attach, each of which may start a process.
	retry backoff
}

func (v *view) call(ctx context.Context, do func(context.Context, host.Attached) error) error {
	if v.conversation == nil {
		conversation, directory, err := v.bridge.attach(ctx, v.session)
		if err != nil {
			return err
		}
		v.conversation, v.directory = conversation, directory
	}
	err := promptly(ctx, func(ctx context.Context) error { return do(ctx, v.conversation) })
	if err != nil {
		v.close()
	}
	return err
}

func (v *view) track(ctx context.Context, messageUUID string) (delivery host.Delivery, err error) {
	err = v.call(ctx, func(ctx context.Context, c host.Attached) (err error) {
		delivery, err = c.Track(ctx, messageUUID)
		return err
	})
	return delivery, err
}

// wait pauses until there may be news, and reports whether ctx lasted.
func (v *view) wait(ctx context.Context) bool {
	if v.conversation == nil {
		return v.retry.wait(ctx, nil)
	}
	v.retry = backoff{}
	// A streaming host signals at every word.
	return pause(ctx, textInterval, nil) && pause(ctx, v.bridge.poll, v.conversation.Changed())
}

func (v *view) close() {
	if v.conversation != nil {
		v.conversation.Close()
		v.conversation = nil
	}
}
