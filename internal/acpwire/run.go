// Package acpwire gives runs, jobs and pipelines the shapes in which ACP Bridge's clients know
// them, and posts their callbacks. That project's REST protocol is not the stdio Agent Client Protocol.
package acpwire

import (
	"cmp"
	"strings"
	"time"

	"github.com/google/uuid"

	"wb/core"
)

// Error is a refusal of the routes that come from the protocol's SDK, or why a run failed.
type Error struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	Data    any    `json:"data"`
}

// Agent is an entry of /agents.
type Agent struct {
	Name               string   `json:"name"`
	Description        string   `json:"description"`
	Metadata           struct{} `json:"metadata"`
	InputContentTypes  []string `json:"input_content_types"`
	OutputContentTypes []string `json:"output_content_types"`
}

// AgentOf describes an agent.
func AgentOf(agent core.Agent) Agent {
	return Agent{Name: agent.ID, Description: agent.Description, InputContentTypes: []string{plainText}, OutputContentTypes: []string{plainText}}
}

const plainText = "text/plain"

// RunRequest is the body of POST /runs.
type RunRequest struct {
	AgentName string `json:"agent_name"`
	SessionID string `json:"session_id"`
	Mode      string `json:"mode"`
	Cwd       string `json:"cwd"`
	Input     []struct {
		Parts []struct {
			Content string `json:"content"`
		} `json:"parts"`
	} `json:"input"`
}

// The modes of a run.
const (
	modeSync   = "sync"
	ModeStream = "stream"
	ModeAsync  = "async"
)

// Start translates the request. With no session id it asks for a new conversation.
func (r RunRequest) Start() (core.RunStart, error) {
	session, err := uuid.Parse(cmp.Or(r.SessionID, uuid.NewString()))
	switch mode := cmp.Or(r.Mode, modeSync); {
	case err != nil:
		return core.RunStart{}, core.Errorf(core.Invalid, "session_id must be a UUID")
	case r.AgentName == "":
		return core.RunStart{}, core.Errorf(core.Invalid, "agent_name is required")
	case mode != modeSync && mode != ModeStream && mode != ModeAsync:
		return core.RunStart{}, core.Errorf(core.Invalid, "mode must be sync, stream or async")
	}
	var prompt strings.Builder
	for _, message := range r.Input {
		for _, part := range message.Parts {
			prompt.WriteString(part.Content)
		}
	}
	return core.RunStart{Agent: r.AgentName, Key: session.String(), Text: prompt.String(), Directory: r.Cwd, Retried: r.Mode != ModeAsync}, nil
}

// Run is the protocol's run object.
type Run struct {
	RunID        string     `json:"run_id"`
	AgentName    string     `json:"agent_name"`
	SessionID    string     `json:"session_id"`
	Status       string     `json:"status"`
	AwaitRequest any        `json:"await_request"`
	Output       []message  `json:"output"`
	Error        *Error     `json:"error"`
	CreatedAt    time.Time  `json:"created_at"`
	FinishedAt   *time.Time `json:"finished_at"`
}

type message struct {
	Role        string     `json:"role"`
	Parts       []part     `json:"parts"`
	CreatedAt   time.Time  `json:"created_at"`
	CompletedAt *time.Time `json:"completed_at"`
}

type part struct {
	Name            string  `json:"name"`
	ContentType     string  `json:"content_type"`
	Content         string  `json:"content"`
	ContentEncoding string  `json:"content_encoding"`
	ContentURL      *string `json:"content_url"`
	Metadata        any     `json:"metadata"`
}

// textPart has a name, since the client script's card drops a part that has none.
func textPart(content string) part {
	return part{Name: "text", ContentType: plainText, Content: content, ContentEncoding: "plain"}
}

// RunOf describes a run to one who looks it up.
func RunOf(run core.Run) Run {
	wire := Run{RunID: run.ID, AgentName: run.Agent, SessionID: run.Key, Output: []message{}, CreatedAt: run.Started.At, FinishedAt: endOf(run)}
	switch {
	case run.Stopping:
		wire.Status = "cancelling"
	case run.Status == core.RunPending:
		wire.Status = "created"
	case run.Status == core.RunRunning:
		wire.Status = "in-progress"
	case run.Status == core.RunCompleted || run.Status == core.RunCancelled:
		wire.Status = string(run.Status)
	default:
		wire.Status, wire.Error = "failed", &Error{Code: "server_error", Message: failure(run.Status, run.Why)}
	}
	if run.Reply != "" || run.Status == core.RunCompleted {
		wire.Output = append(wire.Output, messageOf(run))
	}
	return wire
}

// EndOf describes a run to one who waited for it. The client script takes any end but failed for a success.
func EndOf(run core.Run) Run {
	wire := RunOf(run)
	if run.Status == core.RunCancelled {
		wire.Status, wire.Error = "failed", &Error{Code: "server_error", Message: failure(run.Status, run.Why)}
	}
	return wire
}

// Unstarted describes as a failed run a request that was refused.
func (r RunRequest) Unstarted(why Error) Run {
	now := time.Now().UTC()
	return Run{RunID: uuid.NewString(), AgentName: r.AgentName, SessionID: r.SessionID, Status: "failed", Output: []message{}, Error: &why, CreatedAt: now, FinishedAt: &now}
}

func messageOf(run core.Run) message {
	return message{Role: "agent/" + run.Agent, Parts: []part{textPart(run.Reply)}, CreatedAt: run.Started.At, CompletedAt: endOf(run)}
}

func endOf(run core.Run) *time.Time {
	if run.EndedAt.IsZero() {
		return nil
	}
	return &run.EndedAt
}

// failure keeps in words the difference between the ends that the protocol calls failed.
func failure[Status ~string](status Status, why string) string {
	if string(status) == string(core.RunUnknown) {
		return "the outcome is unknown, and wb does not run it again: " + why
	}
	if string(status) == string(core.RunCancelled) && !strings.HasPrefix(why, "cancelled") {
		return "cancelled: " + why
	}
	return why
}
