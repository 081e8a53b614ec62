package fakemodel

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// decodeMessages reads a request to Anthropic's Messages API, which Claude Code speaks.
func decodeMessages(body []byte) (Request, error) {
	var wire struct {
		Messages []struct {
			Role    string
			Content json.RawMessage
		}
		Tools []struct{ Name string }
	}
	if err := json.Unmarshal(body, &wire); err != nil {
		return Request{}, err
	}
	var r Request
	for _, message := range wire.Messages {
		if message.Role != "user" {
			continue
		}
		var blocks []struct {
			Type, Text string
			Content    json.RawMessage
		}
		if json.Unmarshal(message.Content, &blocks) != nil {
			r.addPrompt(lastText(message.Content))
		}
		for _, block := range blocks {
			switch block.Type {
			case "text":
				r.addPrompt(block.Text)
			case "tool_result":
				r.Outputs = append(r.Outputs, lastText(block.Content))
			}
		}
	}
	const compaction = "CRITICAL: Respond with TEXT ONLY"
	r.aside = len(wire.Tools) == 0 || strings.HasPrefix(r.Prompt(), compaction)
	return r, nil
}

// addPrompt leaves out the notes that Claude Code writes in the user's name.
func (r *Request) addPrompt(text string) {
	notes := []string{"<system-reminder>", "<local-command-", "<command-name>", "[Request interrupted by user", "[Image"}
	if !slices.ContainsFunc(notes, func(note string) bool { return strings.HasPrefix(text, note) }) {
		r.Prompts, r.Outputs = append(r.Prompts, text), nil
	}
}

func streamMessages(w http.ResponseWriter, hungUp <-chan struct{}, reply Reply) {
	if reply.Status != 0 {
		kinds := map[int]string{http.StatusUnauthorized: "authentication_error", http.StatusTooManyRequests: "rate_limit_error"}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(reply.Status)
		_, _ = fmt.Fprint(w, encode(object{"type": "error", "error": object{
			"type": cmp.Or(kinds[reply.Status], "api_error"), "message": http.StatusText(reply.Status),
		}}))
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(kind string, event object) {
		event["type"] = kind
		_, _ = fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, encode(event))
		_ = http.NewResponseController(w).Flush()
	}
	index := 0
	start := func(block object) { send("content_block_start", object{"index": index, "content_block": block}) }
	delta := func(delta object) { send("content_block_delta", object{"index": index, "delta": delta}) }
	stop := func() {
		send("content_block_stop", object{"index": index})
		index++
	}

	send("message_start", object{"message": object{
		"id": "msg_" + rand.Text(), "type": "message", "role": "assistant", "model": "fake-model", "content": []object{},
		"usage": object{"input_tokens": 100, "output_tokens": 1},
	}})
	if reply.Reasoning != "" {
		start(object{"type": "thinking", "thinking": "", "signature": ""})
		delta(object{"type": "thinking_delta", "thinking": reply.Reasoning})
		delta(object{"type": "signature_delta", "signature": rand.Text()})
		stop()
	}
	if len(reply.Chunks) > 0 {
		start(object{"type": "text", "text": ""})
		for i, chunk := range reply.Chunks {
			delta(object{"type": "text_delta", "text": chunk})
			if i == 0 && reply.Gate != nil && !reply.Gate.pass(hungUp) {
				return
			}
		}
		stop()
	}
	reason := "end_turn"
	if name, input := messagesTool(reply); name != "" {
		reason = "tool_use"
		start(object{"type": "tool_use", "id": "toolu_" + rand.Text(), "name": name, "input": object{}})
		delta(object{"type": "input_json_delta", "partial_json": input})
		stop()
	}
	send("message_delta", object{"delta": object{"stop_reason": reason}, "usage": object{"output_tokens": 20}})
	send("message_stop", object{})
}

// claudeToolPrefix tells one of Claude Code's own tools from an MCP tool, whose name has no colon.
const claudeToolPrefix = "claude:"

// ClaudeTool has Claude Code call one of its own tools, such as Agent.
func ClaudeTool(name string, input map[string]any) Step { return Call(claudeToolPrefix+name, input) }

// messagesTool returns the reply's tool call, if it has one, in Claude Code's words.
func messagesTool(reply Reply) (name, input string) {
	switch {
	case reply.Command != "":
		return "Bash", encode(object{"command": reply.Command})
	case reply.Write != nil:
		return "Write", encode(object{"file_path": reply.Write.Path, "content": reply.Write.Content})
	case reply.Call != nil:
		if own, ok := strings.CutPrefix(reply.Call.Name, claudeToolPrefix); ok {
			return own, reply.Call.arguments()
		}
		return "mcp__" + reply.Call.server() + "__" + reply.Call.Name, reply.Call.arguments()
	}
	return "", ""
}
