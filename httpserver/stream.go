package httpserver

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"wb/core"
	"wb/internal/api"
)

const (
	heartbeat = api.HeartbeatSeconds * time.Second
	// A reader that takes nothing for this long is dropped. It can resume from its last id.
	slowestReader = 30 * time.Second
)

// frame is one server-sent event. Its data is JSON, and so always one line.
type frame struct {
	kind, id string
	data     any
}

type streamQuery struct {
	After *int64 `json:"after,omitempty" doc:"start after this seq; Last-Event-ID wins, and with neither the stream starts now"`
}

func (s *server) streamEvents(c *gin.Context) {
	from, err := resumePoint(c)
	if err != nil {
		s.refuse(c, err)
		return
	}
	stream, err := s.workbench.Events.Follow(c.Request.Context(), actorOf(c), from)
	if err != nil {
		s.refuse(c, err)
		return
	}
	c.Header(api.HeaderPosition, stream.Position.String())
	var first []frame
	if stream.Reset {
		first = []frame{{api.FrameReset, stream.Position.String(), stream.Position}}
	}
	s.stream(c, first, func(ctx context.Context) (frames []frame, err error) {
		events, replies, err := stream.Next(ctx, heartbeat)
		for _, event := range events {
			frames = append(frames, frame{id: core.Position{Epoch: stream.Position.Epoch, Seq: event.Seq}.String(), data: event})
		}
		for _, reply := range replies {
			frames = append(frames, frame{kind: api.FrameLive, data: reply})
		}
		return frames, err
	})
}

func resumePoint(c *gin.Context) (*core.Position, error) {
	if id := c.GetHeader("Last-Event-ID"); id != "" {
		position, err := core.ParsePosition(id)
		return &position, err
	}
	var query streamQuery
	if err := bind(c, &query); err != nil || query.After == nil {
		return nil, err
	}
	return &core.Position{Seq: max(0, *query.After)}, nil
}

func (s *server) streamOrders(c *gin.Context) {
	var hello core.BridgeHello
	if err := bind(c, &hello); err != nil {
		s.refuse(c, err)
		return
	}
	stream, err := s.workbench.Bridges.Connect(c.Request.Context(), actorOf(c), hello)
	if err != nil {
		s.refuse(c, err)
		return
	}
	defer stream.Close()
	s.stream(c, nil, func(ctx context.Context) (frames []frame, err error) {
		orders, err := stream.Next(ctx, heartbeat)
		for _, order := range orders {
			frames = append(frames, frame{data: order})
		}
		return frames, err
	})
}

// stream sends first and then whatever next gives, until the reader leaves or the server stops.
func (s *server) stream(c *gin.Context, first []frame, next func(context.Context) ([]frame, error)) {
	ctx, cancel := context.WithCancel(c.Request.Context())
	defer cancel()
	control := http.NewResponseController(c.Writer)
	defer context.AfterFunc(s.stopping, cancel)()
	c.Header("Content-Type", "text/event-stream")
	c.Header("X-Accel-Buffering", "no")
	c.Header("Connection", "close")
	out := bufio.NewWriter(c.Writer)
	send := func(frames []frame) bool {
		return control.SetWriteDeadline(time.Now().Add(slowestReader)) == nil && writeFrames(out, frames) == nil && control.Flush() == nil
	}
	for frames := first; send(frames); {
		var err error
		if frames, err = next(ctx); err != nil {
			if ctx.Err() == nil {
				send([]frame{{kind: api.FrameError, data: s.refusal(c, err)}})
			}
			return
		}
	}
}

// writeFrames writes a comment if there are none, as a sign of life.
func writeFrames(out *bufio.Writer, frames []frame) error {
	if len(frames) == 0 {
		_, _ = out.WriteString(":\n\n")
	}
	for _, f := range frames {
		data, err := json.Marshal(f.data)
		if err != nil {
			return err
		}
		if f.kind != "" {
			_, _ = fmt.Fprintf(out, "event: %s\n", f.kind)
		}
		if f.id != "" {
			_, _ = fmt.Fprintf(out, "id: %s\n", f.id)
		}
		_, _ = fmt.Fprintf(out, "data: %s\n\n", data)
	}
	return out.Flush() // It also returns the error of any write above.
}
