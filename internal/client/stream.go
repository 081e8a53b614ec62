package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/tmaxmax/go-sse"

	"wb/core"
	"wb/internal/api"
)

// Frame is one thing from the event stream. At most one of its pointers is set; the first frame
// of a connection has none.
type Frame struct {
	// Position is where to resume after this frame.
	Position core.Position
	// Reset says that the database is another one than the caller knew: reload every view.
	Reset bool
	Event *core.Event
	Live  *core.LiveReply
}

// Events follows the event stream until ctx ends, handle fails or the link breaks, and returns
// why. It starts after from, or with nil at the present. from may leave its epoch empty.
func (c *Client) Events(ctx context.Context, from *core.Position, handle func(Frame) error) error {
	header, target := http.Header{}, api.PathEventStream
	switch {
	case from != nil && from.Epoch != "":
		header.Set("Last-Event-ID", from.String())
	case from != nil:
		target += fmt.Sprintf("?after=%d", from.Seq)
	}
	var at core.Position
	opened := func(response http.Header) (err error) {
		if at, err = core.ParsePosition(response.Get(api.HeaderPosition)); err != nil {
			return err
		}
		return handle(Frame{Position: at})
	}
	return c.stream(ctx, http.MethodGet, target, header, nil, opened, func(kind string, data []byte) error {
		var frame Frame
		var err error
		switch kind {
		case "":
			if err = json.Unmarshal(data, &frame.Event); err == nil {
				at.Seq = frame.Event.Seq
			}
		case api.FrameLive:
			err = json.Unmarshal(data, &frame.Live)
		case api.FrameReset:
			frame.Reset, err = true, json.Unmarshal(data, &at)
		default:
			return nil
		}
		if err != nil {
			return fmt.Errorf("read the event stream: %w", err)
		}
		frame.Position = at
		return handle(frame)
	})
}

// Orders holds a bridge's connection until ctx ends or the link breaks, and returns why: Conflict
// if a newer connection fenced this one off, Unauthenticated if its token was revoked. It calls
// connected once the server has counted the bridge as online. handle must not block for long.
func (c *Client) Orders(ctx context.Context, hello core.BridgeHello, connected func(), handle func(core.Order)) error {
	body, err := marshal(hello)
	if err != nil {
		return err
	}
	opened := func(http.Header) error { connected(); return nil }
	return c.stream(ctx, http.MethodPost, api.PathOrderStream, http.Header{}, body, opened, func(kind string, data []byte) error {
		if kind != "" {
			return nil
		}
		var order core.Order
		if err := json.Unmarshal(data, &order); err != nil {
			return fmt.Errorf("read an order: %w", err)
		}
		handle(order)
		return nil
	})
}

func (c *Client) stream(ctx context.Context, method, target string, header http.Header, body []byte,
	opened func(http.Header) error, handle func(kind string, data []byte) error,
) error {
	link, hangUp := context.WithCancelCause(ctx)
	defer hangUp(nil)
	response, err := c.send(link, method, target, header, body)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if err := opened(response.Header); err != nil {
		return err
	}
	frames := watchedReader{response.Body, func() { hangUp(errors.New("it has gone silent")) }}
	for frame, err := range sse.Read(frames, &sse.ReadConfig{MaxEventSize: core.MaxRequestBytes}) {
		if err != nil {
			return unreachable(ctx, err)
		}
		if frame.Type == api.FrameError {
			var refusal core.Error
			if err := json.Unmarshal([]byte(frame.Data), &refusal); err != nil {
				return fmt.Errorf("read why the stream ended: %w", err)
			}
			return &refusal
		}
		if frame.Data == "" {
			continue
		}
		if err := handle(frame.Type, []byte(frame.Data)); err != nil {
			return err
		}
	}
	return unreachable(ctx, errors.New("it closed the stream"))
}

// watchedReader calls silent if a read outlasts three heartbeats.
type watchedReader struct {
	io.Reader
	silent func()
}

func (r watchedReader) Read(p []byte) (int, error) {
	defer time.AfterFunc(3*api.HeartbeatSeconds*time.Second, r.silent).Stop()
	return r.Reader.Read(p)
}
