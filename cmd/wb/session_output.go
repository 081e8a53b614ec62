package main

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"wb/core"
)

func (p *printer) sessionRow(s core.Session) []cell {
	state := cell{string(s.Activity), p.theme.Activity(s.Activity).Style}
	if s.Status == core.SessionArchived {
		state = p.muted(string(s.Status))
	}
	remarks := []string{string(s.Problem), labelled("holds", join(s.Tasks))}
	if s.Mode == core.ModeManaged && s.NativeID == "" {
		remarks = append(remarks, "not yet created by its host")
	}
	remarks = append(remarks, onlyIf(s.Decision != 0, "for "+s.Decision.String()), onlyIf(s.Prompt != 0, "waits for approval "+s.Prompt.String()),
		counted(s.Queued, "queued"), counted(s.Notices, "in its inbox"), onlyIf(s.Paused, "paused"),
		labelled("held until", when(s.ResetsAt)), onlyIf(s.Operation != "", "busy with "+spaced(s.Operation)), s.Why)
	return []cell{p.id(s.ID), {text: s.Name}, {text: string(s.Role)}, p.muted(strings.TrimSpace(string(s.Mode) + " " + s.Host)), state, {text: join(remarks)}}
}

func (p *printer) session(s core.Session) { p.row(p.sessionRow(s)...) }

func (p *printer) sessionDetail(s core.Session) {
	p.session(s)
	p.field("problem", cmp.Or(s.ProblemDetail, string(s.Problem)))
	p.field("agent", s.Agent)
	p.field("directory", s.Directory)
	p.field("bridge", s.Bridge)
	p.field("machine", s.Machine)
	p.field("model", s.Model)
	p.field("effort", s.Effort)
	p.field("native id", s.NativeID)
	if s.InFlight != 0 {
		p.field("in flight", s.InFlight.String())
	}
	p.field("next wake-up, after a failed one", when(s.WakeAt))
	fact := func(name string, f core.Fact) {
		answer := "no"
		if f.Holds {
			answer = "yes"
		}
		p.field(name, join([]string{answer, when(f.At)}))
	}
	fact("registered", s.Facts.Registered)
	fact("bridge online", s.Facts.BridgeOnline)
	fact("model replied", s.Facts.ModelReplied)
	fact("verified", s.Facts.Verified)
	if s.Host != "" {
		p.usage(s.Usage)
		p.abilities("", s.Abilities)
	}
}

// usage says unknown for what the host did not report.
func (p *printer) usage(u core.TurnUsage) {
	number := func(n *int64) string {
		if n == nil {
			return "unknown"
		}
		return fmt.Sprint(*n)
	}
	cost := "unknown"
	if u.Cost != nil {
		cost = fmt.Sprintf("$%.4f", *u.Cost)
	}
	p.field("usage", fmt.Sprintf("tokens in %s, out %s; context %s of %s; cost %s",
		number(u.InputTokens), number(u.OutputTokens), number(u.ContextUsed), number(u.ContextSize), cost))
}

// abilities names each reason once, with all that it rules out.
func (p *printer) abilities(label string, abilities []core.Ability) {
	var supported, reasons []string
	lacking := map[string][]string{}
	for _, ability := range abilities {
		if ability.Supported {
			supported = append(supported, string(ability.Name))
			continue
		}
		if lacking[ability.Why] == nil {
			reasons = append(reasons, ability.Why)
		}
		lacking[ability.Why] = append(lacking[ability.Why], string(ability.Name))
	}
	p.field(label+"can", join(supported))
	for _, reason := range reasons {
		p.field(label+"unsupported", remarked(join(lacking[reason]), reason))
	}
}

func describeStep(step core.Step) string {
	took := "no end seen"
	if !step.EndedAt.IsZero() {
		took = step.EndedAt.Sub(step.StartedAt).Round(100 * time.Millisecond).String()
	}
	return remarked(clip(step.Title, 120), join([]string{onlyIf(step.Subagent, "subagent"), onlyIf(step.Failed, "failed"), took}))
}

func (p *printer) inspection(in core.Inspection) {
	inspected(p, "to-do list", in.Todos, func(todo core.Todo) string { return spaced(todo.Status) + ": " + todo.Text })
	inspected(p, "subagents", in.Subagents, describeStep)
	inspected(p, "host's queue", in.Queue, func(text string) string { return text })
	p.usage(in.Usage)
}

func inspected[T any](p *printer, name string, items []T, describe func(T) string) {
	switch {
	case items == nil:
		p.field(name, "unknown; the host does not tell")
	case len(items) == 0:
		p.field(name, "none")
	default:
		p.aside("%s:", name)
	}
	for _, item := range items {
		p.indented(clip(describe(item), 200))
	}
}
