package core

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// CrewUp starts those of a crew's members that are not running.
type CrewUp struct {
	// ID is the crew's name.
	ID string `json:"id"`
	// Host is for the members that name none.
	Host      string `json:"host,omitempty"`
	Model     string `json:"model,omitempty" doc:"for every member, in place of its own"`
	Directory string `json:"directory,omitempty" doc:"absolute; the bridge's first allowed directory if absent"`
	Bridge    string `json:"bridge,omitempty"`
}

// Crew is a crew's members, each with the session that does its job.
type Crew struct {
	ID      string     `json:"id"`
	Status  string     `json:"status" enum:"up"`
	Members []CrewSeat `json:"members"`
}

// CrewSeat is one member of a crew that is up.
type CrewSeat struct {
	Member  string `json:"member"`
	Primary bool   `json:"primary,omitempty"`
	// Status is started if this call started it, running if an earlier one did, and held if some other
	// session has its role, and so does its job.
	Status  string  `json:"status" enum:"started,running,held"`
	Session Session `json:"session"`
}

// Up starts a whole crew with its roles, or none of it. It takes no role from its holder.
func (s DefinitionService) Up(ctx context.Context, actor Actor, in CrewUp) (Crew, error) {
	return write(ctx, s.engine, actor, mayPlan, "start a crew", in, func(tx *tx) (Crew, error) {
		d, err := tx.findDefinition(DefinitionRef{ID: "crew:" + strings.TrimPrefix(in.ID, "crew:")}, strings.TrimSpace(in.Bridge))
		if err != nil {
			return Crew{}, err
		}
		crew, err := Crew{ID: d.Name, Status: "up"}, d.requireSound()
		for i := 0; err == nil && i < len(d.Members); i++ {
			var seat CrewSeat
			seat, err = tx.seatMember(d, d.Members[i], in)
			crew.Members = append(crew.Members, seat)
		}
		return crew, err
	})
}

func (tx *tx) seatMember(d *Definition, member CrewMember, in CrewUp) (CrewSeat, error) {
	seat := CrewSeat{Member: member.Name, Primary: member.Primary}
	active, err := tx.sessions(false, Window{})
	if err != nil {
		return seat, err
	}
	r := d.recipeOf(member)
	if running := startedFrom(active.Items, r.agent); running != nil {
		seat.Status, seat.Session = "running", *running
		if running.Mode == ModeManaged && running.NativeID == "" && running.Problem != "" {
			_, err = tx.order(OrderStart, running, nil) // What kept it from starting may have been put right.
		}
		return seat, err
	}
	single := member.Role == RoleController || member.Role == RoleDeputy
	if i := slices.IndexFunc(active.Items, func(s Session) bool { return s.Role == member.Role }); single && i >= 0 {
		seat.Status, seat.Session = "held", active.Items[i]
		return seat, nil
	}
	wanted := SessionNew{Host: cmp.Or(r.Host, in.Host), Model: in.Model, Directory: in.Directory}
	// The others know it by this name, which an archived session does not need.
	if _, err := tx.freeSessionName(member.Name, 0); err == nil {
		wanted.Name = member.Name
	}
	r.Name = d.Name + "-" + member.Name
	session, err := tx.addManaged(r, wanted)
	if err != nil {
		return seat, err
	}
	seat.Status, seat.Session = "started", *session
	_, err = tx.order(OrderStart, session, nil)
	return seat, err
}
