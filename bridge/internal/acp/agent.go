package acp

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"

	sdk "github.com/coder/acp-go-sdk"

	"wb/bridge/internal/host"
	"wb/bridge/internal/process"
)

var errExited = errors.New("the agent's process ended")

// agent is a running program that has shaken hands.
type agent struct {
	*dialect
	process *process.Process
	conn    *sdk.Connection
	hello   sdk.InitializeResponse
	// unhandled holds a token for each notification that is read and not yet handled.
	unhandled chan struct{}
	// listener is nil if no conversation is served.
	listener listener
}

type listener interface {
	update(sdk.SessionNotification, json.RawMessage)
	permit(context.Context, sdk.RequestPermissionRequest, json.RawMessage) sdk.RequestPermissionOutcome
}

// start runs the program. Only one that serves a listener is prepared for the session.
func (d *dialect) start(ctx context.Context, spec host.Spec, l listener) (*agent, error) {
	argv, env := slices.Concat(spec.Command, d.args), spec.Env
	if l != nil && d.prepare != nil {
		args, variables, err := d.prepare(spec)
		if err != nil {
			return nil, fmt.Errorf("prepare %s: %w", d.name, err)
		}
		argv, env = append(argv, args...), slices.Concat(env, variables)
	}
	p, err := process.Start(argv, workingDirectory(spec), env)
	if err != nil {
		return nil, fmt.Errorf("start %s: %w", d.name, err)
	}
	a := &agent{dialect: d, process: p, listener: l, unhandled: make(chan struct{}, 256)}
	paced, feed := io.Pipe()
	a.conn = sdk.NewConnection(a.handle, p.Stdin, paced)
	a.conn.SetLogger(slog.New(slog.DiscardHandler)) // It would log the agent's lines.
	go func() { feed.CloseWithError(a.pace(feed)) }()
	go func() {
		<-a.conn.Done()
		_ = paced.Close()
		p.End()
	}()

	a.hello, err = call[sdk.InitializeResponse](ctx, a, sdk.AgentMethodInitialize, sdk.InitializeRequest{
		ProtocolVersion: sdk.ProtocolVersionNumber,
		ClientInfo:      &sdk.Implementation{Name: "wb", Version: spec.Version},
	})
	if err == nil && a.hello.ProtocolVersion != sdk.ProtocolVersionNumber {
		err = fmt.Errorf("it speaks version %d, and wb version %d", a.hello.ProtocolVersion, sdk.ProtocolVersionNumber)
	}
	if err != nil {
		a.Close()
		return nil, fmt.Errorf("greet %s over the Agent Client Protocol: %w", d.name, err)
	}
	return a, nil
}

func workingDirectory(spec host.Spec) string {
	return cmp.Or(spec.Session.Directory, spec.StateDir, "/")
}

// pace passes the agent's lines on no faster than they are handled. The SDK drops
// a connection that is 1,024 notifications ahead, as a replayed history can be.
func (a *agent) pace(to io.Writer) error {
	lines := bufio.NewReader(a.process.Stdout)
	for {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return err
		}
		var message struct {
			JSONRPC, Method string
			ID              *json.RawMessage
		}
		if json.Unmarshal(line, &message) != nil {
			continue // Some agents print a banner.
		}
		if message.ID == nil && message.Method == sdk.ClientMethodSessionUpdate {
			select {
			case a.unhandled <- struct{}{}:
			case <-a.conn.Done():
				return errExited
			}
		}
		if _, err := to.Write(line); err != nil {
			return err
		}
	}
}

func (a *agent) handle(ctx context.Context, method string, params json.RawMessage) (any, *sdk.RequestError) {
	switch {
	case method == sdk.ClientMethodSessionUpdate:
		var n sdk.SessionNotification
		if a.listener != nil && json.Unmarshal(params, &n) == nil {
			a.listener.update(n, params)
		}
		select {
		case <-a.unhandled:
		default:
		}
		return nil, nil
	case method == sdk.ClientMethodSessionRequestPermission && a.listener != nil:
		var request sdk.RequestPermissionRequest
		if err := json.Unmarshal(params, &request); err != nil {
			return nil, sdk.NewInvalidParams(err.Error())
		}
		return sdk.RequestPermissionResponse{Outcome: a.listener.permit(ctx, request, params)}, nil
	}
	return nil, sdk.NewMethodNotFound(method)
}

// call makes a request. If the agent answers it with an error, that is a *refusal.
func call[T any](ctx context.Context, a *agent, method string, params any) (T, error) {
	result, err := sdk.SendRequest[T](a.conn, ctx, method, params)
	if err == nil {
		return result, nil
	}
	if ctx.Err() != nil {
		return result, context.Cause(ctx)
	}
	if answer, ok := errors.AsType[*sdk.RequestError](err); ok && a.Alive() {
		return result, newRefusal(answer)
	}
	a.Close()
	if words := a.process.LastWords(); words != "" {
		return result, fmt.Errorf("%w: %s", errExited, words)
	}
	return result, errExited
}

func (a *agent) declares() sdk.SessionCapabilities {
	return a.hello.AgentCapabilities.SessionCapabilities
}

func (a *agent) Alive() bool {
	select {
	case <-a.conn.Done():
		return false
	default:
		return true
	}
}

func (a *agent) Close() {
	a.process.End()
	<-a.conn.Done()
}
