package claude

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"wb/core"
)

// decode reports whether data is JSON. One name has different shapes in
// different kinds of line, so a member that does not fit is left zero.
func decode(data []byte, into any) bool {
	err := json.Unmarshal(data, into)
	_, misfit := errors.AsType[*json.UnmarshalTypeError](err)
	return err == nil || misfit
}

// frame is a line of stream-json output.
type frame struct {
	Type, Subtype, UUID string
	// Parent is set on what a subagent does.
	Parent  string `json:"parent_tool_use_id"`
	Message message
	Event   struct {
		Type    string
		Message message
		Delta   struct{ Type, Text string }
		Usage   tokens
	}

	RequestID string `json:"request_id"`
	Request   permissionRequest
	Response  response

	CommandUUID string `json:"command_uuid"`
	State       string

	Error       string
	RetryStatus int `json:"error_status"`
	Limit       struct {
		Status   string
		ResetsAt int64
	} `json:"rate_limit_info"`

	ending
}

// ending is what a result frame says.
type ending struct {
	Result       string
	Errors       []string
	IsError      bool     `json:"is_error"`
	Status       int      `json:"api_error_status"`
	Terminal     string   `json:"terminal_reason"`
	MessageUUIDs []string `json:"user_message_uuids"`
	Usage        *tokens
	Denials      []struct {
		Tool  string          `json:"tool_name"`
		Input json.RawMessage `json:"tool_input"`
	} `json:"permission_denials"`
	// Spent, unlike Usage, counts subagents, and unlike the total cost starts at this turn.
	Spent map[string]struct {
		InputTokens, CacheReadInputTokens, CacheCreationInputTokens int64
		OutputTokens, ContextWindow                                 int64
		CostUSD                                                     float64
		CostBasis                                                   string
	} `json:"model_usage_since_last_result"`
	Model string
}

// message is a message of the model's API, the same in the stream and the transcript.
type message struct {
	ID, Model  string
	Content    content
	StopReason string `json:"stop_reason"`
	Usage      tokens
}

// synthetic reports whether Claude Code wrote the message in the model's name.
func (m message) synthetic() bool { return m.Model == "<synthetic>" }

type tokens struct {
	Input      int64 `json:"input_tokens"`
	CacheRead  int64 `json:"cache_read_input_tokens"`
	CacheWrite int64 `json:"cache_creation_input_tokens"`
	Output     int64 `json:"output_tokens"`
}

func (t tokens) input() int64 { return t.Input + t.CacheRead + t.CacheWrite }

// content is written as a string or as a list of blocks.
type content []block

type block struct {
	Type, Text, ID, Name string
	Input                json.RawMessage
	ToolUseID            string `json:"tool_use_id"`
	IsError              bool   `json:"is_error"`
}

func (c *content) UnmarshalJSON(data []byte) error {
	var text string
	if len(data) > 0 && data[0] == '"' && decode(data, &text) {
		*c = content{{Type: "text", Text: text}}
	} else {
		decode(data, (*[]block)(c))
	}
	return nil
}

// text leaves out reasoning, tool calls and their output.
func (c content) text() string {
	var texts []string
	for _, b := range c {
		if b.Type == "text" && b.Text != "" {
			texts = append(texts, b.Text)
		}
	}
	return paragraphs(texts)
}

func paragraphs(texts []string) string { return strings.Join(texts, "\n\n") }

// failure is the result of a turn that ended on an error, by Claude Code's name for it or its HTTP status.
func failure(kind string, status int, said string) core.OrderResult {
	result := core.OrderResult{Outcome: core.OrderFailed, Why: said}
	switch {
	case kind == "authentication_failed", status == http.StatusUnauthorized:
		result.Problem = core.ProblemAuthMissing
		result.Why = "Claude Code is not logged in; run `claude auth login`. It said: " + said
	case kind == "rate_limit", status == http.StatusTooManyRequests:
		result.Problem = core.ProblemRateLimited
	}
	return result
}
