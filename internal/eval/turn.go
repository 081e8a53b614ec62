package eval

import (
	"slices"
	"strings"

	"wb/core"
)

// Turn is what a host has revealed of one turn's work.
type Turn struct {
	Session string
	Message core.MessageID
	Tools   []ToolCall
	// ToolsHidden says that the host does not tell of its tool calls at all.
	ToolsHidden bool
	// ModelCalls is 0 if the host does not tell.
	ModelCalls int
}

// ToolKind is what a tool does, in words that are the same for every host. It is empty for any other tool.
type ToolKind string

// The kinds of tool.
const (
	ToolShell  ToolKind = "shell"
	ToolRead   ToolKind = "read"
	ToolEdit   ToolKind = "edit"
	ToolSearch ToolKind = "search"
	ToolFetch  ToolKind = "fetch"
)

// ToolCall is one use of a tool. Name, and Input, which is JSON, are empty if the host does not tell.
type ToolCall struct {
	Name   string   `json:"name,omitempty"`
	Kind   ToolKind `json:"kind,omitempty"`
	Title  string   `json:"title"`
	Input  string   `json:"input,omitempty"`
	Failed bool     `json:"failed,omitempty"`
}

// kindNamed reads a kind, or a name that suites commonly give its tool.
func kindNamed(tool string) ToolKind {
	for kind, names := range map[ToolKind]string{
		ToolShell: "bash exec_command run_shell_command", ToolRead: "file_read read_file",
		ToolEdit: "write file_write file_edit write_file apply_patch", ToolSearch: "", ToolFetch: "web_fetch",
	} {
		if tool == string(kind) || slices.Contains(strings.Fields(names), tool) {
			return kind
		}
	}
	return ""
}

// is reports whether the call is of a tool, and whether its host has said enough to tell.
func (c ToolCall) is(tool string) (matches, known bool) {
	tool, name := strings.ToLower(strings.TrimSpace(tool)), strings.ToLower(c.Name)
	kind := kindNamed(tool)
	if kind != "" && c.Kind != "" {
		return c.Kind == kind, true
	}
	// Hosts write an MCP server's tool as mcp__server__tool or as server_tool.
	joined := strings.NewReplacer("mcp__", "", "__", "_", "/", "_")
	return name != "" && (joined.Replace(name) == joined.Replace(tool) || strings.HasSuffix(name, "__"+tool)), name != ""
}
