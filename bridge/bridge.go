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
	"sync/atomic"
	"time"

	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/client"
	"wb/internal/config"
	"wb/internal/eval"
	"wb/internal/secret"
)

// Config is all that a bridge needs. The caller sees to it that one of each half runs per Home.
type Config struct {
	// Client holds the bridge's token.
	Client *client.Client
	// Home is the workbench's home. The journal and the sessions' tokens are kept
	// in Home/bridge, and agents run the wb in Home/bin.
	Home    string
	Version string
	// DataDir is where the workbench keeps its database, if that is on this machine. No file order reaches it.
	DataDir string
	// Settings says what may run here. It is asked at each use.
	Settings func() (config.Bridge, error)
	// Env is the hosts' environment, less what would give them another's identity.
	Env []string
	Log *slog.Logger
	// Only is the one half to run, or empty for both.
	Only Half
	// Observe, if set, is given each managed turn's work so far, from many goroutines.
	Observe func(eval.Turn)

	// recheck is how often to look at the outbox, the settings and the installed hosts.
	recheck time.Duration
	// poll is how often to look at an attached conversation whose host gives no sign.
	poll time.Duration
}

// Half is a part of a bridge that can run in a process of its own.
type Half string

// The worker carries out orders and drains the outbox. The mirror copies attached conversations.
const (
	Worker Half = "worker"
	Mirror Half = "mirror"
)

type bridge struct {
	Config
	journal journal
	workers sync.WaitGroup
	slots   slots
	shared  sharing
	// prompts maps a prompt's id to its waitingPrompt.
	prompts       sync.Map
	baseMasker    *secret.Masker
	currentMasker atomic.Pointer[secret.Masker]
	// tokenFiles keeps the outbox from sending with a token that is being replaced.
	tokenFiles sync.RWMutex
	// attachments signals that the attached sessions may have changed.
	attachments chan struct{}

	mu       sync.Mutex
	jobs     map[string]*job
	sessions map[core.SessionID]*session
	probed   map[string]host.Probed
	// reconnected is closed and replaced each time the link comes up.
	reconnected chan struct{}
}

// Run serves orders, reconnecting as needed, until ctx ends, and then returns
// nil. It returns an error if its token is refused or a newer bridge takes its
// place. Either way every process that it started has ended.
func Run(ctx context.Context, c Config) error {
	c.Log, c.recheck, c.poll = cmp.Or(c.Log, slog.New(slog.DiscardHandler)), cmp.Or(c.recheck, 3*time.Second), cmp.Or(c.poll, time.Second)
	b := &bridge{
		Config: c, baseMasker: secret.New().With(c.Env), attachments: make(chan struct{}, 1),
		jobs: map[string]*job{}, sessions: map[core.SessionID]*session{}, reconnected: make(chan struct{}),
	}
	if _, err := b.settings(); err != nil {
		return err
	}
	if c.Only == Mirror {
		return b.runMirrors(ctx)
	}
	return b.work(ctx)
}

func (b *bridge) work(ctx context.Context) (err error) {
	if b.journal, err = openJournal(filepath.Join(b.Home, "bridge", "journal"), time.Now()); err != nil {
		return err
	}
	b.discardScratchWorktrees(ctx)
	ctx, shutDown := context.WithCancel(ctx)
	b.workers.Go(func() { b.drainOutbox(ctx) })
	b.workers.Go(func() { b.keepSharing(ctx) })
	b.resumeLateWatches(ctx)
	if b.Only != Worker {
		b.workers.Go(func() {
			if err := b.runMirrors(ctx); err != nil {
				b.Log.Error("nothing is mirrored", "error", err)
			}
		})
	}
	for err == nil && ctx.Err() == nil {
		err = b.serveHosts(ctx)
	}
	shutDown()
	b.workers.Wait()
	for _, s := range b.sessions {
		b.workers.Go(func() {
			s.inUse.Lock()
			defer s.inUse.Unlock()
			s.close()
		})
	}
	b.workers.Wait()
	return err
}

// serveHosts offers the installed hosts to the server, and returns nil when they or their logins change.
func (b *bridge) serveHosts(ctx context.Context) error {
	settings, _ := b.settings() // If it has just been broken, its repair is a change.
	known, files := installation(settings, b.Env), loginFiles(settings, b.Env)
	hosts, probed := survey(ctx, settings, b.Env, b.probeOrRecall)
	b.mu.Lock()
	b.probed = probed
	b.mu.Unlock()
	for i := range hosts {
		hosts[i].Why = b.masker().Text(hosts[i].Why)
	}

	link, hangUp := context.WithCancel(ctx)
	defer hangUp()
	b.workers.Go(func() {
		b.awaitNewHosts(link, known)
		hangUp()
	})
	b.workers.Go(func() {
		b.awaitNewLogin(link, files, probed)
		hangUp()
	})
	machine, _ := os.Hostname() // An unnamed machine is shown as unknown.
	return b.stayConnected(link, core.BridgeHello{Machine: machine, Version: b.Version, Hosts: hosts}, func(order core.Order) { b.take(ctx, order) })
}

func (b *bridge) stayConnected(ctx context.Context, hello core.BridgeHello, take func(core.Order)) error {
	var retry backoff
	for first := true; ; first = false {
		wasUp := false
		err := b.Client.Orders(ctx, hello, func() {
			wasUp = true
			b.Log.Info("connected")
			b.mu.Lock()
			defer b.mu.Unlock()
			close(b.reconnected)
			b.reconnected = make(chan struct{})
		}, take)
		if ctx.Err() != nil {
			return nil //nolint:nilerr // The link's error only echoes the caller's wish to stop.
		}
		if !passing(err) {
			return fmt.Errorf("the server turned this bridge away: %w", err)
		}
		if wasUp {
			retry = backoff{}
		}
		if first || wasUp {
			b.Log.Warn("no link to the server; retrying", "error", err)
		}
		if !retry.wait(ctx, nil) {
			return nil
		}
	}
}

// nextConnection is closed when the link next comes up.
func (b *bridge) nextConnection() <-chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.reconnected
}
