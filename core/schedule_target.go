package core

import (
	"cmp"
	"fmt"
	"strings"
)

// aimSchedule chooses the session that runs a schedule. An executor may choose only itself, since a
// schedule is a way round the limit on rounds between sessions.
func (tx *tx) aimSchedule(s *Schedule, in ScheduleTarget) (err error) {
	name, agent, directory := strings.TrimSpace(in.Session), strings.TrimSpace(in.Agent), strings.TrimSpace(in.Directory)
	if name == "" {
		agent = cmp.Or(agent, s.Agent)
	}
	switch {
	case name != "" && agent != "":
		return Errorf(Invalid, "name a session or an agent, not both")
	case agent == "" && directory != "":
		return Errorf(Invalid, "a session has its own directory; name an agent to start one in %s", clip(directory, 80))
	case agent != "":
		if err := tx.actor.require(mayPlan, "start an agent for a schedule"); err != nil {
			return err
		}
		directory = cmp.Or(directory, s.Directory, tx.actor.Directory)
		if strings.EqualFold(agent, s.Agent) && directory == s.Directory && tx.requireScheduleTarget(s) == nil {
			return nil
		}
		s.Agent, s.Directory, s.Why = agent, directory, ""
		_, err = tx.startScheduleSession(s)
		return err
	case name == "" && tx.actor.SessionID != 0:
		name = tx.actor.SessionID.String()
	}
	session, err := tx.addressee(name)
	if err != nil {
		return err
	}
	if session.ID != tx.actor.SessionID {
		err = tx.actor.require(mayPlan, "schedule work for another session")
	}
	if session.Role == RoleConsult {
		err = Errorf(Conflict, "%s is the consult on %s, and takes no schedule", session.Name, session.Decision)
	}
	if session.ID != s.SessionID {
		s.Agent = ""
	}
	s.SessionID, s.Directory, s.Why = session.ID, session.Directory, ""
	return err
}

// startScheduleSession gives a schedule a session of its own.
func (tx *tx) startScheduleSession(s *Schedule) (*Session, error) {
	name := fmt.Sprint("schedule-", int64(s.ID))
	for n := 2; ; n++ {
		if _, err := tx.freeSessionName(name, 0); CodeOf(err) != Conflict {
			break
		}
		name = fmt.Sprint("schedule-", int64(s.ID), ".", n)
	}
	r, err := tx.findAgent(s.Agent, "")
	if err != nil {
		return nil, err
	}
	session, err := tx.addGuest(r, name, s.Directory)
	if err != nil {
		return nil, err
	}
	s.SessionID, s.Directory = session.ID, session.Directory
	return session, nil
}

// requireScheduleTarget refuses a schedule whose session is gone, or has left its directory.
func (tx *tx) requireScheduleTarget(s *Schedule) error {
	session, err := tx.session(s.SessionID)
	switch {
	case err != nil:
		return err
	case session.Status != SessionActive && s.Agent == "":
		return Errorf(Conflict, "%s was archived; name another with `wb schedule edit %s --session NAME`", session.Name, s.ID)
	case session.Status == SessionActive && s.Directory != "" && session.Directory != s.Directory:
		return Errorf(Conflict, "%[1]s has left %[2]s; to run in %[3]s, `wb schedule edit %[4]s --session %[1]s`", session.Name, s.Directory, session.Directory, s.ID)
	}
	return nil
}

// pauseStrandedSchedule pauses a schedule that has nowhere to run, and says why.
func (tx *tx) pauseStrandedSchedule(s *Schedule) error {
	refusal := tx.requireScheduleTarget(s)
	if CodeOf(refusal) != Conflict {
		return refusal
	}
	if s.Why = refusal.Error(); s.Status != ScheduleActive {
		return tx.Schedules.Update(s)
	}
	if err := tx.haltSchedule(s, SchedulePaused); err != nil {
		return err
	}
	return cmp.Or(tx.recordSchedule(s, "paused", s.Why), tx.tellOfSchedule(s, "paused: "+s.Why+", then resume it", false))
}

// settleScheduleDirectory takes the directory as the bridge found it, with its default and its links resolved.
func (tx *tx) settleScheduleDirectory(s *Schedule) error {
	session, err := tx.session(s.SessionID)
	if err != nil || s.Why != "" {
		return err
	}
	s.Directory = session.Directory
	return tx.Schedules.Update(s)
}
