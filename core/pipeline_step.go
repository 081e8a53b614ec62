package core

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"
)

// startStep sends a step's prompt. What cannot be sent fails the step, and never the transaction,
// which may be a bridge's word on the step before.
func (tx *tx) startStep(p *Pipeline, step *PipelineStep) error {
	step.Status, step.StartedAt = StepRunning, tx.now
	err := tx.sendStep(p, step)
	if isRefusal(err) {
		return tx.endStep(p, step, StepFailed, err.Error(), "")
	}
	tx.emitPipeline(p, "step", step.label()+" started")
	return err
}

func (tx *tx) sendStep(p *Pipeline, step *PipelineStep) error {
	agent, compose := step.Agent, tx.stepPrompt
	if p.Talk != nil {
		agent, compose = p.Talk.Participants[p.Talk.speaker(step.Agent)].Agent, tx.turnPrompt
	}
	text, err := compose(p, step)
	if err != nil {
		return err
	}
	message := carrier(p.Started.By, p.Started.ByID)
	if message.Text, err = requiredText("its prompt", text); err != nil {
		return err
	}
	var session *Session
	if step.SessionID != 0 {
		session, err = tx.activeSession(step.SessionID.String())
	} else {
		session, err = tx.startGuest(fmt.Sprintf("p%d-", int64(p.ID)), agent, p.Directory)
	}
	if err != nil {
		return err
	}
	message, err = tx.queue(session, message)
	step.SessionID, step.Message = session.ID, message.ID
	return err
}

// stepPrompt fills in the context and, in a sequence, the results of the steps before.
func (tx *tx) stepPrompt(p *Pipeline, step *PipelineStep) (_ string, err error) {
	values := map[string]string{}
	maps.Copy(values, p.Context)
	for _, earlier := range p.Steps[:step.Number-1] {
		if earlier.OutputAs != "" && p.Mode == PipelineSequence {
			if values[earlier.OutputAs], err = tx.resultOf(earlier); err != nil {
				return "", err
			}
		}
	}
	prompt, err := fillIn("its prompt", step.Prompt, values)
	return prompt + "\n\n" + step.Addendum, err
}

// resultOf gives what a completed step said.
func (tx *tx) resultOf(step PipelineStep) (string, error) {
	if step.Injected {
		return step.Prompt, nil
	}
	message, err := tx.message(step.Message)
	if err != nil {
		return "", err
	}
	if message.Dropped == "deleted" {
		return "", Errorf(Conflict, "the result of step %d was deleted with its session; rerun from that step", step.Number)
	}
	return message.Reply, nil
}

// followMessage moves a step on as its message has. Later evidence can still settle an unknown one.
func (tx *tx) followMessage(p *Pipeline, step *PipelineStep) error {
	if step.Status != StepRunning && step.Status != StepUnknown {
		return nil
	}
	message, err := tx.message(step.Message)
	if err != nil {
		return err
	}
	switch message.Status {
	case MessageDelivered:
		if step.TimeoutSeconds > 0 && step.DueAt.IsZero() && step.Status == StepRunning {
			step.DueAt = tx.dueIn(step.timeout())
		}
	case MessageAnswered:
		return tx.endStep(p, step, StepCompleted, "", message.Reply)
	case MessageFailed, MessageCancelled:
		return tx.endStep(p, step, StepFailed, message.Why, "")
	case MessageUnknown:
		if step.Status == StepRunning {
			return tx.endStep(p, step, StepUnknown, message.Why, "")
		}
	default:
	}
	return nil
}

func (tx *tx) endStep(p *Pipeline, step *PipelineStep, status StepStatus, why, result string) error {
	step.Status, step.Why, step.EndedAt, step.DueAt = status, why, tx.now, time.Time{}
	if p.Talk != nil && status == StepCompleted {
		p.Talk.Turns++
	}
	summary := step.label() + " " + verdict(status, why)
	tx.emitPipeline(p, "step", summary)
	return tx.callBackToChat(p.Callback, p.UUID, fmt.Sprintf("Pipeline %.8s: %s", p.UUID, summary), result)
}

// stopSteps ends the running steps at once, and has their turns stopped.
func (tx *tx) stopSteps(p *Pipeline, status StepStatus, why string) error {
	for step := p.firstStep(StepRunning); step != nil; step = p.firstStep(StepRunning) {
		if err := tx.stopStep(p, step, status, why); err != nil {
			return err
		}
	}
	return nil
}

func (tx *tx) stopStep(p *Pipeline, step *PipelineStep, status StepStatus, why string) error {
	message, err := tx.message(step.Message)
	if err != nil {
		return err
	}
	return cmp.Or(tx.withdraw(message, why), tx.endStep(p, step, status, why, ""))
}

func (s *PipelineStep) label() string { return fmt.Sprintf("step %d (%s)", s.Number, s.Agent) }

func (s *PipelineStep) timeout() time.Duration { return time.Duration(s.TimeoutSeconds) * time.Second }

func duePipelines() []dueWork {
	return []dueWork{{func(t Tables) (time.Time, error) { return t.Pipelines.NextDue() }, (*tx).timeOutSteps}}
}

func (tx *tx) timeOutSteps() error {
	due, err := tx.Pipelines.DueBy(tx.now)
	for i := 0; err == nil && i < len(due); i++ {
		err = tx.changePipeline(due[i], func(p *Pipeline) error {
			for i := range p.Steps {
				if step := &p.Steps[i]; tx.isDue(&step.DueAt) {
					if err := tx.timeOutStep(p, step); err != nil {
						return err
					}
				}
			}
			return nil
		})
	}
	return err
}

// timeOutStep stops a step whose time is up. It gives one the time again that waits for the person,
// or whose bridge is away and may hold its result; and a conversation's turn that has not been silent.
func (tx *tx) timeOutStep(p *Pipeline, step *PipelineStep) error {
	session, err := tx.session(step.SessionID)
	if err != nil {
		return err
	}
	why, excused := "it ran past its timeout of ", session.Prompt != 0 || !session.Facts.BridgeOnline.Holds
	if p.Talk != nil {
		live := tx.engine.feed.replySoFar(step.Message)
		heard := len(live.Text) + len(live.Steps)
		excused = excused || heard != step.Heard || slices.ContainsFunc(live.Steps, func(s Step) bool { return s.EndedAt.IsZero() })
		why, step.Heard = "it was silent for ", heard
	}
	if excused {
		step.DueAt = tx.dueIn(step.timeout())
		return nil
	}
	return tx.stopStep(p, step, StepFailed, why+step.timeout().String())
}
