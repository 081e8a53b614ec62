// Package command drives a program that reads a prompt on its input and prints
// its reply. It runs once for each message and remembers nothing.
package command

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/google/uuid"

	"wb/bridge/internal/host"
	"wb/bridge/internal/process"
	"wb/core"
)

// maxReplyBytes ends a program that prints without end.
const maxReplyBytes = 4 * core.MaxTextBytes

// Driver returns a host whose Spec.Command is the whole command line.
func Driver(name string) host.Driver {
	return host.Driver{Name: name, Open: open, Probe: probe}
}

// probe runs nothing, since any run of the program may call a model.
func probe(context.Context, host.Spec) (host.Probed, error) {
	probed := host.Probed{Can: []host.Ability{host.AbilityStream}, Cannot: map[host.Ability]string{}}
	for _, ability := range host.Abilities() {
		if ability != host.AbilityStream {
			probed.Cannot[ability] = "a command host only takes a prompt and prints a reply"
		}
	}
	return probed, nil
}

type program struct {
	id   string
	spec host.Spec
}

func open(_ context.Context, spec host.Spec) (host.Conversation, error) {
	if spec.Permission == host.PermissionReadOnly || spec.Permission == host.PermissionAsk {
		return nil, fmt.Errorf("%w: wb cannot hold a command host to the permission mode %s", host.ErrUnsupported, spec.Permission)
	}
	return &program{id: cmp.Or(spec.Session.NativeID, uuid.NewString()), spec: spec}, nil
}

func (p *program) NativeID() string { return p.id }
func (p *program) Alive() bool      { return true }
func (p *program) Close()           {}

func (p *program) Recall(context.Context, string) (core.OrderResult, error) {
	return core.OrderResult{Outcome: core.OrderUnknown, Why: "a command host keeps no history"}, nil
}

func (p *program) Run(ctx context.Context, message core.OrderMessage, report func(host.Progress)) (core.OrderResult, error) {
	running, err := process.Start(p.spec.Command, p.spec.Session.Directory, p.spec.Env)
	if err != nil {
		return core.OrderResult{}, fmt.Errorf("%w: %w", host.ErrNotSent, err)
	}
	defer running.End()
	defer context.AfterFunc(ctx, running.Kill)()
	if p.spec.Session.Agent != "" {
		message.Text = p.spec.Session.Instructions + "\n\n" + message.Text // It has no other way to be told.
	}
	go func() {
		_, _ = io.WriteString(running.Stdin, message.Text) // A program may answer without reading it all.
		_ = running.Stdin.Close()
	}()
	exit := make(chan error, 1)
	go func() { exit <- running.Wait() }()
	report(host.Progress{})

	reply := read(running.Stdout, report)
	if len(reply) >= maxReplyBytes {
		running.Kill()
	}
	err = <-exit
	result := core.OrderResult{Outcome: core.OrderFailed, Reply: strings.TrimRight(strings.ToValidUTF8(reply, "\uFFFD"), "\r\n")}
	switch {
	case len(reply) >= maxReplyBytes:
		result.Why = fmt.Sprintf("%s was ended after it printed %d MiB", p.spec.Session.Host, maxReplyBytes>>20)
	case ctx.Err() != nil: // Whatever its status, its output may have been cut short.
		result.Outcome = core.OrderCancelled
	case err == nil:
		result.Outcome = core.OrderDone
	default:
		result.Why = strings.TrimSuffix(fmt.Sprintf("%s ended with %v: %s", p.spec.Session.Host, err, running.LastWords()), ": ")
	}
	return result, nil
}

func read(output io.Reader, report func(host.Progress)) string {
	var reply strings.Builder
	for chunk := make([]byte, 32<<10); reply.Len() < maxReplyBytes; {
		n, err := output.Read(chunk)
		if reply.Write(chunk[:n]); err != nil {
			break
		}
		report(host.Progress{Text: reply.String()})
	}
	return reply.String()
}
