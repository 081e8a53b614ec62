package core

import (
	"cmp"
	"strings"
	"time"
)

// carrier begins the message that carries work which nobody sits waiting for: a dispatch, a job or a
// pipeline's step. The person's own goes out as wb's, so that a pause or a spent budget holds it too.
func carrier(name string, session SessionID) Message {
	if session == 0 {
		return Message{From: SystemName}
	}
	return Message{From: name, FromID: session, Awaited: true}
}

// movedMessage gives the message of an event which says that a turn began or ended.
func movedMessage(event Event) (MessageID, bool) {
	status, found := strings.CutPrefix(event.Kind, "message.")
	if !found || status == string(MessageQueued) || status == string(MessageSending) {
		return 0, false
	}
	id, err := parseMessageID(event.Subject)
	return id, err == nil
}

// runStatus is the status of the run, scheduled or asked for, that the message carries.
func (m *Message) runStatus() RunStatus {
	return cmp.Or(map[MessageStatus]RunStatus{
		MessageDelivered: RunRunning, MessageAnswered: RunCompleted, MessageFailed: RunFailed, MessageCancelled: RunCancelled, MessageUnknown: RunUnknown,
	}[m.Status], RunPending)
}

// carryOver gives what a lost message carried to the one that the person sent in its place, so that
// the answer goes where the first would have.
func (tx *tx) carryOver(lost, again MessageID) error {
	return cmp.Or(tx.carryDispatchOver(lost, again), tx.carryRunOver(lost, again), tx.carryStepOver(lost, again), tx.carryScheduleRunOver(lost, again))
}

func (tx *tx) carryDispatchOver(lost, again MessageID) error {
	d, err := tx.dispatchCarriedBy(lost)
	if d == nil {
		return err
	}
	d.Status, d.Message, d.Why = DispatchRunning, again, ""
	tx.emitDispatch(d, string(DispatchRunning), "sent again as "+again.String())
	return tx.Dispatches.Update(d)
}

func (tx *tx) carryRunOver(lost, again MessageID) error {
	run, err := tx.Runs.ByMessage(lost)
	if run == nil || err != nil {
		return err
	}
	run.Message = again
	return tx.advanceRun(run)
}

// carryStepOver leaves a pipeline that has ended as it is. Its step stays unknown until the answer comes.
func (tx *tx) carryStepOver(lost, again MessageID) error {
	id, err := tx.Pipelines.IDByMessage(lost)
	if id == 0 || err != nil {
		return err
	}
	return tx.changePipeline(id, func(p *Pipeline) error {
		for i := range p.Steps {
			step := &p.Steps[i]
			if step.Message != lost || step.Status != StepUnknown {
				continue
			}
			if step.Message, step.Why = again, "sent again as "+again.String(); !p.Status.Ended() {
				step.Status, step.Why, step.EndedAt = StepRunning, "", time.Time{}
			}
			tx.emitPipeline(p, "step", step.label()+" was sent again")
		}
		return nil
	})
}

func (tx *tx) carryScheduleRunOver(lost, again MessageID) error {
	run, err := tx.Schedules.RunOf(lost)
	if run == nil || err != nil {
		return err
	}
	run.Message = again
	return tx.followScheduleRun(run)
}

// isRefusal tells what a caller could mend from a fault of the server's own.
func isRefusal(err error) bool { return err != nil && CodeOf(err) != Internal }
