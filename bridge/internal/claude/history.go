package claude

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"wb/bridge/internal/host"
	"wb/core"
)

// record is a line of a transcript.
type record struct {
	Type, Subtype, UUID, Cwd string
	Timestamp                time.Time
	Message                  message

	TurnOrigin                            string
	IsSidechain, IsMeta, IsCompactSummary bool
	Attachment                            struct {
		Type, CommandMode string
		Prompt            content
		Origin            struct{ Kind string }
		SourceUUID        string `json:"source_uuid"`
	}

	IsAPIErrorMessage bool
	APIErrorStatus    int
	Error             string

	Operation            string
	Content              content
	CustomTitle, AITitle string
	CutUUID              string
	CompactMetadata      struct{ PostTokens int64 }
}

// history is what wb uses of a transcript. It is built by allow-list: a kind
// of record that is not named here has no effect.
type history struct {
	directory, title, derivedTitle string
	seen                           map[string]bool
	entries                        []host.Entry

	// exchanges are by the UUID of wb's message. open are those that the running turn answers.
	exchanges map[string]*exchange
	open      []*exchange
	// answering is the inbox message that the running turn answers, if any.
	answering string
	// end is the entry that would end the running turn. It has no ID between turns.
	end   host.Entry
	queue []queued
	// held is Claude Code's notice for each message that it keeps from the model.
	held []queued

	// steps are the latest turn's, and subagents those of earlier turns.
	steps, subagents steps
	model            string
	context          int64

	// prompts are the UUIDs of the turns that no rewind has dropped; cut is the latest rewind's target.
	prompts            []string
	cut                string
	typed, compactions int
}

// exchange is a message of wb's that reached the model, with its answer.
type exchange struct {
	texts []string
	// ending has an outcome while the model's latest word would end the turn.
	ending core.OrderResult
	// closed says that the turn is known to be over.
	closed bool
	at     time.Time
}

// result counts a turn that neither finished nor failed as cut short.
func (e *exchange) result() core.OrderResult {
	result := e.ending
	result.Outcome, result.Reply = cmp.Or(result.Outcome, core.OrderCancelled), paragraphs(e.texts)
	return result
}

type queued struct {
	text string
	at   time.Time
}

// heldBy reports whether p has it: a queue ends with its process.
func (q queued) heldBy(p holder) bool { return p.PID != 0 && q.at.UnixMilli() >= p.StartedAt }

func newHistory() *history {
	return &history{seen: map[string]bool{}, exchanges: map[string]*exchange{}}
}

func (h *history) name() string {
	name := cmp.Or(h.title, h.derivedTitle)
	for _, entry := range h.entries {
		name = cmp.Or(name, entry.Text)
	}
	return name
}

func (h *history) note(line []byte) {
	var r record
	if !decode(line, &r) || r.IsSidechain || h.seen[r.UUID] {
		return
	}
	if r.UUID != "" {
		h.seen[r.UUID] = true
	}
	h.directory = cmp.Or(h.directory, r.Cwd)
	switch r.Type {
	case "user":
		h.noteUser(&r)
	case "assistant":
		h.noteAssistant(&r)
	case "attachment":
		// A message that joins a running turn.
		if a := r.Attachment; a.Type == "queued_command" && a.CommandMode == "prompt" {
			h.notePrompt(&r, cmp.Or(a.Origin.Kind, "sdk"), cmp.Or(a.SourceUUID, r.UUID), a.Prompt)
		}
	case "queue-operation":
		h.noteQueue(&r)
	case "system":
		h.noteSystem(&r)
	case "custom-title":
		h.title = r.CustomTitle
	case "ai-title":
		h.derivedTitle = r.AITitle
	case "last-prompt":
		if i := slices.Index(h.prompts, r.CutUUID); i >= 0 {
			h.prompts, h.cut = h.prompts[:i], r.CutUUID
		}
	}
}

func (h *history) noteUser(r *record) {
	h.steps.note(r.Message.Content, r.Timestamp)
	switch {
	case r.IsCompactSummary:
	case r.TurnOrigin != "":
		h.endTurn()
		h.prompts = append(h.prompts, r.UUID)
		h.end = host.Entry{ID: r.UUID + ":end", At: r.Timestamp, Ends: core.OrderCancelled}
		if !r.IsMeta || r.TurnOrigin == "peer" {
			h.notePrompt(r, r.TurnOrigin, r.UUID, r.Message.Content)
		}
	case strings.HasPrefix(r.Message.Content.text(), "[Request interrupted by user"):
		h.endTurn()
	}
}

