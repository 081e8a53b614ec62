// Package fakemodel is a scripted language model on loopback, for tests that
// drive real agent programs.
//
// It keeps no state about a conversation: every request holds the whole
// history, from which the script and the step are worked out. Each API is one
// file that turns its requests into a [Request] and a [Reply] into its stream.
package fakemodel

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Aside is the answer to a request that is no part of a turn, such as one for a title.
const Aside = "An aside"

// Request is what the model was sent, in no API's terms.
type Request struct {
	// Prompts are the user's texts in the conversation, oldest first. They
	// include the context that the agent program sends in the user's name.
	Prompts []string
	// Outputs are what the commands since the newest prompt printed.
	Outputs []string
	// Body is the request as it arrived.
	Body string

	// tools names what the agent offers, in an API that several agents speak.
	tools []string
	// aside marks a request that is no part of a turn, such as one for a title.
	// It is neither scripted nor recorded.
	aside bool
}

// Prompt is the newest user text.
func (r Request) Prompt() string {
	if len(r.Prompts) == 0 {
		return ""
	}
	return r.Prompts[len(r.Prompts)-1]
}

// Server is a running model. A prompt with no script is answered "echo: " and the prompt.
type Server struct {
	// URL is the server's root, without a trailing slash.
	URL string

	mu       sync.Mutex
	scripts  []script
	requests []Request
}

type script struct {
	trigger string
	steps   []Step
}

// Start runs a model until the test ends.
func Start(t testing.TB) *Server {
	t.Helper()
	s := &Server{}
	mux := http.NewServeMux()
	for _, a := range apis() {
		mux.Handle("POST "+a.path, s.serve(t, a))
	}
	listener := httptest.NewServer(mux)
	t.Cleanup(func() {
		listener.CloseClientConnections()
		listener.Close()
	})
	s.URL = listener.URL
	return s
}

// On scripts the turns whose prompt contains trigger. The latest matching
// script wins. One that runs out of steps ends its turn with "done".
func (s *Server) On(trigger string, steps ...Step) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.scripts = append(s.scripts, script{trigger, steps})
}

// Requests returns everything that the model was sent, oldest first.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Seen is how often the model was given a prompt containing text: the number
// of turns that began with it, or the most copies in one history if that is more.
func (s *Server) Seen(text string) int {
	turns, mostCopies := 0, 0
	for _, r := range s.Requests() {
		if len(r.Outputs) == 0 && strings.Contains(r.Prompt(), text) {
			turns++
		}
		copies := 0
		for _, prompt := range r.Prompts {
			if strings.Contains(prompt, text) {
				copies++
			}
		}
		mostCopies = max(mostCopies, copies)
	}
	return max(turns, mostCopies)
}

// Outputs returns what the commands printed in the latest turn whose prompt contains text.
func (s *Server) Outputs(text string) []string {
	for _, r := range slices.Backward(s.Requests()) {
		if strings.Contains(r.Prompt(), text) {
			return r.Outputs
		}
	}
	return nil
}

func (s *Server) serve(t testing.TB, a api) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // The agent was stopped mid-request.
		}
		request, err := a.decode(body)
		if err != nil {
			t.Errorf("fake model: decode %s: %v", r.URL.Path, err)
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		request.Body = string(body)
		// Qwen Code keeps a summary only if the request for it was larger.
		reply := Reply{Chunks: []string{Aside}, InputTokens: len(body) / 4}
		if !request.aside {
			reply = s.record(request)(request)
		}
		reply.offered = request.tools
		a.stream(w, r.Context().Done(), reply)
	}
}

// record notes the request and returns the step that answers it.
func (s *Server) record(r Request) Step {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, r)
	for _, script := range slices.Backward(s.scripts) {
		if !strings.Contains(r.Prompt(), script.trigger) {
			continue
		}
		if len(r.Outputs) < len(script.steps) {
			return script.steps[len(r.Outputs)]
		}
		return Say("done")
	}
	return Say("echo: ", r.Prompt())
}
