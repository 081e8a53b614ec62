package claude

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"wb/bridge/internal/host"
	"wb/core"
)

// turn is a managed turn as its frames have built it up. A steer adds a
// message, and the turn is over when Claude Code is done with all of them.
type turn struct {
	waiting map[string]bool
	// taken says that Claude Code has acknowledged a message.
	taken bool
	// command marks a slash command, whose printout is the result's Why.
	command bool

	// texts are finished; partial is streaming, and is dropped if the model starts again.
	texts   []string
	partial string
	steps   steps
	usage   host.Usage
	context tokens
	model   string
	// modelCalls counts the model's answers, and not a subagent's.
	modelCalls int
	// last is the UUID of the model's latest message.
	last string

	errorKind string
	resetsAt  time.Time
	// retrying is the failure that Claude Code is trying to get past.
	retrying core.OrderResult
	// refused is the first tool call that was not allowed.
	refused string
	// ended has no outcome until a result frame names one of the turn's messages.
	ended core.OrderResult
}

func (t *turn) over() bool { return len(t.waiting) == 0 }

// note applies a frame. Only the kinds named here can put text on a screen.
func (t *turn) note(f *frame) {
	switch f.Type {
	case "command_lifecycle":
		t.taken = t.taken || t.waiting[f.CommandUUID]
		if f.State == "completed" || f.State == "cancelled" {
			delete(t.waiting, f.CommandUUID)
		}
	case "stream_event":
		if f.Parent == "" {
			t.noteEvent(f)
		}
	case "assistant":
		t.steps.note(f.Message.Content, time.Now())
		if f.Parent == "" {
			t.noteMessage(f)
		}
	case "user":
		t.steps.note(f.Message.Content, time.Now())
	case "rate_limit_event":
		if f.Limit.Status == "rejected" && f.Limit.ResetsAt > 0 {
			t.resetsAt = host.Time(1000 * f.Limit.ResetsAt)
		}
	case "system":
		switch f.Subtype {
		case "init":
			t.model = f.Model
		case "api_retry":
			t.retrying.Problem = failure(f.Error, f.RetryStatus, "").Problem
			t.retrying.Why = "Claude Code is retrying its model: " + cmp.Or(f.Error, "no answer")
			if f.RetryStatus != 0 {
				t.retrying.Why += fmt.Sprintf(" (HTTP %d)", f.RetryStatus)
			}
		}
	case "result":
		t.noteResult(f.ending)
	}
}

func (t *turn) noteEvent(f *frame) {
	switch e := f.Event; {
	case e.Type == "message_start":
		t.taken, t.partial, t.retrying, t.context = true, "", core.OrderResult{}, e.Message.Usage
		t.modelCalls++
	case e.Type == "message_delta":
		// Some providers count the input only at the end.
		if e.Usage.input() > t.context.input() {
			t.context = e.Usage
		}
		t.context.Output = e.Usage.Output
	case e.Delta.Type == "text_delta":
		t.partial += e.Delta.Text
	}
}

func (t *turn) noteMessage(f *frame) {
	t.errorKind = f.Error
	if f.Message.synthetic() {
		return
	}
	t.last = f.UUID
	if text := f.Message.Content.text(); text != "" {
		t.texts, t.partial = append(t.texts, text), ""
	}
}

func (t *turn) noteResult(e ending) {
	if !slices.ContainsFunc(e.MessageUUIDs, func(id string) bool { return t.waiting[id] }) {
		return
	}
	for _, id := range e.MessageUUIDs {
		delete(t.waiting, id)
	}
	t.taken, t.retrying = true, core.OrderResult{}
	t.spend(e)
	if len(e.Denials) > 0 && t.refused == "" {
		t.refused = title(e.Denials[0].Tool, e.Denials[0].Input)
	}
	switch {
	case strings.HasPrefix(e.Terminal, "aborted"):
		t.ended = core.OrderResult{Outcome: core.OrderCancelled}
	case e.IsError:
		t.ended = failure(t.errorKind, e.Status, cmp.Or(e.Result, strings.Join(e.Errors, "; "), "Claude Code gave no reason"))
	case t.command:
		t.ended = core.OrderResult{Outcome: core.OrderDone, Why: e.Result}
	default:
		t.ended = core.OrderResult{Outcome: core.OrderDone}
	}
}

func (t *turn) spend(e ending) {
	if len(e.Spent) == 0 && e.Usage != nil && e.Usage.input() > 0 {
		add(&t.usage.InputTokens, e.Usage.input())
		add(&t.usage.OutputTokens, e.Usage.Output)
	}
	for model, spent := range e.Spent {
		add(&t.usage.InputTokens, spent.InputTokens+spent.CacheReadInputTokens+spent.CacheCreationInputTokens)
		add(&t.usage.OutputTokens, spent.OutputTokens)
		if spent.CostBasis != "unknown" {
			add(&t.usage.CostUSD, spent.CostUSD)
		}
		if spent.ContextWindow > 0 && (model == t.model || len(e.Spent) == 1) {
			t.usage.ContextWindow = &spent.ContextWindow
		}
	}
}

// add makes a new value, because the old one may have been reported.
func add[N int64 | float64](total **N, n N) {
	if *total != nil {
		n += **total
	}
	*total = &n
}

// state returns the turn's progress, and the result that it would have if it ended now.
func (t *turn) state() (host.Progress, core.OrderResult) {
	result := t.ended
	if !t.over() || result.Outcome == "" {
		result = t.retrying
		result.Outcome = core.OrderCancelled
	}
	if t.refused != "" && result.Problem == "" && result.Outcome != core.OrderFailed {
		result.Problem, result.Why = core.ProblemPermissionDenied, "Claude Code was not allowed "+t.refused
	}
	if result.Reply = paragraphs(t.texts); t.partial != "" {
		result.Reply = paragraphs(append(slices.Clone(t.texts), t.partial))
	}
	progress := host.Progress{Text: result.Reply, Problem: result.Problem, Reason: result.Why, Steps: slices.Clone(t.steps), Usage: t.usage, ModelCalls: t.modelCalls}
	if used := t.context.input() + t.context.Output; used > 0 {
		progress.Usage.ContextUsed = &used
	}
	if result.Problem == core.ProblemRateLimited {
		progress.ResetsAt = t.resetsAt
	}
	return progress, result
}
