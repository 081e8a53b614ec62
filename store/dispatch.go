package store

import "wb/core"

type dispatches struct{ *conn }

// dispatchColumns starts with the body, so that reading it does not undo the rest.
func dispatchColumns(d *core.Dispatch) columns {
	return columns{
		{"body", asJSON{d}}, {"status", &d.Status}, {"sender", &d.FromID}, {"target", &d.ToID}, {"agent", &d.Agent},
		{"turn", &d.Turn}, {"message", &d.Message}, {"first_message", &d.FirstMessage}, {"spec", &d.Spec},
	}
}

func readDispatchColumns(d *core.Dispatch) columns {
	return append(dispatchColumns(d), column{"id", &d.ID})
}

func (s dispatches) Get(id core.DispatchID) (*core.Dispatch, error) {
	return first(s.conn, "dispatches", readDispatchColumns, "id = ?", id)
}

func (s dispatches) List(filter core.DispatchFilter, window core.Window) (core.List[core.Dispatch], error) {
	l := listingByID("dispatches", readDispatchColumns, true, func(d *core.Dispatch) int64 { return int64(d.ID) })
	l.where.when(filter.Party != 0, "? IN (sender, target)", filter.Party)
	l.where.when(filter.From != nil, "sender = ?", filter.From)
	l.where.when(filter.Message != 0, "message = ?", filter.Message)
	l.where.when(filter.Agent != "", "agent = ?", filter.Agent)
	l.where.when(filter.Spec != "", "spec = ?", filter.Spec)
	among(&l.where, "status", filter.Statuses)
	return l.page(s.conn, window)
}

func (s dispatches) Insert(d *core.Dispatch) error {
	id, err := s.insertRow("dispatches", dispatchColumns(d))
	d.ID = core.DispatchID(id)
	return err
}

func (s dispatches) Update(d *core.Dispatch) error {
	return s.updateRow("dispatches", dispatchColumns(d), column{"id", d.ID})
}
