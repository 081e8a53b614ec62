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

// qwenShell is the tool by which Qwen Code is told from opencode.
const qwenShell = "run_shell_command"

// decodeChat reads a request to OpenAI's Chat Completions API, which opencode and Qwen Code speak.
func decodeChat(body []byte) (Request, error) {
	var wire struct {
		Messages []struct {
			Role    string
			Content json.RawMessage
		}
		Tools []struct{ Function struct{ Name string } }
	}
	if err := json.Unmarshal(body, &wire); err != nil {
		return Request{}, err
	}
	var r Request
	for _, tool := range wire.Tools {
		r.tools = append(r.tools, tool.Function.Name)
	}
	for _, message := range wire.Messages {
		switch message.Role {
		case "user":
			r.Prompts, r.Outputs = append(r.Prompts, userTexts(message.Content)...), nil
		case "tool":
			r.Outputs = append(r.Outputs, printedInChat(lastText(message.Content)))
		}
	}
	// Qwen Code offers its tools even when it asks for a summary.
	r.aside = len(r.tools) == 0 || strings.Contains(r.Prompt(), "<state_snapshot>")
	return r, nil
}

// userTexts keeps a message's blocks apart, because Qwen Code joins an
// unanswered prompt to the next one, and leaves out the agent's own reminders.
func userTexts(content json.RawMessage) []string {
	var blocks []struct{ Text string }
	if json.Unmarshal(content, &blocks) != nil {
		return []string{lastText(content)}
	}
	var texts []string
	for _, block := range blocks {
		if block.Text != "" && !strings.HasPrefix(strings.TrimSpace(block.Text), "<system-reminder>") {
			texts = append(texts, block.Text)
		}
	}
	return texts
}

// printedInChat drops the form that Qwen Code puts around a command's output.
func printedInChat(result string) string {
	_, output, ok := strings.Cut(result, "\nOutput: ")
	end := strings.LastIndex(output, "\nError: ")
	if !ok || end < 0 || !strings.HasPrefix(result, "Command: ") {
		return result
	}
	return output[:end] + "\n"
}

func streamChat(w http.ResponseWriter, hungUp <-chan struct{}, reply Reply) {
	if reply.Status != 0 {
		refuseOpenAI(w, reply.Status)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	id := "chatcmpl-" + rand.Text()
	send := func(choice, usage object) {
		choice["index"] = 0
		_, _ = fmt.Fprintf(w, "data: %s\n\n", encode(object{
			"id": id, "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": []object{choice}, "usage": usage,
		}))
		_ = http.NewResponseController(w).Flush()
	}
	delta := func(field string, value any) { send(object{"delta": object{"role": "assistant", field: value}}, nil) }

	if reply.Reasoning != "" {
		delta("reasoning_content", reply.Reasoning)
	}
	for i, chunk := range reply.Chunks {
		delta("content", chunk)
		if i == 0 && reply.Gate != nil && !reply.Gate.pass(hungUp) {
			return
		}
	}
	finish := "stop"
	if name, arguments := chatTool(reply); name != "" {
		finish = "tool_calls"
		delta("tool_calls", []object{{
			"index": 0, "id": "call_" + rand.Text(), "type": "function", "function": object{"name": name, "arguments": arguments},
		}})
	}
	input := cmp.Or(reply.InputTokens, 100)
	send(object{"delta": object{}, "finish_reason": finish}, object{"prompt_tokens": input, "completion_tokens": 20, "total_tokens": input + 20})
	_, _ = fmt.Fprint(w, "data: [DONE]\n\n")
}

// chatTool returns the reply's tool call, if it has one, in the words of the agent that asked.
func chatTool(reply Reply) (name, arguments string) {
	shell, write, path, mcp := "bash", "write", "filePath", "%s_%s"
	if slices.Contains(reply.offered, qwenShell) {
		shell, write, path, mcp = qwenShell, "write_file", "file_path", "mcp__%s__%s"
	}
	switch {
	case reply.Command != "":
		return shell, encode(object{"command": reply.Command, "description": "The script asks for it"})
	case reply.Write != nil:
		return write, encode(object{path: reply.Write.Path, "content": reply.Write.Content})
	case reply.Call != nil:
		return fmt.Sprintf(mcp, reply.Call.server(), reply.Call.Name), reply.Call.arguments()
	}
	return "", ""
}
