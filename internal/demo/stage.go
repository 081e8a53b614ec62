package demo

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"wb/core"
)

// stage is where the story is played. After a step fails, later ones do nothing.
type stage struct {
	ctx context.Context
	wb  *core.Workbench
	err error

	now time.Time
	// behind is the time.Duration by which the story's clock is behind now.
	behind atomic.Int64

	bridge core.Actor
	orders *core.OrderStream
	// woken holds the wake-ups whose turns run, and pending the other turns that were ordered.
	woken, pending []core.Order
	// did holds what each session will say of its wake-up.
	did    map[string][]string
	actors map[string]core.Actor
	// ids holds each task's id by its key, and keys the reverse.
	ids, keys map[string]string
}

// act runs one use case, which takes the story a little time.
func act[In, Out any](s *stage, useCase func(context.Context, core.Actor, In) (Out, error), actor core.Actor, in In) (out Out) {
	if s.err != nil {
		return out
	}
	s.pass(25 * time.Second)
	out, err := useCase(s.ctx, actor, in)
	if err != nil {
		s.err = fmt.Errorf("%s, %T: %w", actor.Name, in, err)
	}
	return out
}

func (s *stage) clock() time.Time     { return s.now.Add(-time.Duration(s.behind.Load())) }
func (s *stage) pass(d time.Duration) { s.behind.Add(-int64(d)) }

func (s *stage) ago(d time.Duration) {
	s.rest()
	s.behind.Store(int64(d))
}

func (s *stage) date(fromNow time.Duration) string { return s.now.Add(fromNow).Format(time.DateOnly) }

func (s *stage) apply(who string, plan core.Plan) {
	for _, task := range act(s, s.wb.Tasks.Apply, s.actors[who], plan).Tasks {
		s.ids[task.Key], s.keys[task.ID] = task.ID, task.Key
	}
}

// finish takes a task from its claim to its acceptance.
func (s *stage) finish(who, key, summary, evidence string) {
	s.claim(who, key)
	s.report(who, key, summary)
	s.accept(key, evidence)
}

func (s *stage) claim(who, key string) {
	act(s, s.wb.Tasks.Claim, s.actors[who], core.Ref{ID: s.ids[key]})
}

func (s *stage) progress(who, key, text, eta string) {
	act(s, s.wb.Tasks.Progress, s.actors[who], core.TaskProgress{ID: s.ids[key], Text: text, ETA: eta})
}

func (s *stage) note(who, key, text string) {
	act(s, s.wb.Tasks.Note, s.actors[who], core.TaskNote{ID: s.ids[key], Text: text})
}

func (s *stage) block(who, key, why string) {
	act(s, s.wb.Tasks.Block, s.actors[who], core.TaskReason{ID: s.ids[key], Why: why})
}

func (s *stage) report(who, key, summary string, attachments ...core.Attachment) {
	s.pass(47 * time.Minute)
	report := core.TaskReport{ID: s.ids[key], Summary: summary, Attachments: attachments}
	if checked(key) {
		report.Commit = commit(summary)
	}
	act(s, s.wb.Tasks.Report, s.actors[who], report)
	s.serve(0)
	s.did[who] = append(s.did[who], "Reported "+s.ids[key]+".")
}

func (s *stage) reject(key, why string) {
	s.pass(6 * time.Minute)
	act(s, s.wb.Tasks.Reject, s.actors[reviewer], core.TaskReason{ID: s.ids[key], Why: why})
	s.did[reviewer] = append(s.did[reviewer], "Sent "+s.ids[key]+" back.")
}

func (s *stage) accept(key, evidence string) {
	s.pass(18 * time.Minute)
	act(s, s.wb.Tasks.Accept, s.actors[planner], core.TaskAccept{ID: s.ids[key], AcceptTerms: core.AcceptTerms{Evidence: evidence}})
	s.serve(0)
	s.did[planner] = append(s.did[planner], "Accepted "+s.ids[key]+". "+evidence)
}

func (s *stage) cancel(key, why string) {
	act(s, s.wb.Tasks.Cancel, s.actors[planner], core.TaskReason{ID: s.ids[key], Why: why})
}

func (s *stage) release(version string) {
	act(s, s.wb.Versions.Release, s.actors[person], core.Ref{ID: version})
}

// look has the person see all that has changed so far.
func (s *stage) look() {
	status := act(s, s.wb.Views.Status, s.actors[person], core.None{})
	act(s, s.wb.Views.Seen, s.actors[person], core.OverviewSeen{Seq: status.Seq})
}
