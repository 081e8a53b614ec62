package core

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/google/uuid"
)

// launch stores a planned pipeline, and starts it or has its scratch folder made.
func (tx *tx) launch(p *Pipeline, failLater bool) error {
	bridges, err := tx.bridgesOf(p, failLater)
	if err != nil {
		return err
	}
	p.UUID, p.Status, p.Started = uuid.NewString(), PipelineRunning, tx.stamp()
	if p.Scratch && p.Directory == "" && len(bridges) > 0 {
		if len(bridges) > 1 {
			return Errorf(Invalid, "the agents are on the bridges %s, which can share no scratch folder; name a directory that each has", strings.Join(bridges, " and "))
		}
		order := tx.newBridgeOrder(OrderScratch, bridges[0])
		order.Scratch = &ScratchOrder{Folder: "pipeline-" + p.UUID[:8]}
		if err := tx.Orders.Insert(order); err != nil {
			return err
		}
		p.Status, p.Order = PipelinePending, order.ID
	}
	if p.Mode == PipelineRandom && p.firstStep(StepSkipped) == nil {
		p.keepOnly(rand.IntN(len(p.Steps)))
	}
	if err := tx.Pipelines.Insert(p); err != nil {
		return err
	}
	tx.emitPipeline(p, "started", string(p.Mode)+": "+p.Title)
	return tx.advancePipeline(p)
}

func (p *Pipeline) keepOnly(drawn int) {
	for i := range p.Steps {
		if i != drawn {
			p.Steps[i].Status = StepSkipped
		}
	}
}

// bridgesOf gives the bridges that have the agents which are still to work. It refuses an unknown agent, unless failLater.
func (tx *tx) bridgesOf(p *Pipeline, failLater bool) (bridges []string, _ error) {
	var names []string
	for _, step := range p.Steps {
		if step.Status == StepPending {
			names = append(names, step.Agent)
		}
	}
	if p.Talk != nil {
		for _, speaker := range p.Talk.Participants {
			names = append(names, speaker.Agent)
		}
	}
	for _, name := range names {
		bridge, err := tx.bridgeOfAgent(name)
		if err != nil && (!failLater || !isRefusal(err)) {
			return nil, err
		}
		if err == nil && !slices.Contains(bridges, bridge) {
			bridges = append(bridges, bridge)
		}
	}
	return bridges, nil
}

// enterScratch starts the pipeline that waited for an order. With no folder it fails it.
func (tx *tx) enterScratch(order, folder, why string) error {
	id, err := tx.Pipelines.IDByOrder(order)
	if err != nil || id == 0 {
		return err
	}
	return tx.asSystem(func() error {
		return tx.changePipeline(id, func(p *Pipeline) error {
			if folder == "" {
				return tx.endPipeline(p, PipelineFailed, "its scratch folder was not made: "+why)
			}
			p.Status, p.Directory, p.Order = PipelineRunning, folder, ""
			return nil
		})
	})
}

func (tx *tx) advancePipelines(event Event) error {
	if event.Kind == "workbench.restored" {
		return tx.doubtPipelines()
	}
	message, moved := movedMessage(event)
	if !moved {
		return nil
	}
	id, err := tx.Pipelines.IDByMessage(message)
	if err != nil || id == 0 {
		return err
	}
	return tx.changePipeline(id, func(*Pipeline) error { return nil })
}

// doubtPipelines ends those that a snapshot holds as unfinished, since any of their steps may have run since.
func (tx *tx) doubtPipelines() error {
	open, err := tx.Pipelines.List(openPipelineStatuses(), Window{})
	for i := 0; err == nil && i < len(open.Items); i++ {
		err = tx.changePipeline(open.Items[i].ID, func(p *Pipeline) error {
			return tx.endPipeline(p, PipelineFailed, "it was unfinished in the snapshot that was restored, and may have gone on since")
		})
	}
	return err
}

func (tx *tx) changePipeline(id PipelineID, change func(*Pipeline) error) error {
	p, err := tx.pipeline(id)
	if err == nil {
		err = change(p)
	}
	if err != nil {
		return err
	}
	return tx.advancePipeline(p)
}

