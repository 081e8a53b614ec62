package core

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
)

// PipelineService holds the use cases of pipelines.
type PipelineService struct{ engine *engine }

// PipelineTable stores pipelines. A method that gives an id gives 0 for none.
type PipelineTable interface {
	Get(PipelineID) (*Pipeline, error)
	IDByUUID(string) (PipelineID, error)
	IDByOrder(string) (PipelineID, error)
	// IDByMessage finds the pipeline that sent a message, not a rerun that reuses its reply.
	IDByMessage(MessageID) (PipelineID, error)
	// List gives the newest first, without their steps' prompts.
	List([]PipelineStatus, Window) (List[Pipeline], error)
	// Insert gives the pipeline its id. Neither it nor Update writes the steps.
	Insert(*Pipeline) error
	Update(*Pipeline) error
	PutStep(PipelineID, *PipelineStep) error
	// NextDue is the earliest DueAt of a step, or zero.
	NextDue() (time.Time, error)
	DueBy(time.Time) ([]PipelineID, error)
}

// List gives a page of pipelines, newest first, without their texts.
func (s PipelineService) List(ctx context.Context, actor Actor, in PipelineList) (List[Pipeline], error) {
	return read(ctx, s.engine, actor, mayRead, "list pipelines", func(tx *tx) (list List[Pipeline], err error) {
		window, err := in.window()
		if err != nil {
			return list, err
		}
		statuses, err := parseChoices("pipeline status", in.Status,
			PipelinePending, PipelineRunning, PipelinePaused, PipelineCompleted, PipelineFailed, PipelineCancelled)
		if err != nil {
			return list, err
		}
		if statuses == nil && !in.All {
			statuses = openPipelineStatuses()
		}
		list, err = tx.Pipelines.List(statuses, window)
		for i := range list.Items {
			p := &list.Items[i]
			if p.Verbs, p.Context = p.verbs(actor), nil; p.Talk != nil {
				p.Talk.InitialContext = ""
			}
		}
		return sequenced(tx, list, err)
	})
}

// Show gives a pipeline by its id or UUID, with its steps' results.
func (s PipelineService) Show(ctx context.Context, actor Actor, in Ref) (Pipeline, error) {
	return read(ctx, s.engine, actor, mayRead, "read a pipeline", func(tx *tx) (Pipeline, error) { return tx.describePipeline(tx.findPipeline(in.ID)) })
}

// Run starts a pipeline. A session that does so gets a notice when it ends.
func (s PipelineService) Run(ctx context.Context, actor Actor, in PipelineRun) (Pipeline, error) {
	const action = "start a pipeline"
	return write(ctx, s.engine, actor, mayWork, action, in, func(tx *tx) (Pipeline, error) {
		if err := tx.requireCaller(action); err != nil {
			return Pipeline{}, err
		}
		p, err := in.plan()
		if err != nil {
			return Pipeline{}, err
		}
		if !p.Scratch {
			p.Directory = cmp.Or(p.Directory, actor.Directory)
		}
		return tx.describePipeline(p, tx.launch(p, in.ACP.FailLater))
	})
}

// Cancel ends a pipeline, and stops the steps that are running.
func (s PipelineService) Cancel(ctx context.Context, actor Actor, in Ref) (Pipeline, error) {
	return s.steer(ctx, actor, "cancel", in.ID, in, func(tx *tx, p *Pipeline) error {
		why := "cancelled by " + actor.Name
		if err := tx.stopSteps(p, StepCancelled, why); err != nil {
			return err
		}
		return tx.endPipeline(p, PipelineCancelled, why)
	})
}

// Pause lets the running step finish, and starts no other.
func (s PipelineService) Pause(ctx context.Context, actor Actor, in Ref) (Pipeline, error) {
	return s.steer(ctx, actor, "pause", in.ID, in, func(tx *tx, p *Pipeline) error {
		p.Status = PipelinePaused
		tx.emitPipeline(p, "paused", p.Title)
		return nil
	})
}

// Resume lets a paused pipeline go on.
func (s PipelineService) Resume(ctx context.Context, actor Actor, in Ref) (Pipeline, error) {
	return s.steer(ctx, actor, "resume", in.ID, in, func(tx *tx, p *Pipeline) error {
		p.Status = PipelineRunning
		tx.emitPipeline(p, "resumed", p.Title)
		return nil
	})
}

// Inject adds a turn that every speaker of a conversation will hear, or words that follow the
// prompt of a sequence's next step.
func (s PipelineService) Inject(ctx context.Context, actor Actor, in PipelineInject) (Pipeline, error) {
	return s.steer(ctx, actor, "inject", in.ID, in, func(tx *tx, p *Pipeline) error {
		text, err := requiredText("the text", in.Text)
		if err != nil {
			return err
		}
		tx.emitPipeline(p, "injected", text)
		if p.Talk != nil {
			return p.interject(tx.stamp(), text)
		}
		step := p.firstStep(StepPending)
		step.Addendum, err = cleanText("what is added to the step", step.Addendum+"\n\n"+quoteTurn(speakerName(actor.Name), text))
		return err
	})
}

