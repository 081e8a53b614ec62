package claude

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"

	"wb/bridge/internal/host"
	"wb/bridge/internal/process"
)

var errExited = errors.New("the Claude Code process ended")

// refusal is Claude Code's error in answer to a control request.
type refusal string

func (r refusal) Error() string { return "Claude Code refused: " + string(r) }

func (r refusal) Is(target error) bool {
	return target == host.ErrUnsupported && strings.Contains(string(r), "Unsupported control request")
}

// stream is a Claude Code process that reads and writes one JSON object a line.
type stream struct {
	process *process.Process
	// closed is closed once all that the process wrote has been handled.
	closed chan struct{}

	writing sync.Mutex
	mu      sync.Mutex
	calls   map[string]chan response
}

type response struct {
	Subtype, Error string
	RequestID      string `json:"request_id"`
	Response       json.RawMessage
}

func startStream(spec host.Spec, args ...string) (*stream, error) {
	protocol := strings.Fields("--print --verbose --input-format stream-json --output-format stream-json")
	p, err := process.Start(slices.Concat(spec.Command, protocol, args), spec.Session.Directory, spec.Env)
	if err != nil {
		return nil, fmt.Errorf("start claude: %w", err)
	}
	return &stream{process: p, closed: make(chan struct{}), calls: map[string]chan response{}}, nil
}

// read gives handle each frame but the answers to calls, until the process ends.
func (s *stream) read(handle func(*frame)) {
	defer close(s.closed)
	defer s.process.End()
	lines := bufio.NewReader(s.process.Stdout)
	for {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return
		}
		var f frame
		if !decode(line, &f) {
			continue
		}
		if f.Type != "control_response" {
			handle(&f)
			continue
		}
		s.mu.Lock()
		if answer := s.calls[f.Response.RequestID]; answer != nil {
			answer <- f.Response
			delete(s.calls, f.Response.RequestID)
		}
		s.mu.Unlock()
	}
}

// send fails only if the process cannot have read a whole line.
func (s *stream) send(line object) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := json.NewEncoder(s.process.Stdin).Encode(line); err != nil {
		return errExited
	}
	return nil
}

// call makes a control request, and decodes its answer into result unless that is nil.
func (s *stream) call(ctx context.Context, request object, result any) error {
	id, answer := uuid.NewString(), make(chan response, 1)
	s.mu.Lock()
	s.calls[id] = answer
	s.mu.Unlock()
	// A process that has stopped reading must not hold up the caller; one that has ended shows below.
	go func() { _ = s.send(object{"type": "control_request", "request_id": id, "request": request}) }()
	select {
	case r := <-answer:
		if r.Subtype != "success" {
			return refusal(r.Error)
		}
		if result != nil && !decode(r.Response, result) {
			return fmt.Errorf("cannot read Claude Code's answer to %s", request["subtype"])
		}
		return nil
	case <-s.closed:
		return s.exit()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (s *stream) exit() error {
	if words := s.process.LastWords(); words != "" {
		return fmt.Errorf("%w: %s", errExited, words)
	}
	return errExited
}

func (s *stream) alive() bool {
	select {
	case <-s.closed:
		return false
	default:
		return true
	}
}

func (s *stream) close() {
	s.process.End()
	<-s.closed
}
