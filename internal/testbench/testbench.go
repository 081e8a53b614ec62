// Package testbench runs a real workbench, with real SQLite and HTTP on loopback, inside a test.
package testbench

import (
	"context"
	"net"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"wb/core"
	"wb/httpserver"
	"wb/internal/api"
	"wb/internal/client"
	"wb/store"
)

// Bench is a running server. It stops when its test ends.
type Bench struct {
	// Workbench is replaced by Start.
	Workbench *core.Workbench
	URL       string
	// Owner and Bridge call with the secrets of the home's two tokens.
	Owner, Bridge             *client.Client
	OwnerSecret, BridgeSecret string

	t       testing.TB
	options core.Options
	path    string
	address string
	stop    func()
}

// New starts a server on an empty database. Each option can change what core is opened with.
func New(t testing.TB, options ...func(*core.Options)) *Bench {
	t.Helper()
	b := &Bench{
		t: t, path: filepath.Join(t.TempDir(), "wb.db"), address: "127.0.0.1:0",
		OwnerSecret: core.NewSecret(), BridgeSecret: core.NewSecret(),
		options: core.Options{About: core.About{Name: "test", Version: "test"}},
	}
	for _, option := range options {
		option(&b.options)
	}
	b.Start()
	t.Cleanup(func() { b.stop() })
	b.Owner, b.Bridge = b.Client(b.OwnerSecret, ""), b.Client(b.BridgeSecret, "")
	return b
}

// Start runs the server again after Stop, on the same database and address.
func (b *Bench) Start() {
	b.t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	storage, err := store.Open(ctx, b.path)
	b.must(err)
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", b.address)
	b.must(err)
	b.address = listener.Addr().String()
	b.URL = "http://" + b.address
	b.options.Storage, b.options.About.URL = storage, b.URL
	workbench, err := core.Open(ctx, b.options)
	b.must(err)
	b.must(workbench.Tokens.Adopt(ctx, core.OwnerTokenName, b.OwnerSecret))
	b.must(workbench.Tokens.Adopt(ctx, core.BridgeTokenName, b.BridgeSecret))
	b.Workbench = workbench
	var running sync.WaitGroup
	var served error
	running.Go(func() { workbench.Run(ctx) })
	running.Go(func() {
		served = httpserver.Serve(ctx, httpserver.Config{Workbench: workbench, Listeners: []net.Listener{listener}, Log: b.options.Log})
	})
	b.stop = sync.OnceFunc(func() {
		cancel()
		running.Wait()
		b.must(served)
		b.must(storage.Close())
	})
}

// Stop shuts the server down.
func (b *Bench) Stop() { b.stop() }

// Client calls with a secret, narrowed to a session unless that is empty.
func (b *Bench) Client(secret, session string) *client.Client {
	c := client.New(client.Config{URL: b.URL, Session: session, Secret: func() (string, error) { return secret, nil }})
	b.t.Cleanup(c.Close)
	return c
}

// Register makes a session that has no host, and gives a client that acts as it.
func (b *Bench) Register(name string, role core.Role) *client.Client {
	b.t.Helper()
	Call(b.t, b.Owner, api.SessionRegister, core.SessionRegister{Name: name, Role: string(role)})
	return b.Client(b.OwnerSecret, name)
}

func (b *Bench) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// Call runs a use case that must succeed.
func Call[In, Out any](t testing.TB, c *client.Client, endpoint api.Endpoint[In, Out], in In) Out {
	t.Helper()
	out, err := client.Call(t.Context(), c, endpoint, in)
	if err != nil {
		t.Fatalf("%s %s: %v", endpoint.Method, endpoint.Path, err)
	}
	return out
}

// Clock is a clock that moves only when told to.
type Clock struct {
	mutex sync.Mutex
	now   time.Time
}

// NewClock starts at 09:00 UTC on 1 December 2026.
func NewClock() *Clock { return &Clock{now: time.Date(2026, 12, 1, 9, 0, 0, 0, time.UTC)} }

// Now is for core.Options.
func (c *Clock) Now() time.Time {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.now
}

// Advance moves the clock. Call Workbench.RunDue to do what that makes due.
func (c *Clock) Advance(by time.Duration) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.now = c.now.Add(by)
}
