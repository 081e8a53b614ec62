package core_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"wb/core"
)

// stage is a world whose bridge has three hosts, and keeps the turns that it has been sent.
type stage struct {
	*world
	// turns holds the open deliver orders by host, and others all the rest.
	turns  map[string][]core.Order
	others []core.Order
}

func newStage(t *testing.T) *stage {
	t.Helper()
	s := &stage{world: newWorld(t), turns: map[string][]core.Order{}}
	s.connectHosts()
	return s
}

func (s *stage) connectHosts() {
	var hosts []core.Host
	for _, name := range []string{"codex", "claude", "qwen"} {
		hosts = append(hosts, core.Host{Name: name, Available: true})
	}
	s.orders = do(s.world, s.Bridges.Connect, s.bridge, core.BridgeHello{Machine: "desk", Hosts: hosts})
	s.turns = map[string][]core.Order{}
}

func (s *stage) collect() {
	for _, order := range s.newOrders() {
		if order.Kind == core.OrderDeliver {
			s.turns[order.Session.Host] = append(s.turns[order.Session.Host], order)
		} else {
			s.others = append(s.others, order)
		}
	}
}

// turn takes the oldest turn that a host has been sent.
func (s *stage) turn(host string) core.Order {
	s.t.Helper()
	if s.collect(); len(s.turns[host]) == 0 {
		s.t.Fatalf("%s has been sent nothing; the others have %+v", host, s.turns)
	}
	order := s.turns[host][0]
	s.turns[host] = s.turns[host][1:]
	return order
}

// says answers a host's turn, and gives its prompt.
func (s *stage) says(host, reply string) string {
	s.t.Helper()
	order := s.turn(host)
	s.post(order, core.OrderResult{Outcome: core.OrderDone, Reply: reply, NativeID: "thread-" + order.Session.Name})
	return order.Message.Text
}

func (s *stage) ends(host string, outcome core.OrderOutcome, why string) {
	s.t.Helper()
	s.post(s.turn(host), core.OrderResult{Outcome: outcome, Why: why, HostIdle: true})
}

func (s *stage) nothingIsSent() {
	s.t.Helper()
	s.collect()
	for host, turns := range s.turns {
		if len(turns) > 0 {
			s.t.Errorf("%s was sent %q, want nothing", host, turns[0].Message.Text)
		}
	}
}

func (s *stage) ordered(kind core.OrderKind) (orders []core.Order) {
	s.collect()
	for _, order := range s.others {
		if order.Kind == kind {
			orders = append(orders, order)
		}
	}
	return orders
}

// pipelineOf makes steps of "agent: prompt" and "agent>name: prompt".
func pipelineOf(mode string, steps ...string) core.PipelineRun {
	in := core.PipelineRun{Mode: mode}
	for _, step := range steps {
		head, prompt, _ := strings.Cut(step, ": ")
		agent, name, _ := strings.Cut(head, ">")
		in.Steps = append(in.Steps, core.PlannedStep{Agent: agent, Prompt: prompt, OutputAs: name})
	}
	return in
}

func (s *stage) start(in core.PipelineRun) core.Ref {
	s.t.Helper()
	return core.Ref{ID: do(s.world, s.Pipelines.Run, s.owner, in).ID.String()}
}

func (s *stage) pipeline(ref core.Ref) core.Pipeline {
	s.t.Helper()
	return do(s.world, s.Pipelines.Show, s.owner, ref)
}

// stands compares a pipeline with "status: step step | why", where a step is its status or status=result.
func (s *stage) stands(ref core.Ref, want string) {
	s.t.Helper()
	p := s.pipeline(ref)
	got := []string{string(p.Status) + ":"}
	for _, step := range p.Steps {
		got = append(got, strings.TrimSuffix(string(step.Status)+"="+step.Result, "="))
	}
	equal(s.world, ref.ID, strings.TrimSuffix(strings.Join(got, " ")+" | "+p.Why, " | "), want)
}

func (s *stage) activeSessions() int {
	return do(s.world, s.Sessions.List, s.owner, core.SessionList{}).Total
}

