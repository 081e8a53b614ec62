package bridge

import (
	"context"
	"sync"

	"wb/bridge/internal/host"
)

// A turn is a managed session's work on one message.
type turn struct {
	// ctx ends with the turn.
	ctx          context.Context
	job          *job
	conversation host.Conversation
	permission   host.Permission

	mu sync.Mutex
	// slots is nil for a turn that the cap does not count.
	slots   *slots
	prompts int
}

// waitOnPerson pauses the turn's timeout and frees its slot until done is called.
func (t *turn) waitOnPerson() (done func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.prompts++; t.prompts == 1 && t.slots != nil {
		t.slots.give()
	}
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.prompts--; t.prompts == 0 && t.slots != nil {
			t.slots.takeBack()
		}
	}
}

func (t *turn) waitsOnPerson() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.prompts > 0
}

// end frees the turn's slot for good.
func (t *turn) end() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.prompts == 0 && t.slots != nil {
		t.slots.give()
	}
	t.slots = nil
}
