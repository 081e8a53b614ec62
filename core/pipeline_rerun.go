package core

import (
	"cmp"
	"context"
	"slices"
)

// Rerun starts a new pipeline from one that has ended, and gives it. The steps before From keep
// their results. Without From a parallel pipeline keeps every result that it has, and a race keeps none.
func (s PipelineService) Rerun(ctx context.Context, actor Actor, in PipelineRerun) (Pipeline, error) {
	const action = "rerun a pipeline"
	return write(ctx, s.engine, actor, mayWork, action, in, func(tx *tx) (Pipeline, error) {
		if err := tx.requireCaller(action); err != nil {
			return Pipeline{}, err
		}
		old, err := tx.findPipeline(in.ID)
		if err == nil {
			err = cmp.Or(old.permit(actor, "rerun"), set(&in.Prompt, &in.Prompt, "the prompt", cleanText))
		}
		if err != nil {
			return Pipeline{}, err
		}
		from, err := old.rerunFrom(in.From)
		if err != nil {
			return Pipeline{}, err
		}
		if err := tx.requireKnownOutcomes(old); err != nil {
			return Pipeline{}, err
		}
		p := &Pipeline{
			Title: old.Title, Mode: old.Mode, Context: old.Context, Directory: old.Directory, Scratch: old.Scratch, RerunOf: old.ID, Callback: old.Callback,
		}
		if old.Talk != nil {
			err = p.takeUpTalk(old, from, tx.stamp(), in.Prompt)
		} else {
			p.takeUpSteps(old, from, in)
		}
		if err != nil {
			return Pipeline{}, err
		}
		return tx.describePipeline(p, tx.launch(p, false))
	})
}

// requireKnownOutcomes leaves it to the person to repeat a step that may have done its work, and
// lets nobody repeat one that has been sent again.
func (tx *tx) requireKnownOutcomes(p *Pipeline) error {
	for _, step := range p.Steps {
		if step.Status != StepUnknown {
			continue
		}
		message, err := tx.message(step.Message)
		switch {
		case err != nil:
			return err
		case message.Status.Pending():
			return Errorf(Conflict, "step %d of %s was sent again as %s; wait for it, and a rerun then goes on after it", step.Number, p.ID, message.ID)
		case tx.actor.SessionID != 0:
			return Errorf(Forbidden, "step %d of %s may have done its work, so only the person reruns it; they have been asked to settle %s", step.Number, p.ID, message.ID)
		}
	}
	return nil
}

// rerunFrom gives the number of the first step to run again.
func (p *Pipeline) rerunFrom(asked *int) (int, error) {
	unfinished := p.firstStep(StepPending, StepFailed, StepCancelled, StepUnknown)
	needsEarlier := p.Mode == PipelineSequence || p.Mode == PipelineConversation
	switch {
	case asked == nil && unfinished != nil && p.Mode != PipelineRace:
		return unfinished.Number, nil
	case asked == nil && p.Talk != nil && p.Status != PipelineCompleted:
		return len(p.Steps) + 1, nil
	case asked == nil:
		return 1, nil
	case *asked < 1 || *asked > max(len(p.Steps), 1):
		return 0, Errorf(Invalid, "step %d is out of range; %s has %d", *asked, p.ID, len(p.Steps))
	case p.Mode == PipelineRace && *asked != 1:
		return 0, Errorf(Invalid, "a race is run again whole; leave the step out")
	case needsEarlier && unfinished != nil && unfinished.Number < *asked:
		return 0, Errorf(Conflict, "step %d is %s, and those after it depend on it; rerun from step %[1]d or earlier", unfinished.Number, unfinished.Status)
	}
	return *asked, nil
}

func (p *Pipeline) takeUpSteps(old *Pipeline, from int, in PipelineRerun) {
	mending := in.From == nil && p.Mode == PipelineParallel && old.Status != PipelineCompleted
	for _, step := range old.Steps {
		if step.Status == StepCompleted && p.Mode != PipelineRandom && (step.Number < from || mending) {
			step.Reused = true
		} else {
			step = PipelineStep{
				Number: step.Number, Status: StepPending, Agent: step.Agent, Prompt: step.Prompt, Addendum: step.Addendum,
				OutputAs: step.OutputAs, TimeoutSeconds: step.TimeoutSeconds,
			}
		}
		// A new prompt is for every entrant of a race, and for whichever step a new draw picks.
		if step.Number == from || p.Mode == PipelineRace || p.Mode == PipelineRandom {
			step.Prompt = cmp.Or(in.Prompt, step.Prompt)
		}
		p.Steps = append(p.Steps, step)
	}
	if p.Mode == PipelineRandom && in.From != nil {
		p.keepOnly(from - 1)
	}
}

// takeUpTalk keeps the turns before from, and the words that were injected as that one was taken.
func (p *Pipeline) takeUpTalk(old *Pipeline, from int, by Stamp, injected string) error {
	p.Steps = slices.Clone(old.Steps[:from-1])
	for i := from; i < len(old.Steps) && old.Steps[i].Injected; i++ {
		p.Steps = append(p.Steps, old.Steps[i])
	}
	for i := range p.Steps {
		p.Steps[i].Number, p.Steps[i].Reused = i+1, true
	}
	p.Talk = new(*old.Talk)
	p.Talk.Turns, p.Talk.StopReason = len(p.turns()), ""
	if injected == "" {
		return nil
	}
	return p.interject(by, injected)
}
