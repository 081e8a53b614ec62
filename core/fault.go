package core

import (
	"context"
	"fmt"
	"slices"
	"time"
)

const (
	// A message that its host has not taken in this time is a queue timeout.
	queueTimeout = 10 * time.Minute
	// The disk counts as full below this, while there is still room to record that.
	diskReserve = 64 << 20

	diskIncident = "disk-full"
)

func bridgeIncident(bridge string) string { return "bridge-offline:" + bridge }
func loginIncident(s *Session) string     { return "login-missing:" + s.Host + "@" + s.Bridge }
func wakeIncident(id SessionID) string    { return "wake-ups-failing:" + id.String() }
func queueIncident(s *Session) string     { return "queue-timeout:" + s.ID.String() }

// raiseBridgeAlarms raises an incident for each bridge that has sessions and has stayed offline.
func (tx *tx) raiseBridgeAlarms() error {
	bridges, err := tx.Bridges.List()
	if err != nil {
		return err
	}
	sessions, err := tx.sessions(false, Window{})
	for i := 0; err == nil && i < len(bridges); i++ {
		bridge := &bridges[i]
		if !tx.isDue(&bridge.AlarmAt) {
			continue
		}
		if err = tx.Bridges.Put(*bridge); err == nil && slices.ContainsFunc(sessions.Items, func(s Session) bool { return s.Bridge == bridge.ID }) {
			_, err = tx.raiseIncident(bridgeIncident(bridge.ID), "the bridge on "+bridge.Machine+" is offline, so its sessions get no messages", LevelDeputy)
		}
	}
	return err
}

// setProblem records a session's problem, or with none its absence, and the incidents that go with that.
func (tx *tx) setProblem(session *Session, problem Problem, detail string) (err error) {
	if problem != "" && (problem != session.Problem || detail != session.ProblemDetail) {
		tx.emitSession(session, "problem", string(problem)+": "+detail)
	}
	was := session.Problem
	session.Problem, session.ProblemDetail = problem, detail
	if was == ProblemQueueTimeout && problem != was {
		if err := tx.recoverNamed(queueIncident(session)); err != nil {
			return err
		}
	}
	switch problem {
	case ProblemAuthMissing:
		// No agent can log in, so this starts with the person.
		_, err = tx.raiseIncident(loginIncident(session), detail, LevelPerson)
	case ProblemQueueTimeout:
		_, err = tx.raiseIncident(queueIncident(session), session.Name+": "+detail, LevelLog)
	case "":
		err = tx.recoverNamed(loginIncident(session))
	default:
	}
	return err
}

func (tx *tx) timeOutMessages() error {
	late, err := tx.Messages.List(MessageFilter{TimeoutBy: tx.now}, Window{})
	if err != nil {
		return err
	}
	for _, message := range late.Items {
		session, err := tx.session(message.SessionID)
		if err != nil {
			return err
		}
		// A bridge that is away is a fault of its own.
		if message.TimeoutAt = tx.dueIn(queueTimeout); session.Facts.BridgeOnline.Holds {
			message.TimeoutAt = time.Time{}
			if err := tx.setProblem(session, ProblemQueueTimeout, session.Host+" has not taken "+message.ID.String()+" in 10 minutes"); err != nil {
				return err
			}
		}
		if err := tx.Sessions.Update(session); err != nil {
			return err
		}
		if err := tx.Messages.Update(&message); err != nil {
			return err
		}
	}
	return nil
}

// watchDisk raises or recovers the incident of a full disk. If the disk filled too fast for that
// to be written, it is recorded once there is room again.
func (e *engine) watchDisk(ctx context.Context) error {
	free, err := e.Storage.FreeBytes()
	if err != nil {
		return err
	}
	var open bool
	err = e.Storage.Read(ctx, func(tables Tables) error {
		incident, err := tables.Incidents.Latest(diskIncident)
		open = incident != nil && incident.Status == IncidentOpen
		return err
	})
	full := free < diskReserve || e.diskUnrecorded.Load()
	if err != nil || full == open {
		return err
	}
	err = e.commit(ctx, system(), func(tx *tx) error {
		if !full {
			return tx.recoverNamed(diskIncident)
		}
		_, err := tx.raiseIncident(diskIncident, fmt.Sprintf("the database's disk has run low, and has %d MiB free; writes are refused when it is full", free>>20), LevelPerson)
		return err
	})
	e.diskUnrecorded.Store(full && err != nil)
	return err
}
