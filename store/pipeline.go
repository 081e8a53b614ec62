package store

import (
	"time"

	"wb/core"
)

type pipelines struct{ *conn }

func pipelineColumns(p *core.Pipeline) columns {
	return append(stampColumns(&p.Started), columns{
		{"uuid", &p.UUID}, {"status", &p.Status}, {"order_id", &p.Order}, {"title", &p.Title}, {"mode", &p.Mode},
		{"directory", &p.Directory}, {"scratch", &p.Scratch}, {"why", &p.Why}, {"rerun_of", &p.RerunOf}, {"ended_at", millis{&p.EndedAt}},
		{"callback", asJSON{&p.Callback}}, {"talk", asJSON{&p.Talk}}, {"context", asJSON{&p.Context}},
	}...)
}

func readPipelineColumns(p *core.Pipeline) columns {
	return append(pipelineColumns(p), column{"id", &p.ID})
}

func stepOutlineColumns(s *core.PipelineStep) columns {
	return columns{
		{"number", &s.Number}, {"status", &s.Status}, {"agent", &s.Agent}, {"session", &s.SessionID}, {"message", &s.Message},
		{"injected", &s.Injected}, {"reused", &s.Reused}, {"output_as", &s.OutputAs}, {"timeout_seconds", &s.TimeoutSeconds},
		{"due_at", millis{&s.DueAt}}, {"heard", &s.Heard}, {"started_at", millis{&s.StartedAt}}, {"ended_at", millis{&s.EndedAt}}, {"why", &s.Why},
	}
}

func stepColumns(s *core.PipelineStep) columns {
	return append(stepOutlineColumns(s), column{"addendum", &s.Addendum}, column{"prompt", &s.Prompt})
}

func (s pipelines) find(clause string, args ...any) (*core.Pipeline, error) {
	p, err := first(s.conn, "pipelines", readPipelineColumns, clause, args...)
	if p != nil {
		p.Steps, err = every(s.conn, "pipeline_steps", stepColumns, "pipeline = ? ORDER BY number", p.ID)
	}
	return p, err
}

func (s pipelines) Get(id core.PipelineID) (*core.Pipeline, error) { return s.find("id = ?", id) }

func (s pipelines) IDByUUID(uuid string) (core.PipelineID, error) {
	return scalar[core.PipelineID](s.conn, "SELECT id FROM pipelines WHERE uuid = ?", uuid)
}

func (s pipelines) IDByOrder(order string) (core.PipelineID, error) {
	return scalar[core.PipelineID](s.conn, "SELECT id FROM pipelines WHERE status = 'pending' AND order_id = ?", order)
}

func (s pipelines) IDByMessage(message core.MessageID) (core.PipelineID, error) {
	return scalar[core.PipelineID](s.conn, "SELECT pipeline FROM pipeline_steps WHERE message = ? AND NOT reused", message)
}

func (s pipelines) List(statuses []core.PipelineStatus, window core.Window) (core.List[core.Pipeline], error) {
	l := listingByID("pipelines", readPipelineColumns, true, func(p *core.Pipeline) int64 { return int64(p.ID) })
	among(&l.where, "status", statuses)
	list, err := l.page(s.conn, window)
	for i := 0; err == nil && i < len(list.Items); i++ {
		list.Items[i].Steps, err = every(s.conn, "pipeline_steps", stepOutlineColumns, "pipeline = ? ORDER BY number", list.Items[i].ID)
	}
	return list, err
}

func (s pipelines) Insert(p *core.Pipeline) error {
	id, err := s.insertRow("pipelines", pipelineColumns(p))
	p.ID = core.PipelineID(id)
	return err
}

func (s pipelines) Update(p *core.Pipeline) error {
	return s.updateRow("pipelines", pipelineColumns(p), column{"id", p.ID})
}

func (s pipelines) PutStep(id core.PipelineID, step *core.PipelineStep) error {
	return s.replaceRow("pipeline_steps", append(stepColumns(step), column{"pipeline", id}))
}

func (s pipelines) NextDue() (time.Time, error) {
	return earliest(s.conn, "SELECT min(due_at) FROM pipeline_steps WHERE due_at != 0")
}

func (s pipelines) DueBy(at time.Time) ([]core.PipelineID, error) {
	return all(s.conn, itself[core.PipelineID], "SELECT DISTINCT pipeline FROM pipeline_steps WHERE due_at != 0 AND due_at <= ?", millis{&at})
}
