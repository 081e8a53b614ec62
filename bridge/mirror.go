package bridge

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"time"

	"wb/bridge/internal/host"
	"wb/bridge/internal/transcript"
	"wb/core"
	"wb/internal/api"
)

// A mirror copies one attached conversation. It stores its place only after the server has what
// came before, and the server knows a turn by its key, so a crash loses and repeats nothing.
type mirror struct {
	view
	place bookmark
	// ahead is how far the server's clock is ahead of the one that stamps the host's entries.
	ahead time.Duration
	// told is the state that the server has.
	told core.HostState
	// quiet counts the looks in a row that found no turn running.
	quiet int
}

type bookmark struct {
	NativeID string `json:"native_id"`
	transcript.Reader
}

func (b *bridge) newMirror(session core.OrderSession) *mirror {
	return &mirror{view: view{bridge: b, session: session}, ahead: b.Client.ServerAhead()}
}

func (b *bridge) mirror(ctx context.Context, session core.OrderSession) {
	m := b.newMirror(session)
	defer m.close()
	if !readJSON(m.path(), &m.place) || m.place.NativeID != session.NativeID {
		m.place = bookmark{NativeID: session.NativeID}
	}
	for {
		if err := m.look(ctx); err != nil {
			if ctx.Err() == nil {
				b.Log.Warn("mirror a conversation", "session", session.ID, "error", err)
			}
			b.mirrorAnew()
			pause(ctx, 10*b.poll, nil)
		}
		if !m.wait(ctx) {
			return
		}
	}
}

func (m *mirror) path() string { return filepath.Join(m.bridge.stateDir(m.session.ID), "mirror.json") }

// look copies what is new. A conversation that cannot be read is news, and not an error.
func (m *mirror) look(ctx context.Context) error {
	var page host.Page
	err := m.call(ctx, func(ctx context.Context, c host.Attached) (err error) {
		if page, err = c.Read(ctx, m.place.Cursor); err == nil && len(page.Entries) > 0 {
			err = m.bridge.allows(m.directory)
		}
		return err
	})
	if err != nil {
		return m.post(ctx, nil, core.HostState{Activity: core.ActivityUnknown, Why: "the conversation cannot be read: " + err.Error()})
	}
	next := m.place
	turns := m.turnsOf(page, &next.Reader)
	state := core.HostState{Activity: cmp.Or(page.Activity, core.ActivityUnknown), Wait: page.Wait, Why: page.Detail}
	if state.Activity == core.ActivityNeedsYou {
		state.Wait = cmp.Or(state.Wait, core.WaitOwnPrompt)
	}
	if err := m.post(ctx, turns, state); err != nil {
		return err
	}
	moved := len(turns) > 0 || next.Cursor != m.place.Cursor
	if m.place = next; !moved {
		return nil
	}
	return writeJSON(m.path(), m.place)
}

func (m *mirror) turnsOf(page host.Page, reader *transcript.Reader) []core.MirrorTurn {
	page.Entries = changed(page.Entries, func(e *host.Entry) {
		if !e.At.IsZero() {
			e.At = e.At.Add(m.ahead)
		}
	})
	turns := reader.Read(page, m.session.MirrorStartAt)
	if m.quiet++; len(turns) > 0 || page.Activity != core.ActivityIdle && page.Wait != core.WaitNotOpen {
		m.quiet = 0
	}
	if m.quiet >= idleLooks {
		return reader.Finish()
	}
	if steps := wireSteps(page.Steps); m.session.ShowSteps && reader.Open.Key != "" && len(steps) > 0 && !slices.EqualFunc(steps, reader.Open.Steps, sameStep) {
		reader.Open.Steps = steps
		turns = append(turns, reader.Open)
	}
	return turns
}

// post sends the turns, as many at a time as fit in a request, and then the state if it is new.
func (m *mirror) post(ctx context.Context, turns []core.MirrorTurn, state core.HostState) error {
	masker := m.bridge.masker()
	state.Why = clip(masker.Text(state.Why), maxPostedBytes)
	for len(turns) > 0 || state != m.told {
		batch := core.Mirror{ID: m.session.ID.String(), NativeID: m.session.NativeID}
		for size := 0; len(turns) > 0 && size < maxPostedBytes/4 && len(batch.Turns) < 200; turns = turns[1:] {
			turn := turns[0]
			turn.Text, turn.Reply = clip(masker.Text(turn.Text), maxPostedBytes), clip(masker.Text(turn.Reply), maxPostedBytes)
			turn.Why, turn.Steps = clipLine(masker.Text(turn.Why)), maskSteps(masker, turn.Steps)
			batch.Turns, size = append(batch.Turns, turn), size+len(turn.Text)+len(turn.Reply)
		}
		if len(turns) == 0 {
			batch.State = &state
		}
		if _, err := request(ctx, m.bridge, api.Mirror, batch); err != nil {
			return err
		}
		if batch.State != nil {
			m.told = state
		}
	}
	return nil
}