func TestASequenceHandsResultsOnAsTextAndSurvivesARestart(t *testing.T) {
	s := newStage(t)
	in := pipelineOf("Sequence", "Codex>code: write {{what}} {{ what }} {{unset}}", "claude: review {{code}} of {{{what}}}")
	in.Context = map[string]string{"what": "a parser"}
	p := s.start(in)
	first := s.turn("codex")
	equal(s.world, "the first prompt", first.Message.Text, "write a parser {{ what }} {{unset}}")
	equal(s.world, "it is told to take tasks", strings.Contains(first.Session.Instructions, "wb brief"), false)
	s.post(first, core.OrderResult{Outcome: core.OrderDelivered})
	do(s.world, s.Bridges.Text, s.bridge, core.OrderText{ID: first.ID, Text: "half"})
	s.stands(p, "running: running=half pending")

	s.restart()
	s.connectHosts()
	equal(s.world, "the order after a restart", s.turn("codex").ID, first.ID)
	for range 2 {
		s.post(first, core.OrderResult{Outcome: core.OrderDone, Reply: "{{what}}.go"})
	}
	equal(s.world, "the second prompt", s.says("claude", "fine"), "review {{what}}.go of {a parser}")
	s.nothingIsSent()
	s.stands(p, "completed: completed={{what}}.go completed=fine")
	equal(s.world, "sessions left", s.activeSessions(), 0)
	equal(s.world, "by its UUID", s.pipeline(core.Ref{ID: strings.ToUpper(s.pipeline(p).UUID)}).ID.String(), p.ID)
}

func TestASequenceStopsAtAFailureAndIsRerunFromThere(t *testing.T) {
	s := newStage(t)
	p := s.start(pipelineOf("", "codex>code: write", "claude: review {{code}}", "qwen: ship"))
	s.says("codex", "v1")
	refused(s.world, s.Pipelines.Rerun, s.owner, core.PipelineRerun{ID: p.ID}, core.Conflict, "is running")
	s.ends("claude", core.OrderFailed, "no login")
	s.nothingIsSent()
	s.stands(p, "failed: completed=v1 failed pending | step claude failed: no login")
	refused(s.world, s.Pipelines.Rerun, s.owner, core.PipelineRerun{ID: p.ID, From: new(3)}, core.Conflict, "rerun from step 2")
	refused(s.world, s.Pipelines.Rerun, s.owner, core.PipelineRerun{ID: p.ID, From: new(4)}, core.Invalid, "out of range")

	again := core.Ref{ID: do(s.world, s.Pipelines.Rerun, s.owner, core.PipelineRerun{ID: p.ID, Prompt: "skim {{code}}"}).ID.String()}
	equal(s.world, "the new prompt", s.says("claude", "ok"), "skim v1")
	s.says("qwen", "shipped")
	s.nothingIsSent()
	s.stands(again, "completed: completed=v1 completed=ok completed=shipped")
	s.stands(p, "failed: completed=v1 failed pending | step claude failed: no login")
}

func TestAStepWhoseOutcomeIsUnknownIsNotRunAgain(t *testing.T) {
	s := newStage(t)
	p := s.start(pipelineOf("", "codex>n: migrate", "claude: check {{n}}"))
	lost := s.turn("codex")
	s.post(lost, core.OrderResult{Outcome: core.OrderUnknown, Why: "the bridge died", HostIdle: true})
	s.restart()
	s.connectHosts()
	s.pass(time.Hour)
	s.nothingIsSent()
	const why = " | step codex has an unknown outcome, and is not run again: the bridge died"
	s.stands(p, "failed: unknown pending"+why)
	equal(s.world, "its session is left for the person", s.activeSessions(), 1)

	s.post(lost, core.OrderResult{Outcome: core.OrderDone, Reply: "7 rows"})
	s.nothingIsSent()
	s.stands(p, "failed: completed=7 rows pending"+why)
	do(s.world, s.Pipelines.Rerun, s.owner, core.PipelineRerun{ID: p.ID})
	equal(s.world, "the rerun goes on after it", s.says("claude", "ok"), "check 7 rows")
	s.nothingIsSent()
}

func TestARestoreEndsEveryUnfinishedPipeline(t *testing.T) {
	s := newStage(t)
	paused := s.start(pipelineOf("", "codex: one", "claude: two"))
	do(s.world, s.Pipelines.Pause, s.owner, paused)
	s.says("codex", "1")
	s.restart()
	_, err := s.Restored(s.ctx)
	s.ok(err)
	s.stands(paused, "failed: completed=1 pending | it was unfinished in the snapshot that was restored, and may have gone on since")
}

