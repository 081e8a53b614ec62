package decisions

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/card"
	"wb/tui/internal/ui"
)

// cardPage puts first what has happened since the card was asked.
func (d *detail) cardPage(p *ui.Page) {
	e := d.env
	if d.Why != "" {
		p.Hang(e.Warning().String()+" ", e.Join(e.Warn.Render(d.whyLabel()), term.Text(d.Why)))
	}
	card.Relay(p, d.Relay)
	if d.Answer != nil {
		p.Passage(e.T("decisions.answer"), e.Join(e.Stamp(d.Answer.Stamp), e.T("decisions.revision", d.Answer.Revision)), d.Answer.Says)
	}
	card.Body(p, d.Decision)
	if len(d.Waiting) > 0 {
		p.Heading(e.T("decisions.tasks"), strconv.Itoa(len(d.Waiting)))
	}
	for _, task := range d.Waiting {
		mark, status := e.Task(task.Status, task.Ready), ui.Name(e, "task", task.Status)
		if task.Ready {
			status = e.T("task.ready")
		} else if slices.Contains(task.WaitsForDecisions, d.id) && task.Status == core.TaskTodo {
			status = e.T("graph.waits", d.id.String())
		}
		p.Add(e.Spread(mark.String()+" "+e.Accent.Render(task.ID.String())+"  "+term.Line(task.Title), mark.Render(status), p.Width))
	}
	if d.Consult == nil {
		return
	}
	record := func(label, state string) { p.Hang(e.Muted.Render(term.Pad(label, 17)), state) }
	stamped := func(stamp *core.Stamp) string {
		if stamp == nil {
			return e.Muted.Render(e.Fact(false).Glyph + " " + e.T("decisions.not_recorded"))
		}
		return e.Fact(true).String() + " " + e.Stamp(*stamp)
	}
	p.Heading(e.T("decisions.records"), "")
	record(e.T("decisions.accepted"), stamped(d.Acceptance))
	record(e.T("decisions.implemented"), stamped(d.Implementation))
	consult := d.consultState()
	if d.Consult.Status == core.ConsultNone || d.Consult.Status == core.ConsultOpen {
		consult = e.Fact(false).String() + " " + consult
	}
	record(e.T("decisions.consult_session"), consult)
}

// whyLabel names the record that gave the card its Why.
func (d *detail) whyLabel() string {
	for _, record := range slices.Backward(d.History) {
		if record.Text == d.Why {
			return ui.Name(d.env, "decision", record.Kind)
		}
	}
	return ""
}

func (d *detail) historyPage(p *ui.Page) {
	e := d.env
	for _, revision := range slices.Backward(d.Revisions) {
		nature := ""
		if revision.Editorial {
			nature = e.T("decisions.editorial")
		}
		p.Heading(e.T("decisions.revision_title", revision.Number), e.Join(e.Stamp(revision.Stamp), nature))
		if revision.Why != "" {
			p.Wrap(term.Text(revision.Why))
		}
		for _, change := range revision.Changes {
			field := ui.Name(e, "card", change.Field)
			if change.Number > 0 {
				field = fmt.Sprint(field, " ", change.Number)
			}
			p.Add(e.Muted.Render(field))
			difference(p, change.From, change.To)
		}
		for _, record := range slices.Backward(d.History) {
			if record.Revision != revision.Number || record.Kind == "revised" {
				continue
			}
			p.Add(e.Truncate(e.EventMark("decision."+record.Kind).Label(ui.Name(e, "decision", record.Kind))+"  "+e.Muted.Render(e.Stamp(record.Stamp)), p.Width))
			if record.Text != "" {
				p.Hang("  ", term.Text(record.Text))
			}
		}
	}
}

// difference shows the lines between those that both texts start and end with.
func difference(p *ui.Page, from, to string) {
	old, now := slices.Collect(strings.SplitSeq(from, "\n")), slices.Collect(strings.SplitSeq(to, "\n"))
	for len(old) > 0 && len(now) > 0 && old[0] == now[0] {
		old, now = old[1:], now[1:]
	}
	for len(old) > 0 && len(now) > 0 && old[len(old)-1] == now[len(now)-1] {
		old, now = old[:len(old)-1], now[:len(now)-1]
	}
	side := func(sign string, style term.Style, lines []string) {
		for _, line := range lines {
			if line != "" {
				p.Hang(style.Render(sign), style.Render(term.Text(line)))
			}
		}
	}
	side("- ", p.Env.Bad, old)
	side("+ ", p.Env.Good, now)
}
