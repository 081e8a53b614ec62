package codex

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"wb/bridge/internal/host"
	"wb/core"
)

// submission is a message in Codex's queue.
type submission struct {
	ID, ClientUserMessageID string
	Input                   json.RawMessage
}

func (c *conn) queue(ctx context.Context, threadID string) (queue []submission, err error) {
	err = list(ctx, c, "thread/queue/list", object{"threadId": threadID}, func(s submission) bool {
		queue = append(queue, s)
		return true
	})
	return queue, err
}

// queued returns the queue's own id for a message, or "" if the queue lacks it or cannot be seen.
func (a *attached) queued(ctx context.Context, messageUUID string) (string, error) {
	queue, err := a.queue(ctx, a.id)
	if errors.Is(err, host.ErrUnsupported) || errors.Is(err, errArchived) {
		return "", nil
	}
	for _, s := range queue {
		if sentAs(s.ClientUserMessageID, typed(s.Input)) == messageUUID {
			return s.ID, nil
		}
	}
	return "", err
}

// Send looks in the queue and the history first, because Codex runs a repeated id again.
func (a *attached) Send(ctx context.Context, message core.OrderMessage) error {
	before, err := a.Track(ctx, message.UUID)
	if err != nil {
		return fmt.Errorf("%w: %w", host.ErrNotSent, err)
	}
	if before.Stage != host.StageAbsent {
		return nil
	}
	err = a.call(ctx, "thread/queue/add", object{
		"threadId": a.id, "clientUserMessageId": clientPrefix + message.UUID, "input": []object{textBlock(message.Text)},
	}, nil)
	switch {
	case errors.Is(err, host.ErrUnsupported):
		err = a.sendByCommand(ctx, message)
	case refused(err):
		err = fmt.Errorf("%w: %w", host.ErrNotSent, err)
	}
	if err == nil {
		a.trail.saw(message.UUID)
	}
	return err
}

// sendByCommand uses `codex queue`, which makes up an id of its own.
func (a *attached) sendByCommand(ctx context.Context, message core.OrderMessage) error {
	args := append(slices.Clone(a.spec.Command[1:]), "queue", "--thread="+a.id, "--message="+marked(message.Text, message.UUID))
	cmd := exec.CommandContext(ctx, a.spec.Command[0], args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = "/", append([]string{}, a.spec.Env...), time.Second
	out, err := cmd.CombinedOutput()
	if err == nil {
		return nil
	}
	said := strings.TrimSpace(string(out))
	err = fmt.Errorf("`codex queue`: %w: %s", err, said[strings.LastIndexByte(said, '\n')+1:])
	const usageError = 2
	reason := &refusal{Message: said}
	if cmd.Process == nil || cmd.ProcessState.ExitCode() == usageError || reason.Is(errArchived) || reason.Is(host.ErrNoConversation) {
		return fmt.Errorf("%w: %w", host.ErrNotSent, err)
	}
	return err
}

// Withdraw can interrupt a turn only through the daemon that runs it.
func (a *attached) Withdraw(ctx context.Context, messageUUID string) (bool, error) {
	id, err := a.queued(ctx, messageUUID)
	if err != nil {
		return false, err
	}
	if id != "" {
		var reply struct{ Deleted bool }
		err := a.call(ctx, "thread/queue/delete", object{"threadId": a.id, "queuedSubmissionId": id}, &reply)
		if err != nil || reply.Deleted {
			a.trail.forget(messageUUID)
			return reply.Deleted, err
		}
	}
	seen, err := a.look(ctx)
	if err != nil || !seen.inDaemon() {
		return false, err
	}
	turn, err := a.search(ctx, messageUUID)
	if err != nil || turn == nil || !seen.runs(*turn) {
		return false, err
	}
	err = a.call(ctx, "turn/interrupt", object{"threadId": a.id, "turnId": turn.ID}, nil)
	if refused(err) {
		return false, nil // The turn has just ended.
	}
	return err == nil, err
}

func (a *attached) RestartQueue(ctx context.Context) error {
	seen, err := a.look(ctx)
	if err != nil {
		return err
	}
	if wait, why := seen.wait(); !stuck(wait) {
		return nil
	} else if !seen.inDaemon() {
		return errors.New(why)
	}
	if queue, err := a.queue(ctx, a.id); err != nil || len(queue) == 0 {
		return err
	}
	return a.call(ctx, "thread/queue/start", object{"threadId": a.id}, nil)
}