// steer runs do on a pipeline that allows the verb, and moves the pipeline on.
func (s PipelineService) steer(ctx context.Context, actor Actor, verb, id string, in any, do func(*tx, *Pipeline) error) (Pipeline, error) {
	return write(ctx, s.engine, actor, mayWork, "steer a pipeline ("+verb+")", in, func(tx *tx) (Pipeline, error) {
		p, err := tx.findPipeline(id)
		if err == nil {
			err = p.permit(actor, verb)
		}
		if err == nil {
			err = do(tx, p)
		}
		if err != nil {
			return Pipeline{}, err
		}
		return tx.describePipeline(p, tx.advancePipeline(p))
	})
}

func (p *Pipeline) verbs(actor Actor) []string {
	return slices.DeleteFunc([]string{"pause", "resume", "inject", "cancel", "rerun"}, func(verb string) bool { return p.permit(actor, verb) != nil })
}

func (p *Pipeline) permit(actor Actor, verb string) error {
	switch stepwise := p.Mode == PipelineSequence || p.Mode == PipelineConversation; {
	case !actor.steers(p.Started):
		return actor.require(mayJudge, "steer another's pipeline")
	case verb == "rerun" && !p.Status.Ended():
		return Errorf(Conflict, "%s is %s; wait for it, or run `wb pipeline cancel %[1]s` first", p.ID, p.Status)
	case verb == "rerun":
	case p.Status.Ended():
		return Errorf(Conflict, "%s has ended as %s; `wb pipeline rerun %[1]s` starts it again", p.ID, p.Status)
	case verb == "cancel":
	case !stepwise:
		return Errorf(Conflict, "%s is in %s mode, which has no later step; talk to a step's session with `wb send`, or cancel it", p.ID, p.Mode)
	case verb == "pause" && p.Status != PipelineRunning, verb == "resume" && p.Status != PipelinePaused:
		return Errorf(Conflict, "%s is %s, so there is nothing to %s", p.ID, p.Status, verb)
	case verb == "inject" && !p.hasLaterStep():
		return Errorf(Conflict, "%s is on its last step, so nobody would hear that; send it to the step's session with `wb send`", p.ID)
	}
	return nil
}

func (p *Pipeline) hasLaterStep() bool {
	if p.Talk != nil {
		return len(p.turns()) < p.Talk.MaxTurns
	}
	return p.firstStep(StepPending) != nil
}

// firstStep gives the first step that has one of some statuses, or nil.
func (p *Pipeline) firstStep(statuses ...StepStatus) *PipelineStep {
	if i := slices.IndexFunc(p.Steps, func(s PipelineStep) bool { return slices.Contains(statuses, s.Status) }); i >= 0 {
		return &p.Steps[i]
	}
	return nil
}

func (tx *tx) findPipeline(name string) (*Pipeline, error) {
	id, err := parsePipelineID(name)
	if known, notUUID := uuid.Parse(strings.TrimSpace(name)); notUUID == nil {
		if id, err = tx.Pipelines.IDByUUID(known.String()); err == nil && id == 0 {
			err = Errorf(NotFound, "there is no pipeline %s; see `wb pipeline list --all`", known)
		}
	}
	if err != nil {
		return nil, err
	}
	return tx.pipeline(id)
}

func (tx *tx) pipeline(id PipelineID) (*Pipeline, error) {
	p, err := tx.Pipelines.Get(id)
	if err != nil || p == nil {
		return nil, cmp.Or(err, Errorf(NotFound, "there is no pipeline %s; see `wb pipeline list --all`", id))
	}
	p.saved = slices.Clone(p.Steps)
	return p, nil
}

func (tx *tx) savePipeline(p *Pipeline) error {
	for i := range p.Steps {
		if i >= len(p.saved) || p.saved[i] != p.Steps[i] {
			if err := tx.Pipelines.PutStep(p.ID, &p.Steps[i]); err != nil {
				return err
			}
		}
	}
	p.saved = slices.Clone(p.Steps)
	return tx.Pipelines.Update(p)
}

// describePipeline adds what its steps' messages say now. The result must not be stored.
func (tx *tx) describePipeline(stored *Pipeline, err error) (Pipeline, error) {
	p, err := valueOf(stored, err)
	if err != nil {
		return p, err
	}
	p.Verbs, p.Steps = p.verbs(tx.actor), append([]PipelineStep{}, p.Steps...)
	for i := range p.Steps {
		step := &p.Steps[i]
		if step.Message == 0 || (step.Status != StepRunning && step.Status != StepCompleted) {
			continue
		}
		message, err := tx.explained(step.Message)
		if err != nil {
			return p, err
		}
		if step.Result = message.Reply; message.Wait != "" {
			step.Why = message.Why
		}
	}
	return p, nil
}

func (tx *tx) emitPipeline(p *Pipeline, kind, summary string) {
	tx.emit(Event{Kind: "pipeline." + kind, Subject: p.ID.String(), Summary: summary})
}
