package codex

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"wb/core"
)

const agentMessage = "agentMessage"

// turn is a turn as Codex's history has it, or as its notifications have built it up.
type turn struct {
	ID     string
	Status string
	Error  *turnError
	Items  []item

	// retrying is the failure that Codex is trying to get past.
	retrying *turnError
}

type item struct {
	Type, ID, ClientID, Text string
}

func (t *turn) message(id string) *item {
	i := slices.IndexFunc(t.Items, func(it item) bool { return it.ID == id })
	if i < 0 {
		i, t.Items = len(t.Items), append(t.Items, item{Type: agentMessage, ID: id})
	}
	return &t.Items[i]
}

func (t *turn) holds(messageUUID string) bool {
	return slices.ContainsFunc(t.Items, func(it item) bool { return it.ClientID == messageUUID })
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
	case t.Status == "completed":
		result.Outcome = core.OrderDone
	case t.Status == "failed":
		result.Outcome, result.Reason = core.OrderFailed, "Codex gave no reason"
		if t.Error != nil {
			result.Problem, result.Reason = t.Error.problem(), t.Error.Message
		}
		if result.Problem == core.ProblemAuthMissing {
			result.Reason = "Codex is not logged in; run `codex login`. It said: " + result.Reason
		}
	case t.retrying != nil:
		result.Problem, result.Reason = t.retrying.problem(), "Codex is retrying its model: "+t.retrying.Message
	}
	return result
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
	case name == "unauthorized", status == http.StatusUnauthorized:
		return core.ProblemAuthMissing
	case name == "rateLimitExceeded", name == "usageLimitExceeded", status == http.StatusTooManyRequests:
		return core.ProblemRateLimited
	}
	return ""
}
