// Package httpserver serves a workbench's API and its dashboard. It translates, and decides nothing.
package httpserver

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/gin-gonic/gin"

	"wb/core"
)

const shutdownGrace = 5 * time.Second

// Config is what to serve, and where.
type Config struct {
	Workbench *core.Workbench
	// Upstream answers the API in place of Workbench, where that is on another machine.
	Upstream  http.Handler
	Dashboard Dashboard
	ACPBridge ACPBridge
	Listeners []net.Listener
	Log       *slog.Logger
}

type server struct {
	workbench *core.Workbench
	acpBridge ACPBridge
	log       *slog.Logger
	// stopping ends the streams, which would otherwise hold up a shutdown.
	stopping context.Context
}

// Serve answers on every listener until ctx ends or one of them fails. It then lets running
// requests finish, and closes the listeners.
func Serve(ctx context.Context, config Config) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	s := &server{workbench: config.Workbench, acpBridge: config.ACPBridge, log: config.Log, stopping: ctx}
	handler := config.Upstream
	if handler == nil {
		handler = s.handler()
	}
	httpServer := &http.Server{
		Handler: newDashboard(config.Dashboard, handler, config.Log), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 5 * time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: slog.NewLogLogger(config.Log.Handler(), slog.LevelWarn),
	}
	closeUnused := trackUnused(httpServer)
	failures := make([]error, len(config.Listeners))
	var serving sync.WaitGroup
	for i, listener := range config.Listeners {
		serving.Go(func() {
			if err := httpServer.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
				failures[i] = fmt.Errorf("serve on %s: %w", listener.Addr(), err)
				stop()
			}
		})
	}
	<-ctx.Done()
	httpServer.RegisterOnShutdown(closeUnused)
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if httpServer.Shutdown(grace) != nil {
		_ = httpServer.Close()
	}
	serving.Wait()
	return errors.Join(failures...)
}

// trackUnused gives a function that closes the connections on which no request has begun.
// Shutdown would wait five seconds for each.
func trackUnused(httpServer *http.Server) func() {
	var unused sync.Map
	httpServer.ConnState = func(conn net.Conn, state http.ConnState) {
		if state == http.StateNew {
			unused.Store(conn, nil)
		} else {
			unused.Delete(conn)
		}
	}
	return func() {
		for key := range unused.Range {
			if conn, ok := key.(net.Conn); ok {
				_ = conn.Close()
			}
		}
	}
}

var releaseMode sync.Once

func (s *server) handler() http.Handler {
	releaseMode.Do(func() { gin.SetMode(gin.ReleaseMode) })
	engine := gin.New()
	engine.UseRawPath, engine.RedirectTrailingSlash = true, false
	engine.Use(gin.CustomRecoveryWithWriter(nil, func(c *gin.Context, cause any) { s.refuse(c, fmt.Errorf("panic: %v", cause)) }), noSniffing)
	s.addRoutes(engine)
	engine.NoRoute(s.authenticate, func(c *gin.Context) {
		s.refuse(c, core.Errorf(core.NotFound, "there is no route %s %.80s; see /api/v1/openapi.json", c.Request.Method, c.Request.URL.Path))
	})
	return engine
}

func noSniffing(c *gin.Context) {
	c.Header("X-Content-Type-Options", "nosniff")
	c.Header("Cache-Control", "no-store")
}
