package sshlink

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"wb/core"
)

// protocol changes only when two versions of wb can no longer talk. Hello and Welcome may gain fields.
const protocol = 1

const welcomeMarker = "wb-far-end "

// Hello is the first line that a far end reads.
type Hello struct {
	Protocol int    `json:"protocol"`
	Version  string `json:"version"`
	// Workbench is a name, and Home a directory. With neither, the only workbench is meant.
	Workbench string `json:"workbench,omitempty"`
	Home      string `json:"home,omitempty"`
	// Start says that the person asks now: make the workbench if there is none, and start its
	// server even if they had stopped it.
	Start bool `json:"start,omitempty"`
	// Followed says that this comes from another node of the cluster, and must go no further.
	Followed bool `json:"followed,omitempty"`
	// Enrol asks for working tokens in place of any of these that are absent or refused.
	Enrol *Enrolment `json:"enrol,omitempty"`
}

// Enrolment is a workstation's name and its two secrets.
type Enrolment struct {
	Name   string `json:"name"`
	Owner  string `json:"owner"`
	Bridge string `json:"bridge"`
	// Known refuses a workbench that has never had a token of this name, since it is then another one.
	Known bool `json:"known,omitempty"`
}

// Welcome is the far end's answer.
type Welcome struct {
	Protocol  int    `json:"protocol"`
	Workbench string `json:"workbench"`
	// Node is the machine on which the server runs, if that is not the one that was logged in to.
	Node      string      `json:"node,omitempty"`
	Enrolment *Enrolment  `json:"enrolment,omitempty"`
	Refusal   *core.Error `json:"refusal,omitempty"`
}

// Answer replies to the Hello on in with admit, and then hands the stream to the function that admit
// gave, until that returns.
func Answer(in io.Reader, out io.Writer, admit func(Hello) (Welcome, func(io.ReadWriter), error)) error {
	lines := bufio.NewReader(in)
	line, err := lines.ReadBytes('\n')
	var hello Hello
	if err != nil || json.Unmarshal(line, &hello) != nil {
		return core.Errorf(core.Invalid, "`wb far-end` is for `wb connect`, which runs it for you")
	}
	var welcome Welcome
	var carry func(io.ReadWriter)
	if hello.Protocol == protocol {
		if welcome, carry, err = admit(hello); err != nil {
			welcome, carry = Welcome{Refusal: &core.Error{Code: core.CodeOf(err), Message: err.Error()}}, nil
		}
	}
	welcome.Protocol = protocol
	if line, err = json.Marshal(welcome); err == nil {
		_, err = fmt.Fprintf(out, "\n%s%s\n", welcomeMarker, line)
	}
	if err == nil && carry != nil {
		carry(struct {
			io.Reader
			io.Writer
		}{lines, out})
	}
	return err
}

// Serve answers the requests on a far end's stream until it ends, goes silent, or ctx ends.
func Serve(ctx context.Context, stream io.ReadWriter, handler http.Handler) {
	conn, ended := asConn(stream)
	server := &http.Server{Handler: handler, Protocols: onlyHTTP2(), HTTP2: liveness()}
	defer func() { _ = server.Close() }()
	go func() { _ = server.Serve(OneConn(conn)) }()
	select {
	case <-ended:
	case <-ctx.Done():
	}
}

// Transport carries requests over the session. The channel is closed once it has broken.
func (s *Session) Transport(ctx context.Context) (http.RoundTripper, <-chan struct{}, error) {
	conn, ended := asConn(s)
	transport := &http.Transport{
		Protocols: onlyHTTP2(), HTTP2: liveness(), DisableCompression: true,
		DialContext: func(context.Context, string, string) (net.Conn, error) { return conn, nil },
	}
	client, err := transport.NewClientConn(ctx, "http", "wb:80")
	if err != nil {
		return nil, nil, core.Errorf(core.Unreachable, "the far end closed the connection: %v", err)
	}
	return client, ended, nil
}

func onlyHTTP2() *http.Protocols {
	var protocols http.Protocols
	protocols.SetUnencryptedHTTP2(true)
	return &protocols
}

// liveness lets each end find out that the other has gone without a word, as a sleeping laptop does.
func liveness() *http.HTTP2Config {
	return &http.HTTP2Config{SendPingTimeout: 20 * time.Second, PingTimeout: 40 * time.Second, MaxConcurrentStreams: 1000}
}

// asConn gives a stream the deadlines that net/http needs.
func asConn(stream io.ReadWriter) (net.Conn, <-chan struct{}) {
	near, far := net.Pipe()
	ended := make(chan struct{})
	go func() {
		Splice(far, stream)
		_ = far.Close()
		close(ended)
	}()
	return near, ended
}

// Splice copies each stream to the other, and returns when either direction ends.
func Splice(a, b io.ReadWriter) {
	done := make(chan struct{}, 2)
	go func() { _, _ = io.Copy(a, b); done <- struct{}{} }()
	go func() { _, _ = io.Copy(b, a); done <- struct{}{} }()
	<-done
}

// OneConn is a listener that has a single connection to give.
func OneConn(conn net.Conn) net.Listener {
	listener := &oneConn{conns: make(chan net.Conn, 1), addr: conn.LocalAddr()}
	listener.conns <- conn
	return listener
}

type oneConn struct {
	conns  chan net.Conn
	addr   net.Addr
	closed sync.Once
}

func (l *oneConn) Accept() (net.Conn, error) {
	if conn, ok := <-l.conns; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (l *oneConn) Close() error {
	l.closed.Do(func() { close(l.conns) })
	return nil
}

func (l *oneConn) Addr() net.Addr { return l.addr }