func (h *history) notePrompt(r *record, origin, id string, prompt content) {
	whole := prompt.text()
	h.queue = slices.DeleteFunc(h.queue, func(q queued) bool { return strings.Contains(whole, q.text) })
	switch origin {
	case "human":
		h.typed++
		h.show(r, host.Entry{Person: true, Text: typedText(prompt)})
	case "sdk":
		h.begin(id, r.Timestamp)
		h.show(r, host.Entry{Person: true, Text: typedText(prompt)})
	case "peer":
		// Another session's message is neither the person's nor the agent's.
		if id, text := unmark(whole); id != "" {
			h.begin(id, r.Timestamp)
			h.answering = id
			h.show(r, host.Entry{Person: true, Text: text, MessageUUID: id})
		}
	}
}

func (h *history) begin(id string, at time.Time) {
	h.exchanges[id] = &exchange{at: at}
	h.open = append(h.open, h.exchanges[id])
}

// typedText leaves out what Claude Code records in the person's name: commands, their output, context.
func typedText(prompt content) string {
	tags := []string{"<command-", "<local-command-", "<bash-", "<task-notification>", "<system-reminder>", "<ide_", "<user-memory-input>"}
	return slices.DeleteFunc(slices.Clone(prompt), func(b block) bool {
		return slices.ContainsFunc(tags, func(tag string) bool { return strings.HasPrefix(strings.TrimSpace(b.Text), tag) })
	}).text()
}

func (h *history) show(r *record, entry host.Entry) {
	if entry.ID, entry.At = r.UUID, r.Timestamp; entry.Text != "" && entry.ID != "" {
		h.entries = append(h.entries, entry)
	}
}

func (h *history) noteAssistant(r *record) {
	m, text := r.Message, r.Message.Content.text()
	var ending core.OrderResult
	switch {
	case r.IsAPIErrorMessage:
		ending, text = failure(r.Error, r.APIErrorStatus, text), ""
	case m.synthetic():
		return
	default:
		h.model, h.context = m.Model, cmp.Or(m.Usage.input()+m.Usage.Output, h.context)
		h.steps.note(m.Content, r.Timestamp)
		h.show(r, host.Entry{Text: text, MessageUUID: h.answering})
		if m.StopReason == "end_turn" || m.StopReason == "stop_sequence" {
			ending.Outcome = core.OrderDone
		}
	}
	h.end.At, h.end.Ends, h.end.Why = r.Timestamp, cmp.Or(ending.Outcome, core.OrderCancelled), ending.Why
	for _, e := range h.open {
		if e.ending, e.at = ending, r.Timestamp; text != "" {
			e.texts = append(e.texts, text)
		}
	}
}

func (h *history) noteQueue(r *record) {
	switch text := r.Content.text(); r.Operation {
	case "enqueue":
		// Commands and Claude Code's notes to itself pass through the queue too.
		if text != "" && text[0] != '/' && typedText(r.Content) == text {
			h.queue = append(h.queue, queued{text, r.Timestamp})
		}
	case "remove", "popAll", "popOne":
		h.queue = slices.DeleteFunc(h.queue, func(q queued) bool { return q.text == text })
	}
}

func (h *history) noteSystem(r *record) {
	switch r.Subtype {
	case "turn_duration":
		h.endTurn()
	case "compact_boundary":
		h.compactions, h.context = h.compactions+1, r.CompactMetadata.PostTokens
	case "informational":
		if text := r.Content.text(); strings.HasPrefix(text, "Held peer message") {
			h.held = append(h.held, queued{text, r.Timestamp})
		}
	}
}

func (h *history) endTurn() {
	for _, e := range h.open {
		e.closed = true
	}
	for _, step := range h.steps {
		if step.Subagent {
			h.subagents = append(h.subagents, step)
		}
	}
	if h.end.MessageUUID = h.answering; h.end.ID != "" {
		h.entries = append(h.entries, h.end)
	}
	h.open, h.answering, h.steps, h.end = nil, "", nil, host.Entry{}
}
