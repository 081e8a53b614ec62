package fakemodel

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// decodeResponses reads a request to OpenAI's Responses API, which Codex speaks.
func decodeResponses(body []byte) (Request, error) {
	var wire struct {
		Input []struct {
			Type, Role      string
			Content, Output json.RawMessage
		}
	}
	if err := json.Unmarshal(body, &wire); err != nil {
		return Request{}, err
	}
	var r Request
	for _, item := range wire.Input {
		switch {
		case item.Role == "user":
			r.Prompts, r.Outputs = append(r.Prompts, lastText(item.Content)), nil
		case item.Type == "function_call_output":
			r.Outputs = append(r.Outputs, printed(lastText(item.Output)))
		}
	}
	return r, nil
}

// lastText reads content that is either a string or a list of text blocks.
func lastText(content json.RawMessage) string {
	var text string
	if json.Unmarshal(content, &text) == nil {
		return text
	}
	var blocks []struct{ Text string }
	if json.Unmarshal(content, &blocks) != nil || len(blocks) == 0 {
		return ""
	}
	return blocks[len(blocks)-1].Text
}

// printed drops the header that Codex puts before a command's output.
func printed(result string) string {
	if _, output, ok := strings.Cut(result, "\nOutput:\n"); ok {
		return output
	}
	return result
}

func streamResponses(w http.ResponseWriter, hungUp <-chan struct{}, reply Reply) {
	if reply.Status != 0 {
		refuseOpenAI(w, reply.Status)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(kind string, event object) {
		event["type"] = kind
		_, _ = fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, encode(event))
		_ = http.NewResponseController(w).Flush()
	}

	if reply.Reasoning != "" {
		send("response.output_item.done", object{"item": object{
			"type": "reasoning", "id": "rs_" + rand.Text(),
			"summary": []object{{"type": "summary_text", "text": reply.Reasoning}},
		}})
	}
	if len(reply.Chunks) > 0 {
		item := object{"type": "message", "id": "msg_" + rand.Text(), "role": "assistant", "phase": "final_answer", "content": []object{}}
		if reply.Command != "" || reply.Write != nil || reply.Call != nil {
			item["phase"] = "commentary"
		}
		send("response.output_item.added", object{"item": item})
		for i, chunk := range reply.Chunks {
			send("response.output_text.delta", object{"delta": chunk})
			if i == 0 && reply.Gate != nil && !reply.Gate.pass(hungUp) {
				return
			}
		}
		item["content"] = []object{{"type": "output_text", "text": strings.Join(reply.Chunks, "")}}
		send("response.output_item.done", object{"item": item})
	}
	if reply.Write != nil {
		reply.Command = patch(*reply.Write)
	}
	if reply.Call != nil {
		send("response.output_item.done", object{"item": object{
			"type": "function_call", "call_id": "call_" + rand.Text(),
			"namespace": "mcp__" + reply.Call.server(), "name": reply.Call.Name, "arguments": reply.Call.arguments(),
		}})
	}
	if reply.Command != "" {
		// Codex returns partial output once the yield time is up, so ask for its longest.
		arguments := object{"cmd": reply.Command, "yield_time_ms": 30_000}
		if reply.Escalate {
			arguments["sandbox_permissions"] = "require_escalated"
			arguments["justification"] = "The script asks for it."
		}
		send("response.output_item.done", object{"item": object{
			"type": "function_call", "call_id": "call_" + rand.Text(), "name": "exec_command", "arguments": encode(arguments),
		}})
	}
	send("response.completed", object{"response": object{
		"id":    "resp_" + rand.Text(),
		"usage": object{"input_tokens": 100, "output_tokens": 20, "total_tokens": 120},
	}})
}

// patch is the command that Codex takes as a call of its editing tool.
func patch(f File) string {
	lines := strings.ReplaceAll(strings.TrimSuffix(f.Content, "\n"), "\n", "\n+")
	return fmt.Sprintf("apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: %s\n+%s\n*** End Patch\nEOF\n", f.Path, lines)
}
