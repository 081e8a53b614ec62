package core

import "sync"

// signal wakes everyone who waits, and never blocks whoever raises it.
type signal struct {
	mutex  sync.Mutex
	raised chan struct{}
}

// next is closed by the next raise. Take it before looking at the state that it guards.
func (s *signal) next() <-chan struct{} {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.raised == nil {
		s.raised = make(chan struct{})
	}
	return s.raised
}

func (s *signal) raise() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.raised != nil {
		close(s.raised)
		s.raised = nil
	}
}
