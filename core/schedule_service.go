package core

import (
	"cmp"
	"context"
	"strings"
	"time"
)

const maxSchedules = 200

// Add makes a schedule, or refuses a rule that would never fall due.
func (s ScheduleService) Add(ctx context.Context, actor Actor, in ScheduleAdd) (ScheduleDetail, error) {
	return write(ctx, s.engine, actor, mayWork, "add a schedule", in, func(tx *tx) (ScheduleDetail, error) {
		schedule := &Schedule{Created: tx.stamp(), Missed: scheduleRunOnce, Tell: scheduleTellCreator}
		if _, err := requiredText("the text", in.Text); err != nil {
			return ScheduleDetail{}, err
		}
		err := tx.fillSchedule(schedule, ScheduleEdit{Text: in.Text, ScheduleTiming: in.ScheduleTiming, Missed: in.Missed, Tell: in.Tell})
		if err == nil {
			err = tx.activateSchedule(schedule)
		}
		if err == nil {
			err = tx.Schedules.Insert(schedule)
		}
		if err == nil {
			err = tx.aimSchedule(schedule, in.ScheduleTarget)
		}
		return tx.concludeScheduleChange(schedule, "added", err)
	})
}

// Edit changes a schedule. A new rule counts from now, and starts a completed schedule again.
func (s ScheduleService) Edit(ctx context.Context, actor Actor, in ScheduleEdit) (ScheduleDetail, error) {
	return write(ctx, s.engine, actor, mayWork, "edit a schedule", in, func(tx *tx) (ScheduleDetail, error) {
		schedule, err := tx.scheduleToChange("edit", in.ID)
		if err != nil {
			return ScheduleDetail{}, err
		}
		if in == (ScheduleEdit{ID: in.ID}) {
			return ScheduleDetail{}, Errorf(Invalid, "say what to change; see `wb schedule edit --help`")
		}
		old := schedule.Rule
		if err = tx.fillSchedule(schedule, in); err == nil && in.ScheduleTarget != (ScheduleTarget{}) {
			err = tx.aimSchedule(schedule, in.ScheduleTarget)
		}
		switch {
		case err != nil || schedule.Rule == old:
		case schedule.Status == SchedulePaused:
			_, err = tx.firstDueTime(schedule.Rule)
		case in.replacesRule() || old.Kind == ScheduleCron:
			err = cmp.Or(tx.requireScheduleTarget(schedule), tx.activateSchedule(schedule))
		}
		return tx.concludeScheduleChange(schedule, "edited", err)
	})
}

// Pause stops a schedule from falling due, and withdraws a run that is still queued.
func (s ScheduleService) Pause(ctx context.Context, actor Actor, in Ref) (ScheduleDetail, error) {
	return s.useVerb(ctx, actor, "pause", in)
}

// Resume goes on with the next due time. Those that passed during the pause are not made up.
func (s ScheduleService) Resume(ctx context.Context, actor Actor, in Ref) (ScheduleDetail, error) {
	return s.useVerb(ctx, actor, "resume", in)
}

// Run starts a run now, and moves no due time.
func (s ScheduleService) Run(ctx context.Context, actor Actor, in Ref) (ScheduleDetail, error) {
	return s.useVerb(ctx, actor, "run", in)
}

// Remove is a Pause for good. The log and the session stay.
func (s ScheduleService) Remove(ctx context.Context, actor Actor, in Ref) (ScheduleDetail, error) {
	return s.useVerb(ctx, actor, "remove", in)
}

func (s ScheduleService) useVerb(ctx context.Context, actor Actor, verb string, in Ref) (ScheduleDetail, error) {
	return write(ctx, s.engine, actor, mayWork, verb+" a schedule", in, func(tx *tx) (ScheduleDetail, error) { return tx.useScheduleVerb(verb, in.ID) })
}

// useScheduleVerb takes one of plainScheduleVerbs.
func (tx *tx) useScheduleVerb(verb, id string) (ScheduleDetail, error) {
	schedule, err := tx.scheduleToChange(verb, id)
	if err != nil {
		return ScheduleDetail{}, err
	}
	switch verb {
	case "pause":
		return tx.concludeScheduleChange(schedule, "paused", tx.haltSchedule(schedule, SchedulePaused))
	case "remove":
		return tx.concludeScheduleChange(schedule, "removed", tx.haltSchedule(schedule, ScheduleRemoved))
	case "resume":
		return tx.concludeScheduleChange(schedule, "resumed", tx.activateSchedule(schedule))
	}
	if err := tx.runScheduleNow(schedule); err != nil {
		return ScheduleDetail{}, err
	}
	return tx.scheduleDetail(id)
}

