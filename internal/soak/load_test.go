package soak

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
)

// ledger is what the clients and the model saw, kept apart from wb. Each write and each message
// holds a mark of its own, a word that starts with "mark-".
type ledger struct {
	acknowledged, turnsBegun, turnsEnding atomic.Int64

	mu sync.Mutex
	// writes says of each write that was tried whether it was acknowledged.
	writes map[string]bool
	// repeated counts the writes that their client had to send again.
	repeated int
	turns    map[string]int
}

func (l *ledger) noteWrite(mark string, acknowledged bool, tries int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if mark != "" {
		l.writes[mark] = acknowledged
	}
	if acknowledged {
		l.acknowledged.Add(1)
	}
	if tries > 1 {
		l.repeated++
	}
}

func (l *ledger) beginTurn(mark string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.turns[mark]++
	l.turnsBegun.Add(1)
}

// worker is one client, or the person who talks to one agent.
type worker struct {
	*site
	name   string
	random *rand.Rand
	quit   <-chan struct{}
	serial int
}

// A call is one write. Its mark is empty if it has no text, and it is abandoned at its first
// failure if it is hasty.
type call struct {
	as    *client.Client
	mark  string
	hasty bool
}

func (w *worker) newMark() string {
	w.serial++
	return fmt.Sprintf("mark-%s-%d", w.name, w.serial)
}

// send repeats a write under one key while the server is unreachable. Nothing that the load does
// is against the rules, so a refusal fails the test.
func send[In, Out any](ctx context.Context, w *worker, c call, endpoint api.Endpoint[In, Out], in In) Out {
	time.Sleep(upTo(w.random, 600*time.Millisecond))
	keyed := client.WithKey(ctx, w.newMark())
	for tries := 1; ; tries++ {
		out, err := client.Call(keyed, c.as, endpoint, in)
		if core.CodeOf(err) == core.Unreachable && !c.hasty {
			time.Sleep(100 * time.Millisecond)
			continue
		}
		if err != nil && core.CodeOf(err) != core.Unreachable && ctx.Err() == nil {
			w.t.Errorf("%s: %s %+v was refused at try %d: %v", w.name, endpoint.Path, in, tries, err)
		}
		w.ledger.noteWrite(c.mark, err == nil, tries)
		return out
	}
}

func (w *worker) goesOn(ctx context.Context) bool {
	select {
	case <-w.quit:
		return false
	default:
		return ctx.Err() == nil
	}
}

// workOnTasks takes task after task from adding to acceptance.
func (w *worker) workOnTasks(ctx context.Context) {
	session, person := w.client(w.name), w.client("")
	var needs []string
	for w.goesOn(ctx) {
		mark := w.newMark()
		id := send(ctx, w, call{as: session, mark: mark}, api.TaskAdd, core.TaskAdd{Title: mark, Needs: needs}).ID.String()
		send(ctx, w, call{as: session}, api.TaskClaim, core.Ref{ID: id})
		for range w.random.IntN(6) {
			mark = w.newMark()
			send(ctx, w, call{as: session, mark: mark, hasty: w.random.IntN(2) == 0}, api.TaskNote, core.TaskNote{ID: id, Text: mark})
		}
		mark = w.newMark()
		send(ctx, w, call{as: session, mark: mark}, api.TaskReport, core.TaskReport{ID: id, Summary: mark})
		mark = w.newMark()
		send(ctx, w, call{as: person, mark: mark}, api.TaskAccept, core.TaskAccept{ID: id, AcceptTerms: core.AcceptTerms{Evidence: mark}})
		needs = []string{id}
	}
}

// talk keeps one message before an agent. Between two, the agent's wake-ups get their turn.
func (w *worker) talk(ctx context.Context) {
	person := w.client("")
	var held core.List[core.Task]
	for len(held.Items) == 0 && w.goesOn(ctx) {
		held, _ = client.Call(ctx, person, api.TaskList, core.TaskList{Assignee: w.name})
		time.Sleep(100 * time.Millisecond)
	}
	for w.goesOn(ctx) {
		mark := w.newMark()
		message := send(ctx, w, call{as: person, mark: mark}, api.MessageSend, core.MessageSend{Session: w.name, Text: request(mark, held.Items[0].ID)})
		for message.Status.Pending() && w.goesOn(ctx) {
			time.Sleep(200 * time.Millisecond)
			if now, err := client.Call(ctx, person, api.MessageShow, core.Ref{ID: message.ID.String()}); err == nil {
				message = now
			}
		}
	}
}

// follower reads the event stream from its start, and resumes it as a screen does.
type follower struct {
	events  []core.Event
	reached atomic.Int64
}

func (f *follower) follow(ctx context.Context, c *client.Client) {
	for at := (core.Position{}); ctx.Err() == nil; time.Sleep(100 * time.Millisecond) {
		_ = c.Events(ctx, new(at), func(frame client.Frame) error {
			if at = frame.Position; frame.Event != nil {
				f.events = append(f.events, *frame.Event)
			}
			f.reached.Store(at.Seq)
			return nil
		})
	}
}