// advancePipeline does all that the state of a pipeline and its messages calls for, and saves it.
// Calling it again changes nothing, which is why a restart neither loses nor repeats a step.
func (tx *tx) advancePipeline(p *Pipeline) error {
	for i := range p.Steps {
		if err := tx.followMessage(p, &p.Steps[i]); err != nil {
			return err
		}
	}
	for started := true; started && (p.Status == PipelineRunning || p.Status == PipelinePaused); {
		var err error
		switch p.Mode {
		case PipelineConversation:
			started, err = tx.advanceTalk(p)
		case PipelineParallel, PipelineRace:
			started, err = tx.advanceTogether(p)
		default:
			started, err = tx.advanceInOrder(p)
		}
		if err != nil {
			return err
		}
	}
	if err := tx.savePipeline(p); err != nil || !p.Status.Ended() {
		return err
	}
	return tx.dismissGuests(p)
}

// advanceInOrder, like the function of each other mode, reports whether it started a step, which may have failed at once.
func (tx *tx) advanceInOrder(p *Pipeline) (started bool, _ error) {
	switch step := p.firstStep(StepPending, StepRunning, StepFailed, StepUnknown); {
	case step == nil:
		return false, tx.endPipeline(p, PipelineCompleted, "")
	case step.Status == StepFailed || step.Status == StepUnknown:
		return false, tx.endPipeline(p, PipelineFailed, "step "+step.Agent+" "+verdict(step.Status, step.Why))
	case step.Status == StepPending && p.Status == PipelineRunning:
		return true, tx.startStep(p, step)
	}
	return false, nil
}

func (tx *tx) advanceTogether(p *Pipeline) (started bool, _ error) {
	if winner := p.firstStep(StepCompleted); winner != nil && p.Mode == PipelineRace {
		if err := tx.stopSteps(p, StepSkipped, winner.Agent+" finished first"); err != nil {
			return false, err
		}
		return false, tx.endPipeline(p, PipelineCompleted, "")
	}
	if step := p.firstStep(StepPending); step != nil {
		return true, tx.startStep(p, step)
	}
	var failures []string
	for _, step := range p.Steps {
		if step.Status == StepRunning {
			return false, nil
		}
		if step.Status != StepCompleted {
			failures = append(failures, step.Agent+": "+step.Why)
		}
	}
	switch {
	case p.Mode == PipelineRace:
		return false, tx.endPipeline(p, PipelineFailed, "all agents failed")
	case len(failures) > 0:
		return false, tx.endPipeline(p, PipelineFailed, strings.Join(failures, "; "))
	}
	return false, tx.endPipeline(p, PipelineCompleted, "")
}

func (tx *tx) endPipeline(p *Pipeline, status PipelineStatus, why string) error {
	p.Status, p.Why, p.EndedAt = status, why, tx.now
	tx.emitPipeline(p, string(status), cmp.Or(why, p.Title))
	outcome := verdict(status, why)
	if p.Talk != nil && p.Talk.StopReason != "" {
		outcome += fmt.Sprintf(" after %d turns (%s)", p.Talk.Turns, p.Talk.StopReason)
	}
	if p.Started.ByID != 0 {
		tx.notify(Notice{
			Kind: NoticeResult, Subject: p.ID.String(), Title: p.Title, About: p.Started.ByID,
			Text: fmt.Sprintf("the pipeline %s. Its results: `wb pipeline show %s`", clip(outcome, maxTitleChars), p.ID),
		})
	}
	return tx.callBackToChat(p.Callback, p.UUID, fmt.Sprintf("Pipeline %.8s (%s) %s", p.UUID, p.Mode, outcome), "")
}

// dismissGuests archives an ended pipeline's sessions, but for those in which the person has an unknown turn to look at.
func (tx *tx) dismissGuests(p *Pipeline) error {
	leave := map[SessionID]bool{0: true}
	for _, step := range slices.Backward(p.Steps) {
		if !leave[step.SessionID] && !step.Reused && step.Status != StepUnknown {
			if err := tx.dismiss(step.SessionID); err != nil {
				return err
			}
		}
		leave[step.SessionID] = true
	}
	return nil
}
