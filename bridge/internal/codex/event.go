package codex

import (
	"cmp"
	"encoding/json"
)

// handle takes one request or notification from Codex.
func (t *thread) handle(f frame) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if f.ID != nil {
		go t.conn.send(t.decline(f))
	} else if !t.note(f) {
		return
	}
	select {
	case t.changed <- struct{}{}:
	default:
	}
}

// note applies a notification to its turn, and reports whether it concerned one.
// Only the methods named here can put text on a screen.
func (t *thread) note(f frame) bool {
	var event struct {
		TurnID, ItemID, Delta string
		Item                  item
		Turn                  turn
		Error                 turnError
		WillRetry             bool
	}
	if json.Unmarshal(f.Params, &event) != nil {
		return false
	}
	switch {
	case f.Method == "item/agentMessage/delta":
		t.turn(event.TurnID).message(event.ItemID).Text += event.Delta
	case f.Method == "item/completed" && event.Item.Type == agentMessage:
		t.turn(event.TurnID).message(event.Item.ID).Text = event.Item.Text
	case f.Method == "error" && event.WillRetry:
		t.turn(event.TurnID).retrying = &event.Error
		return true
	case f.Method == "turn/completed":
		ended := t.turn(event.Turn.ID)
		ended.Status, ended.Error = event.Turn.Status, event.Turn.Error
	default:
		return false
	}
	t.turn(cmp.Or(event.TurnID, event.Turn.ID)).retrying = nil
	return true
}

func (t *thread) turn(id string) *turn {
	if t.turns[id] == nil {
		t.turns[id] = &turn{ID: id}
	}
	return t.turns[id]
}

// decline answers a request so that the turn goes on with nothing granted.
func (t *thread) decline(f frame) object {
	var prompt struct{ Command, Reason, Message string }
	_ = json.Unmarshal(f.Params, &prompt) // These only describe the prompt.
	var answer object
	var asked string
	switch f.Method {
	case "item/commandExecution/requestApproval":
		answer, asked = object{"decision": "decline"}, "to run a command outside its sandbox"
	case "item/fileChange/requestApproval":
		answer, asked = object{"decision": "decline"}, "to change files outside its directory"
	case "item/permissions/requestApproval":
		answer, asked = object{"permissions": object{}}, "for more permissions"
	case "mcpServer/elicitation/request":
		answer, asked = object{"action": "decline"}, "to go on with an MCP tool"
	case "item/tool/requestUserInput":
		return object{"id": f.ID, "result": object{"answers": object{}}}
	default:
		return object{"id": f.ID, "error": refusal{Code: -32601, Message: "wb does not support " + f.Method}}
	}
	t.declined = "Codex asked " + asked + ", and wb declined"
	if detail := cmp.Or(prompt.Command, prompt.Reason, prompt.Message); detail != "" {
		t.declined += ": " + detail
	}
	return object{"id": f.ID, "result": answer}
}
