package bridge

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/config"
	"wb/internal/fakemodel"
)

// prompted has a session ask to make the file name, and returns when the card is open.
func (r *rig) prompted(session, name string) (message, card core.Ref) {
	r.t.Helper()
	r.model.On("make "+name, fakemodel.Escalate("touch "+name))
	message = r.send(session, "make "+name)
	waiting := await(r, api.SessionShow, core.Ref{ID: session}, "a card", func(s core.Session) bool { return s.Prompt != 0 })
	return message, core.Ref{ID: waiting.Prompt.String()}
}

func (r *rig) decide(card core.Ref, verdict core.Verdict, text string) {
	r.t.Helper()
	call(r, api.DecisionAnswer, core.DecisionAnswer{ID: card.ID, Response: core.Response{Verdict: verdict, Text: text}})
}

func (r *rig) wantFile(name string, want bool) {
	r.t.Helper()
	if _, err := os.Stat(filepath.Join(r.project, name)); (err == nil) != want {
		r.t.Errorf("looking for %s gave %v, want it there: %t", name, err, want)
	}
}

func TestOnlyThePersonsYesPermits(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.runBridge()
	r.newSession("lead")

	message, card := r.prompted("lead", "refused")
	if d := call(r, api.DecisionShow, card); !strings.Contains(d.Operation, "touch refused") {
		t.Errorf("the card's operation is %q, want the command", d.Operation)
	}
	r.decide(card, core.VerdictRefuse, "not on a Friday")
	r.settled(message, core.MessageAnswered)
	r.wantFile("refused", false)
	if requests := r.model.Requests(); !strings.Contains(requests[len(requests)-1].Body, "not on a Friday") {
		t.Error("the reason for the refusal did not reach the model")
	}

	message, card = r.prompted("lead", "stopped")
	call(r, api.SessionStop, core.Ref{ID: "lead"})
	r.settled(message, core.MessageCancelled)
	r.wantFile("stopped", false)
	if d := call(r, api.DecisionShow, card); d.Status != core.DecisionWithdrawn {
		t.Errorf("the stopped turn's card is %s, want withdrawn", d.Status)
	}

	message, card = r.prompted("lead", "approved")
	r.wire.cut()
	r.awaitBridge(core.BridgeOffline)
	r.decide(card, core.VerdictApprove, "")
	r.wire.mend()
	r.settled(message, core.MessageAnswered)
	r.wantFile("approved", true)
}

func TestAYesThatFindsNoHostWaitingPermitsNothingAndSaysSo(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	kill := r.spawnBridge()
	r.newSession("lead")
	message, card := r.prompted("lead", "orphan")
	kill()
	r.awaitBridge(core.BridgeOffline)
	r.decide(card, core.VerdictApprove, "")

	r.runBridge()

	r.settled(message, core.MessageFailed)
	await(r, api.DecisionShow, card, "word that nothing was permitted", func(d core.DecisionDetail) bool { return strings.Contains(d.Why, "nothing was permitted") })
	r.wantFile("orphan", false)
}

func TestATurnThatWaitsOnThePersonHoldsNoSlot(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.setup.Settings.MaxTurns = new(1)
	r.runBridge()
	for _, name := range []string{"asker", "other"} {
		call(r, api.SessionNew, core.SessionNew{Name: name, Host: r.host, Role: "executor"})
	}
	message, card := r.prompted("asker", "late")

	r.converse("other", "may I go first?")

	r.decide(card, core.VerdictApprove, "")
	r.settled(message, core.MessageAnswered)
	r.wantFile("late", true)
}

func TestTheWorkstationsReadOnlyModeHolds(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	edit := r.runBridgeOnLiveSettings()
	r.startSession("lead")
	r.model.On("write anyway", fakemodel.Run("touch inside"), fakemodel.Escalate("touch outside"))

	edit(func(s *config.Bridge) { s.Permission = "read-only" })

	r.settled(r.send("lead", "write anyway"), core.MessageAnswered)
	r.wantFile("inside", false)
	r.wantFile("outside", false)
	if cards := call(r, api.DecisionList, core.DecisionList{All: true}); len(cards.Items) > 0 {
		t.Errorf("a read-only session raised %+v", cards.Items)
	}
}

func TestAConsultIsReadOnlyWhateverTheConfigAllows(t *testing.T) {
	t.Parallel()
	if got := permissionOf(core.OrderSession{Role: core.RoleConsult}, config.Bridge{Permission: "full"}); got != "read-only" {
		t.Errorf("a consult's permission is %s", got)
	}
}
