package acp

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"wb/bridge/internal/host"
	"wb/internal/eval"
)

// turn is the agent's work on one message, as its updates build it up.
type turn struct {
	// taken says that the agent has shown a sign of working on the message.
	taken bool
	text  strings.Builder
	// message is the id of the latest text, if the agent gives ids.
	message sdk.MessageId
	// toolIsLast says that a tool was called after the latest text.
	toolIsLast bool
	// textIsWhole says that the model's usage came after the latest text, so its stream reached the end.
	textIsWhole   bool
	tools         []*tool
	input, output *int64
	modelCalls    int
	// refusals are those that the agent has not been given the reason for.
	refusals []string
	// waiting lasts while the agent may wait for a permission, which abandon ends.
	waiting context.Context
	abandon context.CancelFunc
}

// tool is all that is known of one tool call.
type tool struct {
	host.Step
	kind  sdk.ToolKind
	name  string
	input json.RawMessage
	paths []string
	// firstTitle is the one that it was announced with.
	firstTitle string
	// allowed is the operation that was allowed. opencode asks again about a command that leaves its directory.
	allowed string
}

func (t *turn) update(u sdk.SessionUpdate, extra extras) {
	if usage := extra.Meta.Usage; usage != nil {
		t.count(usage.InputTokens, usage.OutputTokens)
		t.textIsWhole = usage.OutputTokens > 0
		if extra.Meta.ParentToolCallID == "" {
			t.modelCalls++
		}
	}
	switch {
	case u.AgentMessageChunk != nil:
		if text := u.AgentMessageChunk.Content.Text; text != nil && extra.Meta.ParentToolCallID == "" {
			t.say(text.Text, value(u.AgentMessageChunk.MessageId))
		}
	case u.ToolCall != nil:
		call := u.ToolCall
		t.track(sdk.ToolCallUpdate{
			ToolCallId: call.ToolCallId, Title: sdk.PatchSet(call.Title), Kind: sdk.PatchSet(call.Kind), Status: sdk.PatchSet(call.Status),
			Locations: sdk.PatchSet(call.Locations), Content: sdk.PatchSet(call.Content), RawInput: sdk.PatchSet(call.RawInput),
		}, extra)
	case u.ToolCallUpdate != nil:
		call := u.ToolCallUpdate
		t.track(sdk.ToolCallUpdate{
			ToolCallId: call.ToolCallId, Title: call.Title, Kind: call.Kind, Status: call.Status,
			Locations: call.Locations, Content: call.Content, RawInput: call.RawInput,
		}, extra)
	case u.AgentThoughtChunk != nil, u.Plan != nil:
	default:
		return
	}
	t.taken = true
}

func (t *turn) say(text string, message sdk.MessageId) {
	if text == "" {
		return
	}
	if t.text.Len() > 0 && (t.toolIsLast || message != t.message) {
		t.text.WriteString("\n\n")
	}
	t.text.WriteString(text)
	t.message, t.toolIsLast, t.textIsWhole = message, false, false
}

func (t *turn) count(input, output int64) {
	if input > 0 || output > 0 {
		t.input, t.output = new(value(t.input)+input), new(value(t.output)+output)
	}
}

// track merges news of a tool call into what is known of it.
func (t *turn) track(news sdk.ToolCallUpdate, extra extras) *tool {
	i := slices.IndexFunc(t.tools, func(known *tool) bool { return known.ID == string(news.ToolCallId) })
	if i < 0 {
		i, t.toolIsLast = len(t.tools), true
		t.tools = append(t.tools, &tool{Step: host.Step{ID: string(news.ToolCallId), StartedAt: time.Now()}})
	}
	known := t.tools[i]
	if title := strings.Join(strings.Fields(value(news.Title.Ptr())), " "); title != "" && title != "{}" {
		known.Title, known.firstTitle = title, cmp.Or(known.firstTitle, title)
	}
	if kind := value(news.Kind.Ptr()); kind != "" && (kind != sdk.ToolKindOther || known.kind == "") {
		known.kind = kind
	}
	if extra.Meta.ToolName != "" {
		known.name = extra.Meta.ToolName
	}
	if input := value(news.RawInput.Ptr()); len(input) > 0 {
		var launch struct {
			Type string `json:"subagent_type"`
		}
		known.input, known.Subagent = input, known.Subagent || json.Unmarshal(input, &launch) == nil && launch.Type != ""
	}
	for _, location := range value(news.Locations.Ptr()) {
		known.touch(location.Path)
	}
	for _, content := range value(news.Content.Ptr()) {
		if content.Diff != nil {
			known.touch(content.Diff.Path)
		}
	}
	if status := value(news.Status.Ptr()); status == sdk.ToolCallStatusCompleted || status == sdk.ToolCallStatusFailed {
		known.EndedAt, known.Failed = time.Now(), status == sdk.ToolCallStatusFailed
	}
	return known
}

func (t *tool) touch(path string) {
	if !slices.Contains(t.paths, path) {
		t.paths = append(t.paths, path)
	}
}

func (t *turn) steps(titledByName bool) []host.Step {
	kinds := map[sdk.ToolKind]eval.ToolKind{
		sdk.ToolKindExecute: eval.ToolShell, sdk.ToolKindRead: eval.ToolRead, sdk.ToolKindSearch: eval.ToolSearch, sdk.ToolKindFetch: eval.ToolFetch,
		sdk.ToolKindEdit: eval.ToolEdit, sdk.ToolKindDelete: eval.ToolEdit, sdk.ToolKindMove: eval.ToolEdit,
	}
	var steps []host.Step
	for _, tool := range t.tools {
		step := tool.Step
		if step.Tool, step.Kind, step.Input = tool.name, kinds[tool.kind], string(tool.input); titledByName {
			step.Tool = tool.firstTitle
		}
		steps = append(steps, step)
	}
	return steps
}
