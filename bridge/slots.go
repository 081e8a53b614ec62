package bridge

import (
	"context"
	"slices"
	"sync"
)

// slots caps the turns that work at once. Those that wait go in order of arrival.
type slots struct {
	mu      sync.Mutex
	limit   int // 0 is no cap.
	used    int
	waiting []chan struct{}
}

// take waits for a slot, and calls mustWait first if there is none. It reports whether it got one.
func (s *slots) take(ctx context.Context, mustWait func(limit int)) bool {
	admitted := make(chan struct{})
	s.change(func() { s.waiting = append(s.waiting, admitted) })
	s.mu.Lock()
	waits, limit := slices.Contains(s.waiting, admitted), s.limit
	s.mu.Unlock()
	if waits {
		mustWait(limit)
	}
	select {
	case <-admitted:
		return true
	case <-ctx.Done():
	}
	s.change(func() {
		if i := slices.Index(s.waiting, admitted); i >= 0 {
			s.waiting = slices.Delete(s.waiting, i, i+1)
		} else {
			s.used--
		}
	})
	return false
}

func (s *slots) give() { s.change(func() { s.used-- }) }

// takeBack counts a turn again that gave its slot away. It may pass the cap, since
// a turn that a person has just answered should not be kept waiting.
func (s *slots) takeBack() { s.change(func() { s.used++ }) }

func (s *slots) setLimit(limit int) { s.change(func() { s.limit = limit }) }

func (s *slots) change(apply func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	apply()
	for len(s.waiting) > 0 && (s.limit == 0 || s.used < s.limit) {
		close(s.waiting[0])
		s.waiting, s.used = s.waiting[1:], s.used+1
	}
}
