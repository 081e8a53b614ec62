package codex

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"wb/bridge/internal/host"
)

// event has the members of every notification that wb reads.
type event struct {
	ThreadID, TurnID, ItemID, Delta string
	RequestID                       json.RawMessage
	Item                            item
	Turn                            turn
	Error                           turnError
	WillRetry                       bool
	TokenUsage                      tokenUsage
	RateLimits                      rateLimits
	Plan                            []struct{ Step, Status string }
}

// handle takes one request or notification from Codex.
func (t *thread) handle(f frame) {
	t.mu.Lock()
	defer t.mu.Unlock()
	var e event
	if f.ID != nil {
		t.request(f)
	} else if json.Unmarshal(f.Params, &e) == nil && (t.noteTurn(f.Method, e) || t.noteThread(f.Method, e)) {
		signal(t.changed)
	}
}

// noteTurn applies a notification to its turn, and reports whether it concerned one.
// Only the methods named here can put text on a screen.
func (t *thread) noteTurn(method string, e event) bool {
	switch {
	case method == "item/agentMessage/delta":
		t.turn(e.TurnID).item(e.ItemID).Text += e.Delta
	case method == "item/started", method == "item/completed":
		*t.turn(e.TurnID).item(e.Item.ID) = e.Item
		t.noteSubagents(e.Item)
	case method == "error" && e.WillRetry:
		t.turn(e.TurnID).retrying = &e.Error
		return true
	case method == "turn/started":
		if e.ThreadID == t.id {
			t.latest = e.Turn.ID
		} else {
			sub := t.subagent(e.ThreadID)
			sub.EndedAt, sub.Failed = time.Time{}, false
		}
	case method == "turn/completed":
		ended := t.turn(e.Turn.ID)
		ended.Status, ended.Error = e.Turn.Status, e.Turn.Error
		if e.ThreadID != t.id {
			sub := t.subagent(e.ThreadID)
			sub.EndedAt, sub.Failed = time.Now(), e.Turn.Status != completed
		}
	default:
		return false
	}
	t.turn(cmp.Or(e.TurnID, e.Turn.ID)).retrying = nil
	return true
}

// noteThread is noteTurn for what outlasts a turn.
func (t *thread) noteThread(method string, e event) bool {
	switch {
	case method == "serverRequest/resolved":
		if withdraw := t.prompts[string(e.RequestID)]; withdraw != nil {
			withdraw()
		}
	case method == "thread/tokenUsage/updated":
		t.meter.add(e.ThreadID, e.TokenUsage, e.ThreadID == t.id, t.turns[e.TurnID] != nil)
	case method == "account/rateLimits/updated":
		t.resetsAt = e.RateLimits.resetsAt()
	case method == "turn/plan/updated" && e.ThreadID == t.id:
		t.todos = make([]host.Todo, len(e.Plan))
		for i, step := range e.Plan {
			t.todos[i] = host.Todo{Text: step.Step, Status: strings.Replace(step.Status, inProgress, "in_progress", 1)}
		}
	default:
		return false
	}
	return true
}

func (t *thread) turn(id string) *turn {
	if t.turns[id] == nil {
		t.turns[id] = &turn{ID: id}
	}
	return t.turns[id]
}

// noteSubagents names the subagents that an item started.
func (t *thread) noteSubagents(it item) {
	switch {
	case it.Type == "collabAgentToolCall" && it.Tool == "spawnAgent":
		for _, id := range it.ReceiverThreadIDs {
			t.subagent(id).Title = host.Title(it.Prompt)
		}
	case it.Type == "subAgentActivity" && it.Kind == "started":
		t.subagent(it.AgentThreadID).Title = host.Title(it.AgentPath)
	}
}

func (t *thread) subagent(id string) *host.Step {
	i := slices.IndexFunc(t.subagents, func(s host.Step) bool { return s.ID == id })
	if i < 0 {
		i, t.subagents = len(t.subagents), append(t.subagents, host.Step{ID: id, Title: "subagent", Subagent: true, StartedAt: time.Now()})
	}
	return &t.subagents[i]
}
