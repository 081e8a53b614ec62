package acp

import (
	"encoding/json"

	sdk "github.com/coder/acp-go-sdk"

	"wb/bridge/internal/host"
)

// extras is what Qwen Code adds to an update or a tool call.
type extras struct {
	Meta struct {
		// Usage is that of one call of the model.
		Usage *struct{ InputTokens, OutputTokens int64 }
		// ParentToolCallID marks the work of a subagent.
		ParentToolCallID string
		ToolName         string
	} `json:"_meta"`
}

func (c *conversation) update(n sdk.SessionNotification, raw json.RawMessage) {
	var wire struct{ Update extras }
	_ = json.Unmarshal(raw, &wire) // Another agent may use the same names for other things.

	c.mu.Lock()
	defer c.mu.Unlock()
	if n.SessionId != c.id {
		return
	}
	if c.replay != nil {
		c.replay.update(n.Update, wire.Update)
		return
	}
	c.observe(n.Update, wire.Update)
	if c.turn != nil {
		c.turn.update(n.Update, wire.Update)
		c.signal()
	}
}

// observe keeps what outlasts a turn. Agents report 0 for what they do not know.
func (c *conversation) observe(u sdk.SessionUpdate, extra extras) {
	switch {
	case extra.Meta.ParentToolCallID != "":
	case extra.Meta.Usage != nil && extra.Meta.Usage.InputTokens > 0:
		c.inspection.ContextUsed = &extra.Meta.Usage.InputTokens
	case u.UsageUpdate != nil:
		if u.UsageUpdate.Used > 0 {
			c.inspection.ContextUsed = &u.UsageUpdate.Used
		}
		if u.UsageUpdate.Size > 0 {
			c.inspection.ContextWindow = &u.UsageUpdate.Size
		}
		if cost := u.UsageUpdate.Cost; cost != nil && cost.Currency == "USD" {
			c.cost = &cost.Amount
		}
	case u.Plan != nil:
		c.inspection.Todos = []host.Todo{}
		for _, entry := range u.Plan.Entries {
			c.inspection.Todos = append(c.inspection.Todos, host.Todo{Text: entry.Content, Status: string(entry.Status)})
		}
	case u.ConfigOptionUpdate != nil:
		if option := modelOption(u.ConfigOptionUpdate.ConfigOptions); option != nil {
			c.inspection.Model = string(option.CurrentValue)
		}
	}
}

func (c *conversation) signal() {
	select {
	case c.changed <- struct{}{}:
	default:
	}
}