func TestParallelWaitsForAllAndARerunMendsOnlyWhatFailed(t *testing.T) {
	s := newStage(t)
	p := s.start(pipelineOf("parallel", "codex: a", "claude: b", "qwen: c"))
	refused(s.world, s.Pipelines.Pause, s.owner, p, core.Conflict, "no later step")
	s.ends("codex", core.OrderFailed, "no login")
	s.ends("qwen", core.OrderCancelled, "")
	s.stands(p, "running: failed running failed")
	s.says("claude", "B")
	s.stands(p, "failed: failed completed=B failed | codex: no login; qwen: the turn was stopped")

	again := core.Ref{ID: do(s.world, s.Pipelines.Rerun, s.owner, core.PipelineRerun{ID: p.ID}).ID.String()}
	s.says("codex", "A")
	s.says("qwen", "C")
	s.nothingIsSent()
	s.stands(again, "completed: completed=A completed=B completed=C")
}

func TestARaceOutlastsAFailureAndStopsItsLosers(t *testing.T) {
	s := newStage(t)
	p := s.start(pipelineOf("race", "codex: go", "claude: go", "qwen: go"))
	s.ends("codex", core.OrderFailed, "no login")
	s.stands(p, "running: failed running running")
	equal(s.world, "stops after a failure", len(s.ordered(core.OrderStop)), 0)

	loser := s.turn("claude")
	s.says("qwen", "won")
	if stops := s.ordered(core.OrderStop); len(stops) != 1 || stops[0].Message.ID != loser.Message.ID {
		t.Errorf("stops = %+v, want one of %s", stops, loser.Message.ID)
	}
	s.post(loser, core.OrderResult{Outcome: core.OrderDone, Reply: "too late"})
	s.stands(p, "completed: failed skipped completed=won")
	equal(s.world, "sessions left", s.activeSessions(), 0)

	lost := s.start(pipelineOf("race", "codex: go", "claude: go"))
	s.ends("codex", core.OrderFailed, "x")
	s.ends("claude", core.OrderFailed, "y")
	s.stands(lost, "failed: failed failed | all agents failed")
}

func TestRandomRunsOneStepAndCanDrawAny(t *testing.T) {
	s := newStage(t)
	drawn := map[string]bool{}
	// A fair draw misses one of two steps 64 times running once in 2^63.
	for i := 0; i < 64 && len(drawn) < 2; i++ {
		p := s.start(pipelineOf("random", "codex: a", "claude: b"))
		host, want := "codex", "completed: completed=ok skipped"
		if s.pipeline(p).Steps[0].Status == core.StepSkipped {
			host, want = "claude", "completed: skipped completed=ok"
		}
		drawn[s.says(host, "ok")] = true
		s.nothingIsSent()
		s.stands(p, want)
	}
	equal(s.world, "steps ever drawn", len(drawn), 2)
}

func TestASequenceIsPausedInjectedIntoAndCancelled(t *testing.T) {
	s := newStage(t)
	p := s.start(pipelineOf("", "codex: one", "claude: two", "qwen: three"))
	equal(s.world, "verbs", fmt.Sprint(do(s.world, s.Pipelines.Pause, s.owner, p).Verbs), "[resume inject cancel]")
	s.says("codex", "1")
	do(s.world, s.Pipelines.Inject, s.owner, core.PipelineInject{ID: p.ID, Text: "be brief\r\n"})
	s.nothingIsSent()
	s.stands(p, "paused: completed=1 pending pending")
	listed := func(in core.PipelineList) int { return do(s.world, s.Pipelines.List, s.owner, in).Total }
	equal(s.world, "open while it is paused", listed(core.PipelineList{}), 1)

	do(s.world, s.Pipelines.Resume, s.owner, p)
	second := s.turn("claude")
	equal(s.world, "the prompt", second.Message.Text, "two\n\n[the person]: be brief")
	refused(s.world, s.Pipelines.Cancel, s.register("other", core.RoleExecutor), p, core.Forbidden, "another's pipeline")
	do(s.world, s.Pipelines.Cancel, s.owner, p)
	equal(s.world, "stops", len(s.ordered(core.OrderStop)), 1)
	s.post(second, core.OrderResult{Outcome: core.OrderDone, Reply: "2"})
	s.nothingIsSent()
	s.stands(p, "cancelled: completed=1 cancelled pending | cancelled by owner")
	refused(s.world, s.Pipelines.Resume, s.owner, p, core.Conflict, "has ended")
	equal(s.world, "open and all", fmt.Sprint(listed(core.PipelineList{}), listed(core.PipelineList{All: true})), "0 1")
}

