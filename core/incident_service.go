package core

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

// IncidentService holds the use cases of incidents.
type IncidentService struct{ engine *engine }

// List gives a page of incidents.
func (s IncidentService) List(ctx context.Context, actor Actor, in IncidentList) (List[Incident], error) {
	return read(ctx, s.engine, actor, mayRead, "list incidents", func(tx *tx) (List[Incident], error) {
		window, err := in.window()
		if err != nil {
			return List[Incident]{}, err
		}
		list, err := tx.Incidents.List(in.All, window)
		return sequenced(tx, list, err)
	})
}

// Raise opens an incident, or counts one more of the open one of that name. Only the person and
// the controller can start one above the deputy.
func (s IncidentService) Raise(ctx context.Context, actor Actor, in IncidentRaise) (Incident, error) {
	return write(ctx, s.engine, actor, mayWork, "raise an incident", in, func(tx *tx) (Incident, error) {
		name, err := incidentName(in.Name)
		if err != nil {
			return Incident{}, err
		}
		detail, err := cleanText("the detail", in.Detail)
		if err != nil {
			return Incident{}, err
		}
		level, err := parseChoice("level", cmp.Or(in.Level, string(LevelLog)), incidentLevels()...)
		if err != nil {
			return Incident{}, err
		}
		if actor.SessionID != 0 && level.rung() > actor.Role.level().above().rung() {
			return Incident{}, Errorf(Forbidden, "%s may start an incident no higher than the %s; it rises by itself if it lasts", actor.Name, actor.Role.level().above())
		}
		return valueOf(tx.raiseIncident(name, detail, level))
	})
}

// Recover ends an incident, and tells those who heard of it. Recovering it again changes nothing.
func (s IncidentService) Recover(ctx context.Context, actor Actor, in IncidentRecover) (Incident, error) {
	return write(ctx, s.engine, actor, mayWork, "recover an incident", in, func(tx *tx) (Incident, error) {
		detail, err := cleanText("the detail", in.Detail)
		if err != nil {
			return Incident{}, err
		}
		incident, err := tx.Incidents.Latest(strings.TrimSpace(in.Name))
		if id, notID := parseIncidentID(in.Name); err == nil && notID == nil {
			incident, err = tx.Incidents.Get(id)
		}
		if err != nil {
			return Incident{}, err
		}
		if incident == nil {
			return Incident{}, Errorf(NotFound, "no incident %q was ever raised; see `wb incident list`", clip(in.Name, 80))
		}
		err = tx.recoverIncident(incident, detail)
		return *incident, err
	})
}

func incidentName(text string) (string, error) {
	name, err := cleanLine("the name", text)
	if _, notID := parseIncidentID(name); err == nil && (name == "" || notID == nil) {
		err = Errorf(Invalid, "an incident needs a name that does not read as an id, such as nfs-slow")
	}
	return name, err
}

func incidentLevels() []Level { return []Level{LevelLog, LevelDeputy, LevelController, LevelPerson} }

func (l Level) rung() int { return slices.Index(incidentLevels(), l) }

func (p Patience) withDefaults() Patience {
	return Patience{
		Deputy: cmp.Or(p.Deputy, 2*time.Minute), Controller: cmp.Or(p.Controller, 15*time.Minute),
		Person: cmp.Or(p.Person, time.Hour), OutOfContact: cmp.Or(p.OutOfContact, 15*time.Minute),
	}
}

func (tx *tx) raiseIncident(name, detail string, level Level) (*Incident, error) {
	incident, err := tx.Incidents.Latest(name)
	if err != nil {
		return nil, err
	}
	if incident != nil && incident.Status == IncidentOpen {
		incident.Count, incident.LastAt, incident.Detail = incident.Count+1, tx.now, cmp.Or(detail, incident.Detail)
		if level.rung() <= incident.Level.rung() {
			return incident, tx.Incidents.Update(incident)
		}
		tx.emitIncident(incident, "escalated", string(level))
		return incident, tx.takeIncidentTo(incident, level)
	}
	incident = &Incident{Status: IncidentOpen, Name: name, Level: LevelLog, Count: 1, Detail: detail, Raised: tx.stamp(), LastAt: tx.now}
	if err := tx.Incidents.Insert(incident); err != nil {
		return nil, err
	}
	tx.emitIncident(incident, "raised", detail)
	return incident, tx.takeIncidentTo(incident, level)
}

