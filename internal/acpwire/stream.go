package acpwire

import (
	"fmt"
	"strings"

	"wb/core"
)

// Event is one of a run's.
type Event struct {
	Type    string   `json:"type"`
	Run     *Run     `json:"run,omitempty"`
	Message *message `json:"message,omitempty"`
	Part    *part    `json:"part,omitempty"`
}

// Event gives the event that announces the run's status.
func (r Run) Event() Event { return Event{Type: "run." + r.Status, Run: &r} }

// Stream turns the states of one run into its events.
type Stream struct {
	// Describe is RunOf or EndOf.
	Describe func(core.Run) Run

	opened bool
	// text is the reply as far as it has been given, and toolsDone has an entry for each tool that has begun.
	text      string
	toolsDone []bool
}

// Next gives the events that lead from the state before to this one.
func (s *Stream) Next(run core.Run) (events []Event) {
	if !s.opened {
		s.opened = true
		fresh := core.Run{ID: run.ID, Status: core.RunPending, Agent: run.Agent, Key: run.Key, Started: run.Started}
		created, empty := RunOf(fresh), messageOf(fresh)
		fresh.Status, empty.Parts = core.RunRunning, []part{}
		events = []Event{created.Event(), RunOf(fresh).Event(), {Type: "message.created", Message: &empty}}
	}
	for _, content := range append(s.newTools(run.Steps), s.newText(run)) {
		if content != "" {
			events = append(events, Event{Type: "message.part", Part: new(textPart(content))})
		}
	}
	if run.Status.Ended() {
		events = append(events, Event{Type: "message.completed", Message: new(messageOf(run))}, s.Describe(run).Event())
	}
	return events
}

func (s *Stream) newTools(steps []core.Step) (marks []string) {
	for i, step := range steps {
		title := strings.Join(strings.Fields(step.Title), " ")
		if i == len(s.toolsDone) {
			s.toolsDone, marks = append(s.toolsDone, false), append(marks, fmt.Sprintf("[tool.start] %s (in_progress)\n", title))
		}
		if !step.EndedAt.IsZero() && !s.toolsDone[i] {
			status := map[bool]string{false: "completed", true: "failed"}[step.Failed]
			s.toolsDone[i], marks = true, append(marks, fmt.Sprintf("[tool.done] %s (%s)\n", title, status))
		}
	}
	return marks
}

// newText gives whole paragraphs and code blocks, since the client script prints each part on a line of its own.
func (s *Stream) newText(run core.Run) string {
	rest, continues := strings.CutPrefix(run.Reply, s.text)
	switch {
	case run.Status.Ended() && !continues && run.Reply != "":
		return "\n\n" + run.Reply
	case !continues:
		return ""
	case !run.Status.Ended():
		if rest = rest[:max(strings.LastIndex(rest, "\n\n"), 0)]; strings.Count(rest, "```")%2 == 1 || strings.TrimSpace(rest) == "" {
			return ""
		}
	}
	first := s.text == ""
	// The script's card hides a part that starts like a mark of activity, which the agent's own words must not.
	if s.text += rest; first && (strings.HasPrefix(rest, "[tool.") || strings.HasPrefix(rest, "[status]")) {
		return " " + rest
	}
	return rest
}
