package acpwire

import (
	"cmp"
	"math"
	"time"

	"github.com/google/uuid"

	"wb/core"
)

// recipient is the part of a request that says who is to hear of its end.
type recipient struct {
	CallbackURL   string         `json:"callback_url"`
	CallbackMeta  map[string]any `json:"callback_meta"`
	Target        string         `json:"target"`
	DiscordTarget string         `json:"discord_target"`
	Channel       string         `json:"channel"`
}

// JobRequest is the body of POST /jobs.
type JobRequest struct {
	AgentName string `json:"agent_name"`
	Prompt    string `json:"prompt"`
	SessionID string `json:"session_id"`
	Cwd       string `json:"cwd"`
	recipient
}

// Start translates the request. With no session id it goes to the conversation that the client script uses.
func (r JobRequest) Start(callbacks Callbacks) (core.RunStart, error) {
	callback, err := callbacks.to(r.recipient)
	return core.RunStart{
		Agent: r.AgentName, Text: r.Prompt, Directory: r.Cwd, Job: true, ACP: core.ACPOptions{FailLater: true, Callback: callback},
		Key: cmp.Or(r.SessionID, uuid.NewSHA1(uuid.NameSpaceDNS, []byte(r.AgentName)).String()),
	}, err
}

// JobOf describes a job. It is a map, since a callback lays the caller's own fields over it.
func JobOf(run core.Run, now time.Time) map[string]any {
	job := map[string]any{
		"job_id": run.ID, "agent": run.Agent, "session_id": run.Key, "status": JobStatus(run.Status), "created_at": unixSeconds(run.Started.At),
		"target": run.Callback.Target, "account_id": accountOf(run.Callback),
	}
	if run.Status == core.RunRunning {
		job["elapsed"] = seconds(run.Started.At, now)
	}
	if !run.Status.Ended() {
		return job
	}
	tools := []string{}
	for _, step := range run.Steps {
		tools = append(tools, step.Title)
	}
	job["result"], job["error"], job["tools"], job["duration"] = run.Reply, "", tools, seconds(run.Started.At, run.EndedAt)
	if run.Status != core.RunCompleted {
		job["error"] = failure(run.Status, run.Why)
	}
	return job
}

// JobStatus is pending, running, completed or failed. Clients take any other for unfinished.
func JobStatus(status core.RunStatus) string {
	if status == core.RunCancelled || status == core.RunUnknown {
		return string(core.RunFailed)
	}
	return string(status)
}

func unixSeconds(at time.Time) float64 { return float64(at.UnixMilli()) / 1000 }

func seconds(from, to time.Time) float64 { return math.Round(to.Sub(from).Seconds()*10) / 10 }
