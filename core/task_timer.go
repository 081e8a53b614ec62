package core

import "time"

// hasReasonToWait reports whether a claim waits for a job or a decision, or its session for an open card that matches.
func (tx *tx) hasReasonToWait(t *Task, cards DecisionFilter) (bool, error) {
	if jobs, err := tx.Jobs.List(true, t.ID, Window{Limit: 1}); err != nil || len(jobs.Items) > 0 {
		return err == nil, err
	}
	if len(t.WaitsForDecisions) > 0 || t.AssigneeID == 0 {
		return len(t.WaitsForDecisions) > 0, nil
	}
	cards.Asker, cards.Statuses = t.AssigneeID, []DecisionStatus{DecisionOpen}
	asked, err := tx.Decisions.List(cards, Window{Limit: 1})
	return len(asked.Items) > 0, err
}

func (tx *tx) flagStaleClaims() error {
	return tx.eachTask(TaskFilter{StaleBy: tx.now}, func(t *Task) error {
		// A question that has not reached the person in this time is stuck on its way.
		waits, err := tx.hasReasonToWait(t, DecisionFilter{WithPerson: true})
		if err != nil {
			return err
		}
		if waits {
			t.heardFrom(tx.now)
			return tx.Tasks.Update(t)
		}
		t.Stale, t.StaleAt = true, time.Time{}
		return tx.record(t, "stale", "no word from "+t.Assignee+" for 2 hours")
	})
}

func (tx *tx) tellOfPassedETAs() error {
	return tx.eachTask(TaskFilter{OverdueBy: tx.now}, func(t *Task) error {
		t.OverdueAt = time.Time{}
		if t.underWay() {
			tx.emitTask(t, "eta_passed", "")
			tx.tellSession(t, NoticeOverdue, "it was due at "+t.ETA.Format(time.RFC3339)+". Give a new ETA with `wb task progress`.")
		}
		return tx.Tasks.Update(t)
	})
}

// setETA also sets the time at which the ETA's passing is told.
func (tx *tx) setETA(t *Task, text string) (err error) {
	// A span that waited in an outbox counts from when it was written.
	eta, err := parseMoment("eta", text, tx.localNow().Add(-tx.actor.Waited))
	if err != nil || eta.Equal(t.ETA) {
		return err
	}
	if t.ETA, t.OverdueAt = eta, eta; !eta.IsZero() {
		tx.dueIn(eta.Sub(tx.now))
	}
	return nil
}
