package store

import (
	"time"

	"wb/core"
)

type incidents struct{ *conn }

func incidentColumns(i *core.Incident) columns {
	return append(stampColumns(&i.Raised), columns{
		{"status", &i.Status}, {"name", &i.Name}, {"level", &i.Level}, {"count", &i.Count}, {"last_at", millis{&i.LastAt}},
		{"rises_at", millis{&i.RisesAt}}, {"recovery", asJSON{&i.Recovery}}, {"detail", &i.Detail},
	}...)
}

func readIncidentColumns(i *core.Incident) columns {
	return append(incidentColumns(i), column{"id", &i.ID})
}

func (s incidents) Get(id core.IncidentID) (*core.Incident, error) {
	return first(s.conn, "incidents", readIncidentColumns, "id = ?", id)
}

func (s incidents) Latest(name string) (*core.Incident, error) {
	return first(s.conn, "incidents", readIncidentColumns, "folded_name = ? ORDER BY id DESC", folded(name))
}

func (s incidents) List(all bool, window core.Window) (core.List[core.Incident], error) {
	l := listingByID("incidents", readIncidentColumns, true, func(i *core.Incident) int64 { return int64(i.ID) })
	l.where.when(!all, "status = 'open'")
	return l.page(s.conn, window)
}

func (s incidents) Insert(incident *core.Incident) error {
	id, err := s.insertRow("incidents", append(incidentColumns(incident), column{"folded_name", folded(incident.Name)}))
	incident.ID = core.IncidentID(id)
	return err
}

func (s incidents) Update(incident *core.Incident) error {
	return s.updateRow("incidents", incidentColumns(incident), column{"id", incident.ID})
}

func (s incidents) NextRise() (time.Time, error) {
	return earliest(s.conn, "SELECT min(rises_at) FROM incidents WHERE status = 'open' AND rises_at != 0")
}
