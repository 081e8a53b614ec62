package codex

import (
	"encoding/json"
	"strings"

	"wb/bridge/internal/host"
	"wb/internal/eval"
)

// The types of item that hold visible text.
const (
	userMessage  = "userMessage"
	agentMessage = "agentMessage"
)

// item is a part of a turn. It has no member for reasoning or for a tool's output.
type item struct {
	Type, ID, ClientID, Text, Status string
	StartedAtMs, CompletedAtMs       int64
	// Content is a list of blocks in a user's message, and of strings in reasoning.
	Content json.RawMessage
	// Arguments are those of a call of an MCP server's tool, or of a client's.
	Arguments json.RawMessage

	Command, Server, Tool, Query, Path string
	CommandActions                     []struct{ Command string }
	Changes                            []struct{ Path, Diff string }

	Prompt, Kind, AgentThreadID, AgentPath string
	ReceiverThreadIDs                      []string
}

// clientPrefix tells wb's message ids from those that Codex's own clients make up.
const clientPrefix = "wb:"

// marked is a message's text for a queue that takes no id.
func marked(text, messageUUID string) string {
	return text + "\n\n[" + clientPrefix + messageUUID + "]"
}

// sentAs returns the UUID under which wb sent a message, or "" if it is someone else's.
func sentAs(clientID, text string) string {
	if id, ok := strings.CutPrefix(clientID, clientPrefix); ok {
		return id
	}
	if _, tail, ok := strings.Cut(text[max(0, len(text)-64):], "\n\n["+clientPrefix); ok && strings.HasSuffix(tail, "]") {
		return strings.TrimSuffix(tail, "]")
	}
	return ""
}

func textBlock(text string) object { return object{"type": "text", "text": text} }

// typed joins the text blocks of a user's message.
func typed(content json.RawMessage) string {
	var blocks []struct{ Type, Text string }
	_ = json.Unmarshal(content, &blocks) // Any other shape holds nothing to show.
	var texts []string
	for _, block := range blocks {
		if block.Type == "text" {
			texts = append(texts, block.Text)
		}
	}
	return strings.Join(texts, "\n\n")
}

func (it item) messageUUID() string {
	if it.Type != userMessage {
		return ""
	}
	return sentAs(it.ClientID, typed(it.Content))
}

// step describes the item if it is a tool's call.
func (it item) step() (host.Step, bool) {
	step := host.Step{ID: it.ID, Failed: it.Status == failed || it.Status == "declined", StartedAt: host.Time(it.StartedAtMs), EndedAt: host.Time(it.CompletedAtMs)}
	// Codex gives what its own tools did, and not the arguments that they were called with.
	var title string
	switch it.Type {
	case "commandExecution":
		title, step.Tool, step.Kind, step.Input = it.command(), "exec_command", eval.ToolShell, compact(object{"command": it.command()})
	case "fileChange":
		title, step.Tool, step.Kind = "edit "+it.paths(), "apply_patch", eval.ToolEdit
	case "mcpToolCall":
		title, step.Tool, step.Input = it.Server+": "+it.Tool, "mcp__"+it.Server+"__"+it.Tool, string(it.Arguments)
	case "dynamicToolCall":
		title, step.Tool, step.Input = it.Tool, it.Tool, string(it.Arguments)
	case "collabAgentToolCall":
		title, step.Tool = "subagents: "+it.Tool, it.Tool
	case "webSearch":
		title, step.Tool, step.Kind, step.Input = "search the web for "+it.Query, "web_search", eval.ToolFetch, compact(object{"query": it.Query})
	case "imageView":
		title, step.Tool, step.Kind, step.Input = "view "+it.Path, "view_image", eval.ToolRead, compact(object{"path": it.Path})
	case "imageGeneration":
		title, step.Tool = "make an image", "image_generation"
	case "contextCompaction":
		title, step.Tool = "compact the context", "compact"
	default:
		return host.Step{}, false
	}
	step.Title = host.Title(title)
	return step, true
}

// command leaves out the shell that Codex wraps a lone command in.
func (it item) command() string {
	if len(it.CommandActions) == 1 {
		return it.CommandActions[0].Command
	}
	return it.Command
}

func (it item) paths() string {
	paths := make([]string, len(it.Changes))
	for i, change := range it.Changes {
		paths[i] = change.Path
	}
	return strings.Join(paths, ", ")
}
