package store

import "wb/core"

type specs struct{ *conn }

func specColumns(s *core.Spec) columns {
	return append(stampColumns(&s.Author), columns{
		{"status", &s.Status}, {"kind", &s.Kind}, {"name", &s.Name}, {"version", &s.Version}, {"title", &s.Title}, {"digest", &s.Digest},
		{"edited", asJSON{&s.Edited}}, {"for_spec", &s.For}, {"signoff", &s.Signoff}, {"approval", asJSON{&s.Approval}},
		{"superseded_by", &s.SupersededBy}, {"document", asJSON{&s.Document}},
	}...)
}

func readSpecColumns(s *core.Spec) columns {
	const signoff = "coalesce((SELECT d.status FROM decisions d WHERE d.id = specs.signoff), '')"
	const tasks = "(SELECT json_group_array('T-' || task ORDER BY task) FROM spec_tasks WHERE spec = specs.id)"
	return append(specColumns(s), column{"id", &s.ID}, column{signoff, &s.SignoffStatus}, column{tasks, asJSON{&s.Tasks}})
}

func (s specs) Get(id core.SpecID) (*core.Spec, error) {
	return first(s.conn, "specs", readSpecColumns, "id = ?", id)
}

func (s specs) List(filter core.SpecFilter, window core.Window) (core.List[core.Spec], error) {
	l := listingByID("specs", readSpecColumns, true, func(s *core.Spec) int64 { return int64(s.ID) })
	among(&l.where, "status", filter.Statuses)
	l.where.when(filter.Kind != "", "kind = ?", filter.Kind)
	l.where.when(filter.Name != "", "folded_name = ?", folded(filter.Name))
	l.where.when(filter.Document != "", "document ->> 'id' = ?", filter.Document)
	l.where.when(filter.Author != 0, "author_id = ?", filter.Author)
	l.where.when(filter.Task != 0, "id IN (SELECT spec FROM spec_tasks WHERE task = ?)", filter.Task)
	return l.page(s.conn, window)
}

func (s specs) Insert(spec *core.Spec) error {
	id, err := s.insertRow("specs", append(specColumns(spec), column{"folded_name", folded(spec.Name)}))
	spec.ID = core.SpecID(id)
	return err
}

func (s specs) Update(spec *core.Spec) error {
	return s.updateRow("specs", specColumns(spec), column{"id", spec.ID})
}

func (s specs) Text(id core.SpecID) (text string, plan core.Plan, err error) {
	_, err = all(s.conn, func(*struct{}) []any { return []any{&text, asJSON{&plan}} }, "SELECT text, plan FROM spec_texts WHERE spec = ?", id)
	return text, plan, err
}

func (s specs) SetText(id core.SpecID, text string, plan core.Plan) error {
	return s.replaceRow("spec_texts", columns{{"spec", id}, {"text", text}, {"plan", asJSON{&plan}}})
}

func (s specs) LinkTasks(id core.SpecID, tasks []core.TaskID) error {
	return s.exec("INSERT INTO spec_tasks SELECT ?, value FROM json_each(?)", id, idList(tasks))
}

func (s specs) TaskStatuses(id core.SpecID) ([]core.TaskStatus, error) {
	return all(s.conn, itself[core.TaskStatus], "SELECT DISTINCT status FROM spec_tasks JOIN tasks ON tasks.id = task WHERE spec = ?", id)
}

func specCommentColumns(c *core.SpecComment) columns {
	return append(stampColumns(&c.Stamp), columns{{"number", &c.Number}, {"reply_to", &c.ReplyTo}, {"origin", &c.Origin}, {"text", &c.Text}}...)
}

func (s specs) AddComment(id core.SpecID, comment *core.SpecComment) (err error) {
	if comment.Number, err = scalar[int](s.conn, "SELECT count(*) + 1 FROM spec_comments WHERE spec = ?", id); err != nil {
		return err
	}
	_, err = s.insertRow("spec_comments", append(specCommentColumns(comment), column{"spec", id}))
	return err
}

func (s specs) Comments(id core.SpecID) ([]core.SpecComment, error) {
	return every(s.conn, "spec_comments", specCommentColumns, "spec = ? ORDER BY number", id)
}
