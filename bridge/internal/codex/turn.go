package codex

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"wb/bridge/internal/host"
	"wb/core"
)

// The states of a turn.
const (
	inProgress  = "inProgress"
	completed   = "completed"
	failed      = "failed"
	interrupted = "interrupted"
)

// turn is a turn as Codex's history has it, or as its notifications have built it up.
type turn struct {
	ID                     string
	Status                 string
	Error                  *turnError
	Items                  []item
	StartedAt, CompletedAt int64

	// retrying is the failure that Codex is trying to get past.
	retrying *turnError
}

// history gives visit a thread's turns, newest first, until it returns false. It does not load the thread.
func (c *conn) history(ctx context.Context, threadID string, visit func(turn) bool) error {
	// Most readers stop at the first turn, and a turn comes with all its tools' output.
	return list(ctx, c, "thread/turns/list", object{"threadId": threadID, "itemsView": "full", "limit": 1}, visit)
}

// find returns the turn that holds a message of wb's, or nil.
func (c *conn) find(ctx context.Context, threadID, messageUUID string) (found *turn, err error) {
	err = c.history(ctx, threadID, func(t turn) bool {
		if t.index(messageUUID) >= 0 {
			found = &t
		}
		return found == nil
	})
	return found, err
}

func (t *turn) item(id string) *item {
	i := slices.IndexFunc(t.Items, func(it item) bool { return it.ID == id })
	if i < 0 {
		i, t.Items = len(t.Items), append(t.Items, item{Type: agentMessage, ID: id})
	}
	return &t.Items[i]
}

// index finds a message of wb's.
func (t *turn) index(messageUUID string) int {
	return slices.IndexFunc(t.Items, func(it item) bool { return it.messageUUID() == messageUUID })
}

// since returns the part of the turn from a message on.
func (t *turn) since(messageUUID string) *turn {
	part := *t
	part.Items = t.Items[t.index(messageUUID):]
	return &part
}

// unfinished reports whether history has no end for the turn. To any process but
// the one that runs it, such a turn looks interrupted.
func (t *turn) unfinished() bool {
	return t.Status == inProgress || (t.Status == interrupted && t.CompletedAt == 0)
}

// result counts a turn that neither completed nor failed as cut short.
func (t *turn) result() core.OrderResult {
	var visible []string
	for _, it := range t.Items {
		if it.Type == agentMessage && it.Text != "" {
			visible = append(visible, it.Text)
		}
	}
	result := core.OrderResult{Outcome: core.OrderCancelled, Reply: strings.Join(visible, "\n\n")}
	switch {
	case t.Status == completed:
		result.Outcome = core.OrderDone
	case t.Status == failed:
		result.Outcome, result.Why = core.OrderFailed, "Codex gave no reason"
		if t.Error != nil {
			result.Problem, result.Why = t.Error.problem(), t.Error.Message
		}
		if result.Problem == core.ProblemAuthMissing {
			result.Why = "Codex is not logged in; run `codex login`, or set its provider's key. It said: " + result.Why
		}
	case t.retrying != nil:
		result.Problem, result.Why = t.retrying.problem(), "Codex is retrying its model: "+t.retrying.Message
	}
	return result
}

func (t *turn) progress() host.Progress {
	result := t.result()
	p := host.Progress{Text: result.Reply, Problem: result.Problem, Reason: result.Why}
	for _, it := range t.Items {
		if step, ok := it.step(); ok {
			p.Steps = append(p.Steps, step)
		}
	}
	if p.Problem == core.ProblemRateLimited {
		written := time.Now()
		if at := host.Time(1000 * t.CompletedAt); !at.IsZero() {
			written = at
		}
		p.ResetsAt = resetIn(p.Reason, written)
	}
	return p
}

type turnError struct {
	Message string
	// CodexErrorInfo is a name, or an object with one member that may hold an HTTP status.
	CodexErrorInfo json.RawMessage
}

func (e *turnError) problem() core.Problem {
	var name string
	var variants map[string]struct{ HTTPStatusCode int }
	if json.Unmarshal(e.CodexErrorInfo, &name) != nil {
		_ = json.Unmarshal(e.CodexErrorInfo, &variants) // Any other shape names no known problem.
	}
	status := 0
	for _, variant := range variants {
		status = variant.HTTPStatusCode
	}
	switch {
	case name == "unauthorized", status == http.StatusUnauthorized, strings.HasPrefix(e.Message, "Missing environment variable"):
		return core.ProblemAuthMissing
	case name == "rateLimitExceeded", name == "usageLimitExceeded", status == http.StatusTooManyRequests:
		return core.ProblemRateLimited
	}
	return ""
}
