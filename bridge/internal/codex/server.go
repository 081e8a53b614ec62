package codex

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/coder/websocket"

	"wb/bridge/internal/host"
	"wb/bridge/internal/process"
)

// server is an app-server: a process of wb's own, or the daemon that the person's terminals share.
type server struct {
	*conn
	// home is Codex's own folder, and userAgent holds its version.
	home, userAgent string
	shared          bool
	hangUp          func()
}

// launch starts a server of wb's own, which gives handle its requests and notifications.
func (s *server) launch(ctx context.Context, spec host.Spec, handle func(frame)) error {
	p, err := process.Start(append(slices.Clone(spec.Command), "app-server"), spec.Session.Directory, spec.Env)
	if err != nil {
		return fmt.Errorf("start codex: %w", err)
	}
	s.hangUp = p.End
	s.conn = newConn(func(message []byte) error {
		_, err := p.Stdin.Write(append(message, '\n'))
		return err
	})
	go func() {
		lines := bufio.NewReader(p.Stdout)
		s.read(func() ([]byte, error) { return lines.ReadBytes('\n') }, handle)
		p.End()
	}()
	err = s.greet(ctx, spec.Version)
	if words := p.LastWords(); errors.Is(err, errExited) && words != "" {
		err = fmt.Errorf("%w: %s", err, words)
	}
	return err
}

// dialDaemon joins the shared daemon of a Codex home. It never starts one.
func dialDaemon(ctx context.Context, home, version string, handle func(frame)) (*server, error) {
	// The link's own path may be too long for a socket.
	socket, err := filepath.EvalSymlinks(filepath.Join(home, "app-server-control", "app-server-control.sock"))
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	transport := &http.Transport{DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", socket)
	}}
	defer transport.CloseIdleConnections()
	link, _, err := websocket.Dial(ctx, "ws://localhost/", &websocket.DialOptions{HTTPClient: &http.Client{Transport: transport}}) //nolint:bodyclose // The link owns the body.
	if err != nil {
		return nil, err
	}
	link.SetReadLimit(-1) // A turn comes with all its tools' output.
	lasting := context.WithoutCancel(ctx)
	s := &server{shared: true, hangUp: func() { _ = link.CloseNow() }}
	s.conn = newConn(func(message []byte) error { return link.Write(lasting, websocket.MessageText, message) })
	go s.read(func() ([]byte, error) {
		_, message, err := link.Read(lasting)
		return message, err
	}, handle)
	return s, s.greet(ctx, version)
}

// greet closes the server if the handshake fails.
func (s *server) greet(ctx context.Context, version string) error {
	var reply struct{ CodexHome, UserAgent string }
	err := s.call(ctx, "initialize", object{
		"clientInfo":   object{"name": "wb", "version": version},
		"capabilities": object{"experimentalApi": true},
	}, &reply)
	if err != nil {
		s.Close()
		return err
	}
	s.home, s.userAgent = reply.CodexHome, reply.UserAgent
	s.send(object{"method": "initialized"})
	return nil
}

// onlooker starts a server that will run no turn, so it can do without the session's directory.
func onlooker(ctx context.Context, spec host.Spec) (*server, error) {
	if _, err := os.Stat(spec.Session.Directory); err != nil {
		spec.Session.Directory = "/"
	}
	s := &server{}
	return s, s.launch(ctx, spec, func(frame) {})
}

func (s *server) Alive() bool {
	select {
	case <-s.closed:
		return false
	default:
		return true
	}
}

func (s *server) Close() {
	s.hangUp()
	<-s.closed
}

// callAsWriter makes a call that needs Codex's lock on a thread. The host of a
// killed bridge holds it a moment longer.
func (s *server) callAsWriter(ctx context.Context, method string, params object, result any) error {
	const tries, pause = 20, 250 * time.Millisecond
	for range tries {
		if err := s.call(ctx, method, params, result); !errors.Is(err, host.ErrHeld) {
			return err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return host.ErrHeld
}

func signal(changed chan<- struct{}) {
	select {
	case changed <- struct{}{}:
	default:
	}
}
