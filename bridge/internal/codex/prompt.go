package codex

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"wb/bridge/internal/host"
)

// request has the members of every request for permission.
type request struct {
	ThreadID, TurnID, ItemID string
	Command, Cwd, GrantRoot  string
	Reason, Message, Mode    string
	CommandActions           []struct{ Command string }
	NetworkApprovalContext   struct{ Host string }
	Permissions              map[string]any
	AdditionalPermissions    map[string]any
	RequestedSchema          struct{ Properties map[string]any }
	Meta                     struct {
		Persist    any
		ToolParams any `json:"tool_params"`
	} `json:"_meta"`
}

// A question is a prompt, with the way to word its answer for Codex.
type question struct {
	host.Prompt
	reply func(host.Answer) object
}

// request settles a request of Codex's, at once or when the person has. The caller holds t.mu.
func (t *thread) request(f frame) {
	var r request
	_ = json.Unmarshal(f.Params, &r) // A member of an unknown shape is left out of the prompt.
	var q question
	switch f.Method {
	case "item/commandExecution/requestApproval":
		q = r.toRun()
	case "item/fileChange/requestApproval":
		q = r.toEdit(*t.turn(r.TurnID).item(r.ItemID))
	case "item/permissions/requestApproval":
		q = r.toWiden()
	case "mcpServer/elicitation/request":
		if r.Mode != "form" || len(r.RequestedSchema.Properties) > 0 {
			t.declined = "an MCP server asked for input that wb cannot collect: " + r.Message
			go t.send(object{"id": f.ID, "result": object{"action": "decline"}})
			return
		}
		q = r.toCall()
	case "item/tool/requestUserInput":
		go t.send(object{"id": f.ID, "result": object{"answers": object{}}})
		return
	default:
		go t.send(object{"id": f.ID, "error": refusal{Code: methodNotFound, Message: "wb does not support " + f.Method}})
		return
	}
	ctx, withdraw := context.WithCancel(context.Background())
	t.prompts[string(f.ID)] = withdraw
	go func() {
		defer withdraw()
		t.ask(ctx, f.ID, r.ThreadID, q)
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.prompts, string(f.ID))
	}()
}

func (t *thread) ask(ctx context.Context, id json.RawMessage, threadID string, q question) {
	var answer host.Answer
	if t.spec.Ask != nil && t.spec.Permission != host.PermissionReadOnly {
		answer = t.spec.Ask(ctx, q.Prompt)
	}
	if ctx.Err() != nil {
		return
	}
	if !answer.Allow {
		t.mu.Lock()
		t.declined = "Codex was refused: " + q.Title
		t.mu.Unlock()
		signal(t.changed)
	}
	if !answer.Allow && answer.Reason != "" {
		// A refusal has no place for a reason. An item added first reaches the model in the same request.
		_ = t.tell(ctx, threadID, "Your request ("+q.Title+") was refused. The reason: "+answer.Reason) // The refusal stands without it.
	}
	t.send(object{"id": id, "result": q.reply(answer)})
}

func (t *thread) withdrawPrompts() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, withdraw := range t.prompts {
		withdraw()
	}
}

// decision never says cancel, which would end the turn and pause Codex's queue.
func decision(answer host.Answer) object {
	switch {
	case !answer.Allow:
		return object{"decision": "decline"}
	case answer.ForSession:
		return object{"decision": "acceptForSession"}
	}
	return object{"decision": "accept"}
}

func (r request) toRun() question {
	title, operation := "run "+item{Command: r.Command, CommandActions: r.CommandActions}.command(), []string{r.Command}
	if r.Cwd != "" {
		operation = append(operation, "in "+r.Cwd)
	}
	if name := r.NetworkApprovalContext.Host; name != "" {
		title, operation = "connect to "+name, append(operation, "connecting to "+name)
	}
	if len(r.AdditionalPermissions) > 0 {
		operation = append(operation, "with "+compact(r.AdditionalPermissions))
	}
	return question{r.prompt(title, operation...), decision}
}

func (r request) toEdit(edit item) question {
	var operation []string
	for _, change := range edit.Changes {
		operation = append(operation, change.Path, change.Diff)
	}
	if r.GrantRoot != "" {
		operation = append(operation, "and from now on write under "+r.GrantRoot)
	}
	return question{r.prompt("edit "+cmp.Or(edit.paths(), "files"), operation...), decision}
}

func (r request) toWiden() question {
	return question{r.prompt("widen its sandbox", compact(r.Permissions)), func(answer host.Answer) object {
		switch {
		case !answer.Allow:
			return object{"permissions": object{}}
		case answer.ForSession:
			return object{"permissions": r.Permissions, "scope": "session"}
		}
		return object{"permissions": r.Permissions, "scope": "turn"}
	}}
}

func (r request) toCall() question {
	prompt := r.prompt(r.Message, r.Message)
	if r.Meta.ToolParams != nil {
		prompt.Operation += "\n" + compact(r.Meta.ToolParams)
	}
	offers, _ := r.Meta.Persist.([]any)
	prompt.ForSession = r.Meta.Persist == "session" || slices.Contains(offers, any("session"))
	return question{prompt, func(answer host.Answer) object {
		switch {
		case !answer.Allow:
			return object{"action": "decline"}
		case answer.ForSession:
			return object{"action": "accept", "_meta": object{"persist": "session"}}
		}
		return object{"action": "accept"}
	}}
}

func (r request) prompt(title string, operation ...string) host.Prompt {
	whole := strings.TrimSpace(strings.Join(operation, "\n"))
	return host.Prompt{Title: host.Title(title), Operation: cmp.Or(whole, title), Reason: r.Reason, ForSession: true}
}

func compact(decoded any) string {
	data, _ := json.Marshal(decoded) // It came from JSON.
	return string(data)
}
