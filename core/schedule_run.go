package core

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

const scheduleRunsKept = 1000

func (s Schedule) newRun(due time.Time) *ScheduleRun {
	return &ScheduleRun{Schedule: s.ID, Status: ScheduleRunPending, DueAt: due, LastDueAt: due, Count: 1}
}

func (tx *tx) runScheduleNow(s *Schedule) error {
	run := s.newRun(tx.now)
	run.AskedBy = tx.actor.Name
	if tx.actor.SessionID != 0 && tx.actor.SessionID != s.SessionID {
		session, err := tx.session(s.SessionID)
		if err == nil {
			err = tx.speakTo(session)
		}
		if err != nil {
			return err
		}
	}
	if err := tx.startScheduleRun(s, run); err != nil {
		return err
	}
	return tx.Schedules.Update(s)
}

// startScheduleRun queues the run as a message like any other. A refusal has changed nothing.
func (tx *tx) startScheduleRun(s *Schedule, run *ScheduleRun) error {
	session, err := tx.session(s.SessionID)
	if err == nil {
		err = tx.requireScheduleTarget(s)
	}
	if err == nil && session.Status != SessionActive {
		session, err = tx.startScheduleSession(s)
	}
	if err != nil {
		return err
	}
	author := "The person set it up"
	if s.Created.ByID != 0 {
		author = "The session " + s.Created.By + " set it up, not the person"
	}
	text := fmt.Sprintf("[wb] Scheduled run of %s, due %s. %s. Your reply is its result.\n\n%s", s.ID, tx.inZoneOf(s.Rule, run.DueAt), author, s.Text)
	message, err := tx.queue(session, Message{From: SystemName, Text: text})
	if err != nil {
		return err
	}
	run.Message, s.StartBy = message.ID, time.Time{}
	return tx.saveScheduleRun(s, run)
}

func (tx *tx) saveScheduleRun(s *Schedule, run *ScheduleRun) error {
	if err := tx.Schedules.PutRun(run, scheduleRunsKept); err != nil {
		return err
	}
	tx.emit(Event{Kind: "schedule.run", Subject: s.ID.String(), SessionID: s.SessionID, Summary: joinNonBlank(fmt.Sprint(run.ID, " ", run.Status), cmp.Or(run.Why, run.Reply))})
	return nil
}

func (tx *tx) latestScheduleRun(s *Schedule) (*ScheduleRun, error) {
	runs, err := tx.Schedules.Runs(s.ID, Window{Limit: 1})
	if err != nil || len(runs.Items) == 0 {
		return nil, err
	}
	return &runs.Items[0], nil
}

// openScheduleRun gives the run that is waiting or may be under way, or nil.
func (tx *tx) openScheduleRun(s *Schedule) (*ScheduleRun, error) {
	run, err := tx.Schedules.LastSent(s.ID, 0)
	if err != nil || run == nil {
		return nil, err
	}
	message, err := tx.message(run.Message)
	if err != nil || (!message.Status.Pending() && !message.HoldsQueue) {
		return nil, err
	}
	return run, nil
}

// withdrawScheduleRun ends the run that has not been sent, if there is one, and gives it.
func (tx *tx) withdrawScheduleRun(s *Schedule, status ScheduleRunStatus, why string) (*ScheduleRun, error) {
	run, err := tx.openScheduleRun(s)
	if err != nil || run == nil {
		return nil, err
	}
	message, err := valueOf(tx.message(run.Message))
	if err != nil || message.Status != MessageQueued {
		return nil, err
	}
	if read, err := tx.readInInbox(&message); read || err != nil {
		return nil, err
	}
	if err := tx.explainScheduleRun(run); err != nil {
		return nil, err
	}
	run.Status, run.Why, run.EndedAt = status, joinNonBlank(why, run.Why), tx.now
	return run, cmp.Or(tx.saveScheduleRun(s, run), tx.settle(&message, MessageCancelled, why))
}

func (tx *tx) advanceSchedules(event Event) error {
	targeted := ScheduleFilter{Session: event.SessionID, Statuses: []ScheduleStatus{ScheduleActive, SchedulePaused, ScheduleCompleted}}
	switch event.Kind {
	case "session.archived", "session.edited", "session.replaced":
		return tx.eachSchedule(targeted, tx.pauseStrandedSchedule)
	case "session.started":
		return tx.eachSchedule(targeted, tx.settleScheduleDirectory)
	case "workbench.restored":
		return tx.eachSchedule(ScheduleFilter{DueBy: tx.now}, tx.passOverRestoredDueTimes)
	}
	if !strings.HasPrefix(event.Kind, "message.") {
		return nil
	}
	id, _ := parseMessageID(event.Subject)
	run, err := tx.Schedules.RunOf(id)
	if err != nil || run == nil {
		return err
	}
	return tx.followScheduleRun(run)
}

// followScheduleRun brings a run into step with its message, and tells of its end.
func (tx *tx) followScheduleRun(run *ScheduleRun) error {
	message, err := tx.message(run.Message)
	if err != nil {
		return err
	}
	s, err := tx.Schedules.Get(run.Schedule)
	if err != nil {
		return err
	}
	status := ScheduleRunStatus(message.runStatus())
	if status != run.Status && run.Status != ScheduleRunMissed {
		if run.Status, run.Why, run.EndedAt = status, "", (time.Time{}); !message.Status.Pending() {
			run.Why, run.EndedAt = message.Why, tx.now
		}
		if err = tx.saveScheduleRun(s, run); err == nil && !run.EndedAt.IsZero() {
			err = tx.tellOfScheduleRun(s, run)
		}
	}
	return cmp.Or(err, tx.saveOrCompleteSchedule(s))
}

func (tx *tx) tellOfScheduleRun(s *Schedule, run *ScheduleRun) error {
	says := fmt.Sprintf("run %d, due %s, %s", run.ID, tx.inZoneOf(s.Rule, run.DueAt), run.Status)
	if run.Count > 1 {
		says += fmt.Sprintf(" (%d due times)", run.Count)
	}
	return tx.tellOfSchedule(s, joinNonBlank(joinNonBlank(says, run.Why), run.Reply), run.Status == ScheduleRunCompleted)
}

// tellOfSchedule tells the creator, or else the person. A session is not woken for the result of
// its own turn. The person keeps one notice for each schedule, whose log has the rest.
func (tx *tx) tellOfSchedule(s *Schedule, text string, wentWell bool) error {
	n := Notice{Kind: NoticeResult, From: SystemName, Subject: s.ID.String(), Title: clip(s.Text, maxSummaryChars), Text: text, About: s.Created.ByID}
	team, err := tx.team()
	if err != nil {
		return err
	}
	if _, active := team.targets[n.About]; active && s.Tell == scheduleTellCreator {
		if n.About != s.SessionID {
			tx.notify(n)
		}
		if n.About != s.SessionID || wentWell {
			return nil
		}
	}
	n.Level, n.About = LevelPerson, s.SessionID
	tx.notify(n)
	return tx.eachNotice(NoticeFilter{To: new(thePerson), Subjects: []string{n.Subject}, Statuses: []NoticeStatus{NoticePending}}, func(older *Notice) error {
		return tx.settleNotice(older, NoticeClosed, "replaced by a later result")
	})
}
