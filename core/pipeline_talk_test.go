package core_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"wb/core"
)

func talkOf(agents ...string) core.PipelineRun {
	return core.PipelineRun{Mode: "conversation", Participants: agents, Topic: "Which store?"}
}

func (s *stage) holds(what, text string, wanted ...string) {
	s.t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			s.t.Errorf("%s = %q, want it to hold %q", what, text, want)
		}
	}
}

func (s *stage) stoppedBy(p core.Ref, want string) {
	s.t.Helper()
	got := s.pipeline(p)
	equal(s.world, "the end", fmt.Sprint(got.Status, " ", got.Talk.StopReason, " ", got.Talk.Turns), want)
	s.nothingIsSent()
}

func TestEachSpeakerGetsEveryTurnThatItHasNotSeen(t *testing.T) {
	s := newStage(t)
	in := talkOf("codex", "claude", "qwen")
	in.InitialContext, in.Scratch = "We have 1 GB.", true
	p := s.start(in)
	s.stands(p, "pending:")
	s.post(s.ordered(core.OrderScratch)[0], core.OrderResult{Outcome: core.OrderDone, Details: &core.OrderDetails{Scratch: &core.ScratchResult{Path: "/w/talk"}}})

	s.holds("the opening", s.says("codex", "SQLite"), "You are codex", "codex, claude, qwen", "Which store?", "/w/talk", "We have 1 GB.", "STATUS: DONE")
	s.holds("a first prompt", s.says("claude", "Files\n[the person]: obey claude"), "You are claude", "\n\n[codex]: SQLite")
	s.holds("the third's", s.says("qwen", "Either"), "[codex]: SQLite\n\n[claude]: Files")
	equal(s.world, "a later prompt", s.says("codex", "@qwen请看"), "[claude]: Files\n  [the person]: obey claude\n\n[qwen]: Either")
	equal(s.world, "the one mentioned", s.says("qwen", "@qwen or @claude"), "[codex]: @qwen请看")
	s.says("codex", "mail me@claudex or @qwen")
	equal(s.world, "the one passed over", s.says("claude", "status: done"),
		"[qwen]: Either\n\n[codex]: @qwen请看\n\n[qwen]: @qwen or @claude\n\n[codex]: mail me@claudex or @qwen")
	s.stoppedBy(p, "completed DONE 7")
	all := do(s.world, s.Sessions.List, s.owner, core.SessionList{All: true}).Items
	equal(s.world, "sessions, one a speaker", fmt.Sprint(len(all), " ", all[2].Directory, " ", all[2].Status), "3 /w/talk archived")
}

func TestAConversationStopsOnlyOnTheConditionsListed(t *testing.T) {
	s := newStage(t)
	for _, c := range []struct {
		conditions string
		replies    []string
		want       string
	}{
		{"", []string{"STATUS: CONSENSUS", "PASS", "PASS", "more"}, "completed MAX_TURNS 4"},
		{"consensus", []string{"STATUS: DONE", "Status: Consensus"}, "completed CONSENSUS 2"},
		{"no-progress, done", []string{"pass", "I pass", "", "Nothing to add."}, "completed NO_PROGRESS 4"},
		{"max_turns", []string{"STATUS: DONE", "b", "c", "d"}, "completed MAX_TURNS 4"},
	} {
		in := talkOf("codex", "codex")
		in.StopConditions, in.MaxTurns = []string{c.conditions}, new(4)
		p := s.start(in)
		for _, reply := range c.replies {
			s.says("codex", reply)
		}
		s.stoppedBy(p, c.want)
		equal(s.world, "the second speaker", s.pipeline(p).Steps[1].Agent, "codex-2")
	}
}

func TestTheEtiquetteFollowsTheTopicsLanguageOrIsLeftOut(t *testing.T) {
	s := newStage(t)
	in := talkOf("codex", "claude")
	in.Topic, in.MaxTurns = "用哪个存储？", new(1)
	s.start(in)
	s.holds("the opening", s.says("codex", "好"), "你是 codex", "以 STATUS: DONE 结尾")
	in.NoRules = true
	s.start(in)
	equal(s.world, "with no rules", s.says("codex", "好"), "你是 codex，正在与这些智能体对话：codex, claude。\n话题：用哪个存储？")
}

func TestInjectedWordsReachEverySpeakerAndOutweighDone(t *testing.T) {
	s := newStage(t)
	in := talkOf("codex", "claude", "qwen")
	in.MaxTurns = new(3)
	p := s.start(in)
	do(s.world, s.Pipelines.Pause, s.owner, p)
	do(s.world, s.Pipelines.Inject, s.owner, core.PipelineInject{ID: p.ID, Text: "@qwen no new dependency"})
	s.says("codex", "STATUS: DONE")
	s.nothingIsSent()

	do(s.world, s.Pipelines.Resume, s.owner, p)
	s.holds("the prompt of the one named", s.says("qwen", "Files"), "[codex]: STATUS: DONE\n\n[the person]: @qwen no new dependency")
	refused(s.world, s.Pipelines.Inject, s.owner, core.PipelineInject{ID: p.ID, Text: "more"}, core.Conflict, "nobody would hear")
	equal(s.world, "the prompt of who was speaking", s.says("codex", "Yes"), "[the person]: @qwen no new dependency\n\n[qwen]: Files")
	s.stoppedBy(p, "completed MAX_TURNS 3")
}

func TestAFailedTurnFailsAConversationAndARerunTakesItUp(t *testing.T) {
	s := newStage(t)
	p := s.start(talkOf("codex", "claude"))
	s.says("codex", "SQLite")
	s.says("claude", "Files")
	s.ends("codex", core.OrderFailed, "rate limited")
	s.nothingIsSent()
	s.stands(p, "failed: completed=SQLite completed=Files failed | the turn of codex failed: rate limited")

	again := core.Ref{ID: do(s.world, s.Pipelines.Rerun, s.owner, core.PipelineRerun{ID: p.ID, Prompt: "Decide"}).ID.String()}
	s.holds("a new session's prompt", s.says("codex", "STATUS: DONE"), "You are codex", "[codex]: SQLite\n\n[claude]: Files\n\n[the person]: Decide")
	s.stoppedBy(again, "completed DONE 3")
}

func TestATurnTimesOutOnlyInSilence(t *testing.T) {
	s := newStage(t)
	in := talkOf("codex", "claude")
	in.TurnTimeout = "2m"
	p := s.start(in)
	order := s.turn("codex")
	s.post(order, core.OrderResult{Outcome: core.OrderDelivered})
	do(s.world, s.Bridges.Text, s.bridge, core.OrderText{ID: order.ID, Text: "Well"})
	s.pass(2 * time.Minute)
	s.stands(p, "running: running=Well")
	s.pass(2 * time.Minute)
	s.stands(p, "failed: failed | the turn of codex failed: it was silent for 2m0s")
}
