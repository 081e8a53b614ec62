// Package link answers on a home's socket for a server that runs on another machine.
//
// Commands, agents, the cockpit and the bridge all dial that socket as they would a server's. The
// link passes each request on with its caller's own token and adds none. While it is down, it
// answers at once with the reason.
package link

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"wb/core"
	"wb/internal/sshlink"
)

// Status is how a link stands.
type Status string

// The statuses of a link. In the last two it has stopped trying.
const (
	Connecting  Status = "connecting"
	Connected   Status = "connected"
	Retrying    Status = "retrying"
	LoginNeeded Status = "login_needed"
	Revoked     Status = "revoked"
)

// State is a link's status, with the reason for any but Connected.
type State struct {
	Status Status `json:"status"`
	Why    string `json:"why,omitempty"`
	// Node is where the server runs, if the link has followed it from the machine that it logs in to.
	Node string `json:"node,omitempty"`
}

// Way is an open way to the server.
type Way struct {
	// Transport takes requests for http://wb.
	Transport http.RoundTripper
	// Broken is closed when the way must be opened again. It may be nil.
	Broken <-chan struct{}
	Close  func()
	Node   string
}

// Config is what a link needs.
type Config struct {
	// Remote names the server in messages.
	Remote string
	// Open must not prompt.
	Open func(context.Context) (Way, error)
	// Own reports whether a secret is one of those that `wb connect` fetched.
	Own func(secret string) bool
	// Mask hides the secrets in a text. It is asked for at each of an agent's writes, and may be nil.
	Mask func() func(text string) string
	// Up is called each time the link comes up, and may use it.
	Up  func(context.Context)
	Log *slog.Logger
}

const (
	firstRetry   = 250 * time.Millisecond
	slowestRetry = 20 * time.Second
	// patience is how long a request waits for an attempt that is under way.
	patience = 20 * time.Second
	// steady is how long a way must have lasted for the pauses to start afresh.
	steady = 3 * time.Second
)

type link struct {
	Config
	// refused has a value once the server has refused one of the home's own tokens.
	refused chan struct{}

	mu    sync.Mutex
	state State
	way   Way
	// changed is closed and replaced with each new state.
	changed chan struct{}
}

// Run keeps the link up, and answers on listener, until ctx ends.
func Run(ctx context.Context, listener net.Listener, config Config) error {
	l := &link{
		Config: config, refused: make(chan struct{}, 1),
		state: State{Status: Connecting, Why: "connecting"}, changed: make(chan struct{}),
	}
	ctx, stop := context.WithCancel(ctx)
	var keeping sync.WaitGroup
	defer keeping.Wait()
	defer stop()
	keeping.Go(func() { l.keep(ctx) })
	server := &http.Server{Handler: l.handler(), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (l *link) keep(ctx context.Context) {
	for pause := firstRetry; ; pause = min(2*pause, slowestRetry) {
		began := time.Now()
		err := l.hold(ctx)
		switch {
		case ctx.Err() != nil:
			return
		case errors.Is(err, sshlink.ErrLoginNeeded):
			l.set(State{Status: LoginNeeded, Why: err.Error()}, Way{})
			return
		case errors.Is(err, errRevoked):
			l.set(State{Status: Revoked, Why: l.revocation().Error()}, Way{})
			return
		case errors.Is(err, errBroken) && time.Since(began) > steady:
			pause = firstRetry
		}
		l.set(State{Status: Retrying, Why: "the link to " + l.Remote + " is down and is being retried: " + err.Error()}, Way{})
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
	}
}

var (
	errBroken  = errors.New("the connection closed")
	errRevoked = errors.New("revoked")
)

// hold opens a way and returns why it ended.
func (l *link) hold(ctx context.Context) error {
	way, err := l.Open(ctx)
	if err != nil {
		return err
	}
	defer way.Close()
	l.set(State{Status: Connected, Node: way.Node}, way)
	go l.Up(ctx)
	select {
	case <-way.Broken:
		return errBroken
	case <-l.refused:
		return errRevoked
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (l *link) set(state State, way Way) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if state != l.state {
		l.Log.Info(string(state.Status), "remote", l.Remote, "reason", state.Why)
	}
	l.state, l.way = state, way
	close(l.changed)
	l.changed = make(chan struct{})
}

// current waits out only the first attempt, so that a command which started the link does not fail for that.
func (l *link) current(ctx context.Context) (State, Way) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		l.mu.Lock()
		state, way, changed := l.state, l.way, l.changed
		l.mu.Unlock()
		if state.Status != Connecting {
			return state, way
		}
		select {
		case <-changed:
		case <-ctx.Done():
			state.Why = "the link to " + l.Remote + " is still connecting; see `wb logs link`"
			return state, way
		}
	}
}

func (l *link) revocation() error {
	return core.Errorf(core.Unauthenticated, "a token of this workstation was revoked on %s, so the link has stopped; `wb connect` gets new ones", l.Remote)
}
