// Package bridge carries out a workbench's orders on the machine where the
// agent programs are logged in.
//
// It sends a message to a host at most once: it journals the attempt first, and
// after a crash it reads the host's history instead of sending again.
package bridge

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"wb/core"
	"wb/internal/client"
)

// Config is all that a bridge needs. The caller sees to it that one bridge runs per Home.
type Config struct {
	// Client holds the bridge's token.
	Client *client.Client
	// Home is the workbench's home. The journal and the sessions' tokens are kept
	// in Home/bridge, and agents run the wb in Home/bin.
	Home    string
	Version string
	// Hosts maps a host's name to its command. A host not named is looked for on Env's PATH.
	Hosts map[string]string
	// Directories returns the directories in which agents may run. It is asked at each use.
	Directories func() []string
	// Env is the hosts' environment, less what would give them another's identity.
	Env []string
	Log *slog.Logger
}

type bridge struct {
	Config
	journal journal
	workers sync.WaitGroup

	mu       sync.Mutex
	jobs     map[string]*job
	sessions map[core.SessionID]*session
	// reconnected is closed and replaced each time the link comes up.
	reconnected chan struct{}
}

// Run serves orders, reconnecting as needed, until ctx ends, and then returns
// nil. It returns an error if its token is refused or a newer bridge takes its
// place. Either way every process that it started has ended.
func Run(ctx context.Context, config Config) error {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	journal, err := openJournal(filepath.Join(config.Home, "bridge", "journal"), time.Now())
	if err != nil {
		return err
	}
	b := &bridge{
		Config: config, journal: journal,
		jobs: map[string]*job{}, sessions: map[core.SessionID]*session{}, reconnected: make(chan struct{}),
	}

	ctx, shutDown := context.WithCancel(ctx)
	err = b.stayConnected(ctx)
	shutDown()
	b.workers.Wait()
	for _, s := range b.sessions {
		b.workers.Go(s.close)
	}
	b.workers.Wait()
	return err
}

func (b *bridge) stayConnected(ctx context.Context) error {
	machine, _ := os.Hostname() // An unnamed machine is shown as unknown.
	hello := core.BridgeHello{Machine: machine, Version: b.Version, Hosts: FindHosts(ctx, b.Hosts, b.Env)}
	var retry backoff
	for first := true; ; first = false {
		var since time.Time
		connected := func() {
			since = time.Now()
			b.Log.Info("connected")
			b.mu.Lock()
			defer b.mu.Unlock()
			close(b.reconnected)
			b.reconnected = make(chan struct{})
		}
		err := b.Client.Orders(ctx, hello, connected, func(order core.Order) { b.take(ctx, order) })
		if ctx.Err() != nil {
			return nil //nolint:nilerr // The link's error only echoes the caller's wish to stop.
		}
		if !passing(err) {
			return fmt.Errorf("the server turned this bridge away: %w", err)
		}
		if !since.IsZero() {
			retry = backoff{}
		}
		if first || !since.IsZero() {
			b.Log.Warn("no link to the server; retrying", "error", err)
		}
		if !retry.wait(ctx, nil) {
			return nil
		}
	}
}
