package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/term"
)

// progressCell colours the status of a pipeline or of a step.
func progressCell[Status ~string](p *printer, status Status) cell {
	styles := map[string]term.Style{"running": p.theme.Active, "completed": p.theme.Good, "failed": p.theme.Bad, "unknown": p.theme.Warn, "paused": p.theme.Warn}
	return cell{string(status), styles[string(status)]}
}

func (p *printer) pipelineHead(pipeline core.Pipeline) []cell {
	return []cell{p.id(pipeline.ID), progressCell(p, pipeline.Status), {text: string(pipeline.Mode)}, {text: clip(pipeline.Title, 80)}, p.muted(stamped(pipeline.Started))}
}

func (p *printer) pipelineStep(step core.PipelineStep) []cell {
	remarks := []string{onlyIf(step.Injected, "injected"), onlyIf(step.Reused, "from the earlier run"), onlyIf(step.Message != 0, step.Message.String())}
	if !step.EndedAt.IsZero() && !step.Injected {
		remarks = append(remarks, step.EndedAt.Sub(step.StartedAt).Round(100*time.Millisecond).String())
	}
	return []cell{{text: fmt.Sprintf("%d. %s", step.Number, step.Agent)}, progressCell(p, step.Status), p.muted(join(append(remarks, clip(step.Why, 300))))}
}

func (p *printer) pipelineEnd(pipeline core.Pipeline) {
	if talk := pipeline.Talk; talk != nil {
		p.field("turns", remarked(fmt.Sprintf("%d of %d", talk.Turns, talk.MaxTurns), labelled("stopped by", string(talk.StopReason))))
	}
	p.field("directory", onlyIf(pipeline.Scratch, pipeline.Directory))
	p.field("why", pipeline.Why)
}

func (p *printer) pipeline(pipeline core.Pipeline) {
	p.row(p.pipelineHead(pipeline)...)
	p.table(rowsOf(pipeline.Steps, p.pipelineStep))
	p.pipelineEnd(pipeline)
}

func (p *printer) pipelineDetail(pipeline core.Pipeline) {
	p.row(p.pipelineHead(pipeline)...)
	p.field("rerun of", onlyIf(pipeline.RerunOf != 0, pipeline.RerunOf.String()))
	for _, step := range pipeline.Steps {
		p.stepWithResult(step)
	}
	p.pipelineEnd(pipeline)
}

func (p *printer) stepWithResult(step core.PipelineStep) {
	p.row(p.pipelineStep(step)...)
	p.indented(cmp.Or(onlyIf(step.Injected, step.Prompt), step.Result))
}

// watchPipeline prints each step as it starts, and its result as it ends.
func (a *app) watchPipeline(ctx context.Context, id string) error {
	var shown core.Pipeline
	err := a.await(ctx, awaited{
		concerns: func(event *core.Event) bool { return event.Subject == shown.ID.String() },
		overhear: func(frame client.Frame) error {
			for _, step := range shown.Steps {
				if step.Status == core.StepRunning {
					a.tellOfCard(frame.Event, step.SessionID)
				}
			}
			return nil
		},
		look: func(ctx context.Context) (bool, error) {
			latest, err := call(ctx, a, api.PipelineShow, core.Ref{ID: id})
			if err != nil {
				return false, err
			}
			if !a.json {
				a.out.pipelineChanges(shown, latest)
			}
			shown = latest
			return shown.Status.Ended(), a.out.flush()
		},
	})
	if !shown.Status.Ended() {
		return cmp.Or(err, ctx.Err())
	}
	if shown.Status != core.PipelineCompleted {
		return errors.Join(a.print(shown, func() {}), core.Errorf(core.Conflict, "%s ended as %s; `wb pipeline rerun %[1]s` starts it again", shown.ID, shown.Status))
	}
	return a.print(shown, func() {})
}

func (p *printer) pipelineChanges(before, now core.Pipeline) {
	if before.ID == 0 && !now.Status.Ended() {
		p.row(p.pipelineHead(now)...)
	}
	for i, step := range now.Steps {
		switch {
		case step.Status == core.StepPending || (i < len(before.Steps) && before.Steps[i].Status == step.Status):
		case step.Status == core.StepRunning:
			p.row(p.pipelineStep(step)...)
		default:
			p.stepWithResult(step)
		}
	}
	if now.Status.Ended() || (before.ID != 0 && before.Status != now.Status && before.Status != core.PipelinePending) {
		p.row(p.pipelineHead(now)...)
	}
	if now.Status.Ended() {
		p.pipelineEnd(now)
	}
}
