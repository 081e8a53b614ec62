package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/httpserver"
	"wb/internal/cluster"
	"wb/internal/daemon"
	"wb/internal/home"
	"wb/internal/outbox"
	"wb/store"
)

func (a *app) serveCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "serve",
		Short:   "Run the server in the foreground",
		Long:    `Run the server in the foreground, logging to stderr, until it is interrupted. "wb up" runs it in the background.`,
		Example: "wb serve",
		RunE: func(cmd *cobra.Command, _ []string) error {
			h, err := a.personsHome(cmd)
			if err != nil {
				return err
			}
			// This makes again a token file or a data directory that has been removed.
			if h, err = home.Init(h.Dir, home.Changes{}); err != nil {
				return err
			}
			release, err := become(h, serverProcess)
			if err != nil {
				return err
			}
			defer release()
			// The database is private even in a data directory that is not.
			syscall.Umask(0o077)
			ctx, stop := untilSignal(cmd.Context())
			defer stop()
			return server{home: h, log: newLog()}.run(ctx)
		},
	}
}

type server struct {
	home   *home.Home
	log    *slog.Logger
	sample bool
	// listening, if set, is called once the socket takes connections.
	listening func()
}

func (s server) run(ctx context.Context) (err error) {
	storage, err := store.Open(ctx, s.home.Database())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, storage.Close()) }()

	// A home that is over its quota must not keep the server down.
	if err := errors.Join(s.home.Claim(), s.home.MarkStopped(false)); err != nil {
		s.log.Warn("the home cannot be written", "error", err)
	}
	if home.FilesystemAt(s.home.DataDir()).Volatile {
		s.log.Warn("the database is held in memory, and will be lost at the next boot", "data_dir", s.home.DataDir())
	}
	// systemd-tmpfiles passes over a directory that is locked, however old its files are.
	if dir, err := os.Open(s.home.DataDir()); err == nil {
		defer func() { _ = dir.Close() }()
		_ = syscall.Flock(int(dir.Fd()), syscall.LOCK_SH|syscall.LOCK_NB)
	}

	about := core.About{
		Name: s.home.Name(), Version: buildVersion(), PID: os.Getpid(), TokenFile: s.home.TokenFile(core.OwnerTokenName), Sample: s.sample,
	}
	var listeners []net.Listener
	if tcp, err := s.listenTCP(); err != nil {
		about.URLProblem = err.Error()
		s.log.Warn("serving only the socket", "reason", err)
	} else {
		defer func() { _ = tcp.Close() }()
		listeners, about.URL = append(listeners, tcp), s.home.Config.URL(tcp.Addr().(*net.TCPAddr).Port)
	}
	channels, listen := s.channels(about)
	workbench, err := core.Open(ctx, core.Options{
		Storage: storage, About: about, Cluster: cluster.New(s.home.Config.Cluster), Log: s.log, Patience: s.home.Config.Patience.Core(),
		Channels: channels,
		TakeSnapshot: func(ctx context.Context) (core.Snapshot, error) {
			return takeSnapshot(ctx, s.home, storage, backupKind)
		},
	})
	if err != nil {
		return err
	}
	if err := adoptTokens(ctx, s.home, workbench); err != nil {
		return err
	}
	socket, err := s.home.Listen()
	if err != nil {
		return err
	}
	s.log.Info("serving", "workbench", about.Name, "version", about.Version, "url", about.URL)
	if s.listening != nil {
		s.listening()
	}

	var timers sync.WaitGroup
	var superseded error
	defer func() { timers.Wait(); err = errors.Join(err, superseded) }()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	timers.Go(func() { superseded = s.watchHome(ctx, storage); stop() })
	timers.Go(func() { workbench.Run(ctx) })
	timers.Go(func() { returnMemoryAtRest(ctx) })
	timers.Go(func() { listen(ctx, workbench) })
	timers.Go(func() { drainOutbox(ctx, s.home, s.log) })
	return httpserver.Serve(ctx, httpserver.Config{
		Workbench: workbench, Listeners: append(listeners, socket), Log: s.log, ACPBridge: s.acpBridge(),
		Dashboard: httpserver.Dashboard{Off: !s.home.Config.Web, Hostname: s.home.Config.Hostname, LoginFile: filepath.Join(s.home.DataDir(), "logins.json")},
	})
}

func adoptTokens(ctx context.Context, h *home.Home, workbench *core.Workbench) error {
	for _, name := range []string{core.OwnerTokenName, core.BridgeTokenName} {
		secret, err := home.ReadSecret(h.TokenFile(name))
		if err == nil {
			err = workbench.Tokens.Adopt(ctx, name, secret)
		}
		if err != nil {
			return fmt.Errorf("%w (delete %s, and `wb up` makes a new token)", err, h.TokenFile(name))
		}
	}
	return nil
}

// listenTCP never falls back to plain HTTP where a certificate was asked for.
func (s server) listenTCP() (net.Listener, error) {
	settings := s.home.Config
	var secure *tls.Config
	if settings.TLSCert != "" {
		certificate, err := loadCertificate(settings.TLSCert, settings.TLSKey)
		if err != nil {
			return nil, err
		}
		secure = &tls.Config{Certificates: []tls.Certificate{certificate}}
	}
	tcp, err := net.Listen("tcp", settings.Address())
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with `wb init --port N`, then `wb restart`", err)
	}
	if secure != nil {
		return tls.NewListener(tcp, secure), nil
	}
	return tcp, nil
}

func loadCertificate(certFile, keyFile string) (tls.Certificate, error) {
	certificate, err := tls.LoadX509KeyPair(certFile, keyFile)
	if err != nil {
		return certificate, core.Errorf(core.Invalid, "the certificate cannot be used (%v); name a PEM pair with `wb init --tls-cert FILE --tls-key FILE`", err)
	}
	return certificate, nil
}

// drainOutbox sends what agents wrote while the server could not be reached.
func drainOutbox(ctx context.Context, h *home.Home, log *slog.Logger) {
	owner := homeClient(h, core.OwnerTokenName)
	defer owner.Close()
	if _, err := outbox.At(h.Dir).Drain(ctx, owner); err != nil && ctx.Err() == nil {
		log.Warn("the outbox was not emptied", "error", err)
	}
}

func newLog() *slog.Logger { return slog.New(slog.NewTextHandler(daemon.Log(), nil)) }