func (tx *tx) takeIncidentTo(incident *Incident, level Level) error {
	incident.Level, incident.RisesAt = level, time.Time{}
	if patience := tx.engine.Patience; level != LevelPerson {
		age := []time.Duration{patience.Deputy, patience.Controller, patience.Person}[level.rung()]
		incident.RisesAt = tx.dueIn(incident.Raised.At.Add(age).Sub(tx.now))
	}
	tx.notify(Notice{
		Kind: NoticeIncident, From: SystemName, Level: level, Subject: incident.ID.String(), Title: incident.Name,
		Text: strings.TrimSpace(fmt.Sprintf("%s (open since %s, count %d)", incident.Detail, incident.Raised.At.Format(time.RFC3339), incident.Count)),
	})
	return tx.Incidents.Update(incident)
}

func (tx *tx) raiseIncidentLevels() error {
	open, err := tx.Incidents.List(false, Window{})
	for i := 0; err == nil && i < len(open.Items); i++ {
		if incident := &open.Items[i]; tx.isDue(&incident.RisesAt) {
			tx.emitIncident(incident, "escalated", string(incident.Level.above()))
			err = tx.takeIncidentTo(incident, incident.Level.above())
		}
	}
	return err
}

// recoverNamed ends one of wb's own incidents, if it is open.
func (tx *tx) recoverNamed(name string) error {
	incident, err := tx.Incidents.Latest(name)
	if err != nil || incident == nil {
		return err
	}
	return tx.recoverIncident(incident, "")
}

func (tx *tx) recoverIncident(incident *Incident, detail string) error {
	if incident.Status != IncidentOpen {
		return nil
	}
	incident.Status, incident.RisesAt, incident.Recovery = IncidentRecovered, time.Time{}, new(tx.stamp())
	tx.emitIncident(incident, "recovered", detail)
	if err := tx.Incidents.Update(incident); err != nil {
		return err
	}
	return tx.eachNotice(NoticeFilter{Subjects: []string{incident.ID.String()}}, func(n *Notice) (err error) {
		if n.Status == NoticeClosed {
			return nil
		}
		if n, err = tx.holderOf(n); err != nil {
			return err
		}
		if heard := n.Status == NoticeSent || n.Status == NoticeHandled || n.Shown || n.PossiblySeen || n.ToID == thePerson; heard {
			recovery := Notice{Kind: NoticeRecovery, Subject: incident.ID.String(), Title: incident.Name, Text: detail, About: n.ToID}
			if recovery.Once = "recovery of " + recovery.Subject + " to " + n.ToID.String(); n.ToID == thePerson {
				recovery.Level = LevelPerson
			}
			tx.notify(recovery)
		}
		return nil
	})
}

// knowsOfIncident reports whether n tells of an incident of which a target has, or has had, another notice.
func (tx *tx) knowsOfIncident(target SessionID, n *Notice) (known bool, err error) {
	if n.Kind != NoticeIncident {
		return false, nil
	}
	t, err := tx.team()
	if err != nil {
		return false, err
	}
	err = tx.eachNotice(NoticeFilter{Subjects: []string{n.Subject}, Kind: NoticeIncident}, func(other *Notice) error {
		holder, err := tx.holderOf(other)
		known = known || (err == nil && other.Status != NoticeClosed && holder.ToID == target && other.ID != n.ID && !t.movesOn(other, holder))
		return err
	})
	return known, err
}

func (tx *tx) emitIncident(incident *Incident, kind, text string) {
	tx.emit(Event{Kind: "incident." + kind, Subject: incident.ID.String(), Summary: strings.TrimSuffix(incident.Name+": "+text, ": ")})
}
