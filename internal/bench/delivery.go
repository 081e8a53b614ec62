package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"time"

	acp "github.com/coder/acp-go-sdk"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
)

// The bridge knows this program, run with hostArgument, as the host hostName.
const hostName, hostArgument = "clock", "host"

// serveAsHost is an ACP agent that answers each prompt with the time at which it read it. It does
// nothing else, so the whole of a message's way is wb's.
func serveAsHost() {
	<-acp.NewConnection(func(_ context.Context, method string, _ json.RawMessage) (any, *acp.RequestError) {
		switch method {
		case "initialize":
			return acp.InitializeResponse{ProtocolVersion: acp.ProtocolVersionNumber}, nil
		case "session/prompt":
			fmt.Printf(`{"jsonrpc":"2.0","method":"session/update","params":{"sessionId":"s","update":`+
				`{"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":"%d"}}}}`+"\n", time.Now().UnixNano())
			return acp.PromptResponse{StopReason: acp.StopReasonEndTurn}, nil
		}
		return acp.NewSessionResponse{SessionId: "s"}, nil
	}, os.Stdout, os.Stdin).Done()
}

func (r *run) timeDelivery(ctx context.Context) error {
	return r.onEach(ctx, "A message reaching an idle host, ms", func(ctx context.Context, w *workbench, c column) error {
		ctx, cancel := context.WithTimeout(ctx, time.Minute)
		defer cancel()
		session, err := client.Call(ctx, w.owner, api.SessionNew, core.SessionNew{Name: "timed", Host: hostName})
		if err != nil {
			return err
		}
		fsync := &subject{name: "one fsync, median", run: w.timedFsync}
		message := &subject{name: "a message", run: func() (time.Duration, error) { return w.deliver(ctx, session.Name) }}
		if err := measure(ctx, 50, fsync, message); err != nil {
			return err
		}
		c.show(fsync.name, fsync.median())
		c.show("from the request to the host, median", message.median())
		c.judge("from the request to the host, p90", message.percentile(90), under(50))
		return nil
	})
}

// deliver returns once the turn is over, so that the next message finds the host idle.
func (w *workbench) deliver(ctx context.Context, session string) (time.Duration, error) {
	sent := time.Now()
	message, err := client.Call(ctx, w.owner, api.MessageSend, core.MessageSend{Session: session, Text: "What time is it?"})
	for err == nil && message.Status.Pending() {
		if err = pause(ctx, 10*time.Millisecond); err == nil {
			message, err = client.Call(ctx, w.owner, api.MessageShow, core.Ref{ID: message.ID.String()})
		}
	}
	if err != nil {
		return 0, err
	}
	read, err := strconv.ParseInt(message.Reply, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("the message is %s (%s), and its reply is no time: %w", message.Status, message.Why, err)
	}
	return time.Unix(0, read).Sub(sent), nil
}
