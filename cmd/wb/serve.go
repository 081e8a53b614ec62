package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/httpserver"
	"wb/internal/cluster"
	"wb/internal/home"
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

	about := core.About{
		Name: s.home.Name(), Version: buildVersion(), PID: os.Getpid(), TokenFile: s.home.TokenFile(core.OwnerTokenName), Sample: s.sample,
	}
	var listeners []net.Listener
	if tcp, err := net.Listen("tcp", s.home.Config.Address()); err != nil {
		about.URLProblem = fmt.Sprintf("%v; choose another address with `wb init --port N`, then `wb restart`", err)
		s.log.Warn("serving only the socket", "reason", err)
	} else {
		defer func() { _ = tcp.Close() }()
		listeners, about.URL = append(listeners, tcp), s.home.Config.URL(tcp.Addr().(*net.TCPAddr).Port)
	}
	workbench, err := core.Open(ctx, core.Options{Storage: storage, About: about, Cluster: cluster.New(), Log: s.log, Patience: s.home.Config.Patience.Core()})
	if err != nil {
		return err
	}
	for _, name := range []string{core.OwnerTokenName, core.BridgeTokenName} {
		secret, err := home.ReadSecret(s.home.TokenFile(name))
		if err == nil {
			err = workbench.Tokens.Adopt(ctx, name, secret)
		}
		if err != nil {
			return fmt.Errorf("%w (delete %s to have a new token made)", err, s.home.TokenFile(name))
		}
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
	defer timers.Wait()
	ctx, stopTimers := context.WithCancel(ctx)
	defer stopTimers()
	timers.Go(func() { workbench.Run(ctx) })
	return httpserver.Serve(ctx, httpserver.Config{Workbench: workbench, Listeners: append(listeners, socket), Log: s.log})
}

func newLog() *slog.Logger { return slog.New(slog.NewTextHandler(os.Stderr, nil)) }
