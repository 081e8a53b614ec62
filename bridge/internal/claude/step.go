package claude

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"wb/bridge/internal/host"
	"wb/internal/eval"
)

// steps are the tool calls of a turn.
type steps []host.Step

func (s *steps) note(blocks content, at time.Time) {
	for _, b := range blocks {
		switch b.Type {
		case "tool_use":
			*s = append(*s, host.Step{
				ID: b.ID, Title: title(b.Name, b.Input), Subagent: b.Name == "Agent" || b.Name == "Task", StartedAt: at,
				Tool: b.Name, Input: string(b.Input), Kind: kindOf(b.Name),
			})
		case "tool_result":
			if i := slices.IndexFunc(*s, func(step host.Step) bool { return step.ID == b.ToolUseID }); i >= 0 {
				(*s)[i].EndedAt, (*s)[i].Failed = at, b.IsError
			}
		}
	}
}

func kindOf(tool string) eval.ToolKind {
	switch tool {
	case "Bash":
		return eval.ToolShell
	case "Read":
		return eval.ToolRead
	case "Write", "Edit", "NotebookEdit":
		return eval.ToolEdit
	case "Glob", "Grep":
		return eval.ToolSearch
	case "WebFetch", "WebSearch":
		return eval.ToolFetch
	}
	return ""
}

// title names a tool call in one line. Of its input it shows only what it acts on.
func title(tool string, input json.RawMessage) string {
	var in struct {
		Command, Pattern, URL, Query, Skill, Subject, Verb, Description string
		File                                                            string `json:"file_path"`
		Notebook                                                        string `json:"notebook_path"`
	}
	decode(input, &in)
	if name, ok := strings.CutPrefix(tool, "mcp__"); ok {
		tool = strings.ReplaceAll(name, "__", " ")
	}
	if on := cmp.Or(in.Command, in.File, in.Notebook, in.Pattern, in.URL, in.Query, in.Skill, in.Subject, in.Verb, in.Description); on != "" {
		tool += ": " + on
	}
	return host.Title(tool)
}