// plainScheduleVerbs need nothing but a schedule's id.
func plainScheduleVerbs() []string { return []string{"pause", "resume", "run", "remove"} }

func scheduleVerbs() []string { return append([]string{"edit"}, plainScheduleVerbs()...) }

func (tx *tx) scheduleToChange(verb, id string) (*Schedule, error) {
	schedule, err := tx.findSchedule(id)
	if err != nil {
		return nil, err
	}
	return schedule, tx.permitOnSchedule(verb, schedule)
}

// permitOnSchedule lets only its creator and the person edit a schedule, since each run speaks in
// the creator's name.
func (tx *tx) permitOnSchedule(verb string, s *Schedule) error {
	need := mayOwn
	if creator := s.Created.ByID; creator != 0 && creator == tx.actor.SessionID {
		need = mayWork
		// One who has lost the right to schedule for others can still stop what they set up.
		if s.SessionID != creator && verb != "pause" && verb != "remove" {
			need = mayPlan
		}
	} else if creator != 0 && verb != "edit" {
		need = mayPlan
	}
	if err := tx.actor.require(need, verb+" "+s.ID.String()+", which "+s.Created.By+" made"); err != nil {
		return err
	}
	if s.Status == ScheduleRemoved || (verb == "pause" && s.Status != ScheduleActive) || (verb == "resume" && s.Status != SchedulePaused) {
		return Errorf(Conflict, "%s is %s, so `%s` does not apply; see `wb schedule show %[1]s`", s.ID, s.Status, verb)
	}
	if verb == "run" {
		open, err := tx.openScheduleRun(s)
		if err != nil {
			return err
		}
		if open != nil {
			return Errorf(Conflict, "run %d of %s is still %s, and runs do not overlap; see `wb message show %s`", open.ID, s.ID, open.Status, open.Message)
		}
	}
	if verb == "run" || verb == "resume" {
		return tx.requireScheduleTarget(s)
	}
	return nil
}

// fillSchedule takes the fields that are not blank, but for the target.
func (tx *tx) fillSchedule(s *Schedule, in ScheduleEdit) (err error) {
	if s.Text, err = requiredText("the text", cmp.Or(in.Text, s.Text)); err != nil {
		return err
	}
	missed := strings.NewReplacer("-", "_", " ", "_").Replace(strings.TrimSpace(in.Missed))
	if s.Missed, err = parseChoice("policy for missed runs", cmp.Or(missed, s.Missed), scheduleRunOnce, scheduleSkip); err != nil {
		return err
	}
	if s.Tell, err = parseChoice("recipient of results", cmp.Or(strings.TrimSpace(in.Tell), s.Tell), scheduleTellCreator, scheduleTellPerson); err != nil {
		return err
	}
	s.Rule, err = tx.readRule(s.Rule, in.ScheduleTiming)
	return err
}

func (tx *tx) activateSchedule(s *Schedule) error {
	first, err := tx.firstDueTime(s.Rule)
	if err != nil {
		return err
	}
	if s.Status != ScheduleActive {
		active, err := tx.Schedules.List(ScheduleFilter{Statuses: []ScheduleStatus{ScheduleActive}}, Window{Limit: 1})
		if err != nil || active.Total >= maxSchedules {
			return cmp.Or(err, Errorf(TooLarge, "the limit is %d active schedules; pause or remove one", maxSchedules))
		}
	}
	s.Status, s.Why, s.NextAt = ScheduleActive, "", tx.dueIn(first.Sub(tx.now))
	return nil
}

func (tx *tx) haltSchedule(s *Schedule, status ScheduleStatus) error {
	s.Status, s.NextAt = status, time.Time{}
	_, err := tx.withdrawScheduleRun(s, ScheduleRunCancelled, s.ID.String()+" was "+string(status)+" before it was sent")
	return err
}

// concludeScheduleChange records a change, unless making it failed with err.
func (tx *tx) concludeScheduleChange(s *Schedule, kind string, err error) (ScheduleDetail, error) {
	if err == nil {
		err = tx.recordSchedule(s, kind, s.Rule.String()+": "+s.Text)
	}
	if err != nil {
		return ScheduleDetail{}, err
	}
	return tx.scheduleDetail(s.ID.String())
}

// recordSchedule saves a schedule, and says in an event what happened to it.
func (tx *tx) recordSchedule(s *Schedule, kind, summary string) error {
	tx.emit(Event{Kind: "schedule." + kind, Subject: s.ID.String(), SessionID: s.SessionID, Summary: summary})
	return tx.Schedules.Update(s)
}
