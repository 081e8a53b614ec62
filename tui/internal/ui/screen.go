package ui

import (
	"os"
	"sync"
	"time"
)

// longestPaint is how long a frame is waited for, since a key that changes nothing brings none.
const longestPaint = 12 * time.Millisecond

// Screen is the terminal that frames are written to. It holds back the fetches that a key starts
// until that key's frame is out, so that neither they nor the server take the processor from it.
type Screen struct {
	*os.File
	mu sync.Mutex
	// painted is closed by the next write, and is nil while no frame is expected.
	painted chan struct{}
	due     time.Time
}

// Expect says that the person did something, so a frame is about to come.
func (s *Screen) Expect() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.due = time.Now().Add(longestPaint); s.painted == nil {
		s.painted = make(chan struct{})
	}
}

func (s *Screen) Write(frame []byte) (int, error) {
	n, err := s.File.Write(frame)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.painted != nil {
		close(s.painted)
		s.painted = nil
	}
	return n, err
}

func (s *Screen) awaitFrame() {
	s.mu.Lock()
	painted, due := s.painted, s.due
	s.mu.Unlock()
	if painted != nil {
		select {
		case <-painted:
		case <-time.After(time.Until(due)):
		}
	}
}
