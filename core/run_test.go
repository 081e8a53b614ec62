package core_test

import (
	"fmt"
	"testing"
	"time"

	"wb/core"
)

func (s *stage) askAs(actor core.Actor, in core.RunStart) core.Run {
	s.t.Helper()
	in.Agent = "codex"
	return do(s.world, s.Runs.Start, actor, in)
}

func TestAStickySessionBelongsToOneCredentialKeyAndDirectory(t *testing.T) {
	s := newStage(t)
	secret := do(s.world, s.Tokens.Create, s.owner, core.TokenCreate{Name: "bot", Kind: "owner"}).Secret
	bot, err := s.Tokens.Authenticate(s.ctx, core.Credentials{Secret: secret})
	s.ok(err)
	for i, c := range []struct {
		actor core.Actor
		in    core.RunStart
		want  core.SessionID
	}{
		{s.owner, core.RunStart{Here: "/a"}, 1},
		{s.owner, core.RunStart{Here: "/b"}, 1},
		{bot, core.RunStart{}, 2},
		{s.owner, core.RunStart{Key: "review"}, 3},
		{s.owner, core.RunStart{Directory: "/b"}, 4},
		{s.owner, core.RunStart{}, 4},
		{s.owner, core.RunStart{Directory: "/a/"}, 1},
		{s.owner, core.RunStart{}, 1},
		{s.owner, core.RunStart{Key: " Review"}, 3},
	} {
		c.in.Text = "hello"
		if got := s.askAs(c.actor, c.in).SessionID; got != c.want {
			t.Errorf("request %d went to %s, want %s", i, got, c.want)
		}
		s.says("codex", "hi")
	}
	codex := do(s.world, s.Definitions.Agents, bot, core.None{}).Items[0]
	equal(s.world, "what the bot is shown", fmt.Sprint(codex.ID, " ", codex.Status, " ", len(codex.StickySessions)), "codex online 1")
	equal(s.world, "ended", do(s.world, s.Runs.End, s.owner, core.StickyRef{Agent: "Codex"}).Total, 2)
	equal(s.world, "sessions left", s.activeSessions(), 2)
	equal(s.world, "after the end", s.askAs(s.owner, core.RunStart{Text: "hello"}).SessionID, 5)
}

func TestAStickySessionEndsAfterADayWithNoTurn(t *testing.T) {
	s := newStage(t)
	s.askAs(s.owner, core.RunStart{Text: "one"})
	s.pass(25 * time.Hour)
	s.says("codex", "a long turn")
	s.pass(23 * time.Hour)
	s.send("ask-codex", "typed in Chat")
	s.says("codex", "hi")
	s.pass(23 * time.Hour)
	equal(s.world, "sessions", s.activeSessions(), 1)
	s.pass(time.Hour)
	equal(s.world, "sessions", s.activeSessions(), 0)
}

func TestARepeatedRequestJoinsItsRunUntilItsCallerHasTheEnd(t *testing.T) {
	s := newStage(t)
	request := core.RunStart{Text: "deploy", Retried: true}
	run := s.askAs(s.owner, request)
	equal(s.world, "in flight", s.askAs(s.owner, request).ID, run.ID)
	s.restart()
	s.connectHosts()
	s.says("codex", "deployed")
	equal(s.world, "ended while its caller was away", s.askAs(s.owner, request).Reply, "deployed")
	s.nothingIsSent()

	_, err := s.Runs.Follow(s.ctx, s.owner, run.ID, time.Hour, nil)
	s.ok(err)
	equal(s.world, "asked again on purpose", s.askAs(s.owner, request).Message, 2)
	s.says("codex", "again")
	s.pass(time.Minute)
	equal(s.world, "long after", s.askAs(s.owner, request).Message, 3)
	equal(s.world, "a job", s.askAs(s.owner, core.RunStart{Text: "deploy", Job: true}).Message, 4)
}

func TestAWrongDirectoryDoesNotSpoilTheNextRequest(t *testing.T) {
	s := newStage(t)
	run := s.askAs(s.owner, core.RunStart{Text: "one", Directory: "/forbidden"})
	s.ends("codex", core.OrderFailed, "agents may not run in /forbidden")
	equal(s.world, "why", do(s.world, s.Runs.Show, s.owner, core.Ref{ID: run.ID}).Why, "agents may not run in /forbidden")
	s.askAs(s.owner, core.RunStart{Text: "two"})
	equal(s.world, "the next directory", s.turn("codex").Session.Directory, "")
}

func TestAJobIsNeitherTimedOutForgottenNorRunAgain(t *testing.T) {
	s := newStage(t)
	job := core.Ref{ID: s.askAs(s.owner, core.RunStart{Text: "train", Job: true}).ID}
	order := s.turn("codex")
	equal(s.world, "the prompt", order.Message.Text, "train")
	s.post(order, core.OrderResult{Outcome: core.OrderDelivered})
	s.pass(time.Hour)
	equal(s.world, "after an hour", do(s.world, s.Runs.Show, s.owner, job).Status, core.RunRunning)

	s.post(order, core.OrderResult{Outcome: core.OrderUnknown, HostIdle: true})
	s.restart()
	s.connectHosts()
	s.pass(48 * time.Hour)
	s.nothingIsSent()
	equal(s.world, "two days later", do(s.world, s.Runs.Show, s.owner, job).Status, core.RunUnknown)
}

func TestAQueuedRunIsCancelledAtOnceAndARunningOneIsStopped(t *testing.T) {
	s := newStage(t)
	running, queued := s.askAs(s.owner, core.RunStart{Text: "one"}), s.askAs(s.owner, core.RunStart{Text: "two"})
	equal(s.world, "the queued one", do(s.world, s.Runs.Cancel, s.owner, core.Ref{ID: queued.ID}).Status, core.RunCancelled)
	refused(s.world, s.Runs.Cancel, s.register("other", core.RoleDeputy), core.Ref{ID: running.ID}, core.Forbidden, "another's run")
	equal(s.world, "the running one", do(s.world, s.Runs.Cancel, s.owner, core.Ref{ID: running.ID}).Stopping, true)
	equal(s.world, "stops", len(s.ordered(core.OrderStop)), 1)
	equal(s.world, "the same words now", s.askAs(s.owner, core.RunStart{Text: "one"}).Message, 3)
}
