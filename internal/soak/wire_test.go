package soak

import (
	"context"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// wire carries TCP connections on loopback to the server, and fails as a network does.
type wire struct {
	url string
	// While down, connections are dropped as they are made. While deaf, the server's answers are
	// lost, so it commits writes of which their callers never hear.
	down, deaf atomic.Bool
	// delay is how long each piece of data takes.
	delay atomic.Int64
	// lostAnswers counts the connections that lost an answer.
	lostAnswers atomic.Int64
	connections sync.Map
}

func newWire(t *testing.T, dial func(context.Context) (net.Conn, error)) *wire {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	w := &wire{url: "http://" + listener.Addr().String()}
	t.Cleanup(func() { _ = listener.Close(); w.cut() })
	go func() {
		for {
			caller, err := listener.Accept()
			if err != nil {
				return
			}
			go w.carry(caller, dial)
		}
	}()
	return w
}

func (w *wire) carry(caller net.Conn, dial func(context.Context) (net.Conn, error)) {
	w.connections.Store(caller, nil)
	defer func() { w.connections.Delete(caller); _ = caller.Close() }()
	if w.down.Load() {
		return
	}
	server, err := dial(context.Background())
	if err != nil {
		return
	}
	go w.copy(server, caller, false)
	w.copy(caller, server, true)
}

func (w *wire) copy(to, from net.Conn, answers bool) {
	defer func() { _ = to.Close() }()
	piece := make([]byte, 32<<10)
	for {
		n, err := from.Read(piece)
		if err != nil {
			return
		}
		if answers && w.deaf.Load() {
			w.lostAnswers.Add(1)
			return
		}
		time.Sleep(time.Duration(w.delay.Load()))
		if _, err := to.Write(piece[:n]); err != nil {
			return
		}
	}
}

// cut breaks every connection that is open.
func (w *wire) cut() {
	for key := range w.connections.Range {
		if caller, ok := key.(net.Conn); ok {
			_ = caller.Close()
		}
	}
}
