package store

import (
	"time"

	"wb/core"
)

type decisions struct{ *conn }

func decisionColumns(d *core.Decision) columns {
	return columns{
		{"status", &d.Status}, {"kind", &d.Kind}, {"revision", &d.Revision}, {"with_person", &d.WithPerson},
		{"asker", &d.Asked.By}, {"asker_id", &d.Asked.ByID}, {"asked_at", millis{&d.Asked.At}}, {"expires_at", millis{&d.ExpiresAt}},
		{"updated_at", millis{&d.UpdatedAt}}, {"prompt", asJSON{&d.Prompt}}, {"consult", asJSON{&d.Consult}},
		{"acceptance", asJSON{&d.Acceptance}}, {"implementation", asJSON{&d.Implementation}}, {"why", &d.Why},
		{"origin", asJSON{&d.Origin}}, {"signoff", asJSON{&d.Signoff}}, {"answer", asJSON{&d.Answer}}, {"card", asJSON{&d.Card}},
	}
}

func readDecisionColumns(d *core.Decision) columns {
	const waiting = "(SELECT json_group_array('T-' || task ORDER BY task) FROM decision_tasks WHERE decision = decisions.id)"
	return append(decisionColumns(d), column{"id", &d.ID}, column{waiting, asJSON{&d.Tasks}})
}

func (s decisions) Get(id core.DecisionID) (*core.Decision, error) {
	return first(s.conn, "decisions", readDecisionColumns, "id = ?", id)
}

func (s decisions) ByPrompt(id string) (*core.Decision, error) {
	return first(s.conn, "decisions", readDecisionColumns, "prompt_id = ? AND prompt_id != ''", id)
}

func (s decisions) List(filter core.DecisionFilter, window core.Window) (core.List[core.Decision], error) {
	l := listingByID("decisions", readDecisionColumns, true, func(d *core.Decision) int64 { return int64(d.ID) })
	among(&l.where, "status", filter.Statuses)
	l.where.when(filter.Kind != "", "kind = ?", filter.Kind)
	l.where.when(filter.Asker != 0, "asker_id = ?", filter.Asker)
	l.where.when(filter.WithPerson, "with_person")
	l.where.when(!filter.ExpiredBy.IsZero(), "expires_at BETWEEN 1 AND ?", millis{&filter.ExpiredBy})
	return l.page(s.conn, window)
}

func (s decisions) Insert(d *core.Decision) error {
	var prompt string
	if d.Prompt != nil {
		prompt = d.Prompt.ID
	}
	id, err := s.insertRow("decisions", append(decisionColumns(d), column{"prompt_id", prompt}))
	if err != nil {
		return err
	}
	d.ID = core.DecisionID(id)
	return s.exec("INSERT INTO decision_tasks SELECT value, ? FROM json_each(?)", id, idList(d.Tasks))
}

func (s decisions) Update(d *core.Decision) error {
	return s.updateRow("decisions", decisionColumns(d), column{"id", d.ID})
}

func (s decisions) Unlink(id core.DecisionID, task core.TaskID) error {
	return s.exec("DELETE FROM decision_tasks WHERE task = ? AND decision = ?", task, id)
}

func revisionColumns(r *core.Revision) columns {
	return append(stampColumns(&r.Stamp), columns{{"number", &r.Number}, {"editorial", &r.Editorial}, {"why", &r.Why}, {"card", asJSON{&r.Card}}}...)
}

func (s decisions) AddRevision(id core.DecisionID, revision core.Revision) error {
	_, err := s.insertRow("decision_revisions", append(revisionColumns(&revision), column{"decision", id}))
	return err
}

func (s decisions) Revisions(id core.DecisionID) ([]core.Revision, error) {
	return every(s.conn, "decision_revisions", revisionColumns, "decision = ? ORDER BY number", id)
}

func decisionRecordColumns(r *core.DecisionRecord) columns {
	return append(stampColumns(&r.Stamp), columns{{"kind", &r.Kind}, {"revision", &r.Revision}, {"text", &r.Text}}...)
}

func (s decisions) AddRecord(id core.DecisionID, record core.DecisionRecord) error {
	_, err := s.insertRow("decision_records", append(decisionRecordColumns(&record), column{"decision", id}))
	return err
}

func (s decisions) History(id core.DecisionID) ([]core.DecisionRecord, error) {
	return every(s.conn, "decision_records", decisionRecordColumns, "decision = ? ORDER BY id", id)
}

func (s decisions) NextExpiry() (time.Time, error) {
	return earliest(s.conn, "SELECT min(expires_at) FROM decisions WHERE status = 'open' AND expires_at != 0")
}
