package httpserver

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"wb/core"
	"wb/internal/acpwire"
)

// runRequestKey keeps a run's request for its refusal, whose shape depends on it.
const runRequestKey = "acp run request"

func (a acpRoutes) startRun(c *gin.Context) error {
	var asked acpwire.RunRequest
	if err := decodeACP(c, &asked); err != nil {
		return err
	}
	asked.Cwd = cmp.Or(asked.Cwd, c.GetHeader("X-ACP-Cwd"))
	c.Set(runRequestKey, asked)
	in, err := asked.Start()
	if err != nil {
		return err
	}
	run, err := a.workbench.Runs.Start(c.Request.Context(), actorOf(c), in)
	// The client script would post an HTTP error twice more, and then call it a failed connection.
	if code := core.CodeOf(err); (code == core.Conflict || code == core.Unsupported) && asked.Mode != acpwire.ModeStream {
		c.JSON(http.StatusOK, asked.Unstarted(acpwire.Error{Code: "server_error", Message: err.Error()}))
		return nil
	}
	if err != nil {
		return err
	}
	c.Header("Run-ID", run.ID)
	switch asked.Mode {
	case acpwire.ModeAsync:
		c.JSON(http.StatusAccepted, acpwire.RunOf(run))
		return nil
	case acpwire.ModeStream:
		stream, send := acpwire.Stream{Describe: acpwire.EndOf}, a.eventSender(c)
		tell := func(run core.Run) error { return send(stream.Next(run)) }
		return a.follow(c, run, tell, tell)
	}
	return a.follow(c, run, func(core.Run) error { return nil }, func(run core.Run) error {
		c.JSON(http.StatusOK, acpwire.EndOf(run))
		return nil
	})
}

// follow waits for a run. If it cannot, it breaks the connection, so that the client tries again
// and joins the run, where a clean end would pass for the whole answer.
func (a acpRoutes) follow(c *gin.Context, run core.Run, progress, end func(core.Run) error) error {
	ctx, cancel := context.WithCancel(c.Request.Context())
	defer cancel()
	defer context.AfterFunc(a.stopping, cancel)()
	run, err := a.workbench.Runs.Follow(ctx, actorOf(c), run.ID, heartbeat, progress)
	if _, refused := errors.AsType[*core.Error](err); refused {
		return err
	}
	if err != nil || end(run) != nil {
		_ = http.NewResponseController(c.Writer).SetWriteDeadline(time.Now().Add(-time.Hour))
	}
	return nil
}

// eventSender makes the response a stream of events. Sending none shows that it is alive.
func (acpRoutes) eventSender(c *gin.Context) func([]acpwire.Event) error {
	c.Header("Content-Type", "text/event-stream")
	c.Header("X-Accel-Buffering", "no")
	c.Header("Connection", "close")
	out, control := bufio.NewWriter(c.Writer), http.NewResponseController(c.Writer)
	return func(events []acpwire.Event) error {
		frames := make([]frame, len(events))
		for i, event := range events {
			frames[i].data = event
		}
		return errors.Join(control.SetWriteDeadline(time.Now().Add(slowestReader)), writeFrames(out, frames), control.Flush())
	}
}

func (a acpRoutes) showRun(c *gin.Context) error {
	run, err := a.workbench.Runs.Show(c.Request.Context(), actorOf(c), refOf(c))
	if err == nil {
		c.JSON(http.StatusOK, acpwire.RunOf(run))
	}
	return err
}

func (a acpRoutes) listRunEvents(c *gin.Context) error {
	run, err := a.workbench.Runs.Show(c.Request.Context(), actorOf(c), refOf(c))
	if err == nil {
		stream := acpwire.Stream{Describe: acpwire.RunOf}
		c.JSON(http.StatusOK, gin.H{"events": stream.Next(run)})
	}
	return err
}

func (a acpRoutes) cancelRun(c *gin.Context) error {
	run, err := a.workbench.Runs.Cancel(c.Request.Context(), actorOf(c), refOf(c))
	if core.CodeOf(err) == core.Conflict {
		c.JSON(http.StatusForbidden, acpwire.Error{Code: "invalid_input", Message: err.Error()})
		return nil
	}
	if err == nil {
		c.JSON(http.StatusAccepted, acpwire.RunOf(run))
	}
	return err
}