func TestAStepPastItsTimeoutIsStoppedUnlessItsBridgeIsAway(t *testing.T) {
	s := newStage(t)
	in := pipelineOf("", "codex: think")
	in.Steps[0].Timeout = "90"
	p := s.start(in)
	order := s.turn("codex")
	s.pass(5 * time.Minute)
	s.post(order, core.OrderResult{Outcome: core.OrderDelivered})
	s.pass(89 * time.Second)
	s.restart()
	s.pass(time.Second)
	s.stands(p, "running: running")

	s.connectHosts()
	s.pass(90 * time.Second)
	s.stands(p, "failed: failed | step codex failed: it ran past its timeout of 1m30s")
	equal(s.world, "stops", len(s.ordered(core.OrderStop)), 1)
}

func TestWhatCannotBeSentFailsItsStepAndNotTheResultBeforeIt(t *testing.T) {
	s := newStage(t)
	p := s.start(pipelineOf("", "codex>big: write", "claude: "+strings.Repeat("{{big}}", 100_000)))
	s.says("codex", strings.Repeat("x", 100_000))
	if got := s.pipeline(p); got.Status != core.PipelineFailed || got.Steps[0].Status != core.StepCompleted || !strings.Contains(got.Why, "limit of 1 MiB") {
		t.Errorf("the pipeline is %s (%s), want it failed at the limit after step 1", got.Status, got.Why)
	}
}

func TestASessionHearsOfItsPipelineAndItsStepsCannotStartMore(t *testing.T) {
	s := newStage(t)
	lead := s.register("lead", core.RoleController)
	do(s.world, s.Pipelines.Run, lead, pipelineOf("", "codex: write"))
	step := s.as("p1-codex")
	refused(s.world, s.Pipelines.Run, step, pipelineOf("", "codex: again"), core.Forbidden, "an attached session")
	refused(s.world, s.Runs.Start, step, core.RunStart{Agent: "codex", Text: "again"}, core.Forbidden, "an attached session")
	equal(s.world, "the prompt", s.says("codex", "done"), "[wb] Request M-1 from the session lead, not from the person. Your reply goes back to it.\n\nwrite")

	notices := do(s.world, s.Notices.List, s.owner, core.NoticeList{To: "lead"}).Items
	if len(notices) != 1 || notices[0].Line() != `result P-1 "write": the pipeline completed. Its results: `+"`wb pipeline show P-1`" {
		t.Errorf("notices = %+v, want one of the result", notices)
	}
}

func TestABadPipelineIsRefusedWhole(t *testing.T) {
	s := newStage(t)
	with := func(in core.PipelineRun, change func(*core.PipelineRun)) core.PipelineRun {
		change(&in)
		return in
	}
	talk := talkOf("codex", "claude")
	for _, c := range []struct {
		in   core.PipelineRun
		code core.Code
		says string
	}{
		{pipelineOf("loop", "codex: a"), core.Invalid, "invalid mode: loop"},
		{pipelineOf("race"), core.Invalid, "steps required"},
		{pipelineOf("", "codex: a", "kiro: b"), core.NotFound, "are: codex, claude, qwen"},
		{pipelineOf("", "codex: a", "claude:  "), core.Invalid, "the prompt of step 2"},
		{pipelineOf("", "codex>{{x}}: a"), core.Invalid, "without braces"},
		{core.PipelineRun{Steps: make([]core.PlannedStep, 101)}, core.TooLarge, "at most 100"},
		{with(pipelineOf("", "codex: a"), func(in *core.PipelineRun) { in.Steps[0].Timeout = "soon" }), core.Invalid, "such as 90s"},
		{with(pipelineOf("", "codex: a"), func(in *core.PipelineRun) { in.Topic = "x" }), core.Invalid, "belong to the mode conversation"},
		{with(pipelineOf("", "codex: a"), func(in *core.PipelineRun) { in.Directory, in.Scratch = "/a", true }), core.Invalid, "not both"},
		{talkOf("codex"), core.Invalid, "at least 2 participants"},
		{with(talk, func(in *core.PipelineRun) { in.Topic = " " }), core.Invalid, "requires a topic"},
		{with(talk, func(in *core.PipelineRun) { in.MaxTurns = new(0) }), core.Invalid, "use 1 to 200"},
		{with(talk, func(in *core.PipelineRun) { in.StopConditions = []string{"tired"} }), core.Invalid, "not a stop condition"},
	} {
		refused(s.world, s.Pipelines.Run, s.owner, c.in, c.code, c.says)
	}
}
