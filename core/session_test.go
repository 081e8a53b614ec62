package core_test

import (
	"fmt"
	"testing"

	"wb/core"
)

func (w *world) inAgent(nativeID, as string) (core.Actor, error) {
	return w.Tokens.Authenticate(w.ctx, core.Credentials{Secret: w.secret, Host: "codex", NativeID: nativeID, Session: as})
}

func TestTheFirstSessionWithAHostIsTheController(t *testing.T) {
	w := newWorld(t)
	equal(w, "roles", fmt.Sprint(w.register("script", "").Role, " ", w.manage("first", "").Role, " ", w.manage("second", "").Role), "executor controller executor")
	refused(w, w.Sessions.Register, w.owner, core.SessionRegister{Name: "rival", Role: "Controller"}, core.Conflict, "first is the controller")
	grab := core.SessionEdit{ID: "second", Role: new("controller"), Handover: true}
	refused(w, w.Sessions.Edit, w.as("second"), grab, core.Forbidden, "from its holder")

	do(w, w.Sessions.Edit, w.as("first"), grab)

	equal(w, "after the handover", fmt.Sprint(w.session("first").Role, " ", w.session("second").Role), "executor controller")
}

func TestAnAgentIsNeverTheOwnerOrAnotherSession(t *testing.T) {
	w := newWorld(t)
	w.register("other", core.RoleDeputy)
	stranger, err := w.inAgent("thread-1", "other")
	w.ok(err)
	refused(w, w.Tasks.List, stranger, core.TaskList{}, core.Forbidden, "wb session attach")

	attached := do(w, w.Sessions.Attach, stranger, core.SessionAttach{})
	agent, err := w.inAgent("thread-1", "")
	w.ok(err)

	equal(w, "the caller", agent.Name+" "+string(agent.Role), "codex controller")
	equal(w, "attaching again", do(w, w.Sessions.Attach, agent, core.SessionAttach{Name: "lead"}).ID, attached.ID)
	refused(w, w.Tokens.Create, agent, core.TokenCreate{Name: "mine"}, core.Forbidden, "the person")
	_, err = w.inAgent("thread-1", "other")
	equal(w, "acting as another", core.CodeOf(err), core.Forbidden)
	_, err = w.inAgent("", "lead")
	equal(w, "acting as another, with no id", core.CodeOf(err), core.Forbidden)
}

func TestTheFourFactsAreSeparate(t *testing.T) {
	w := newWorld(t)
	facts := func() string {
		s := w.session("agent")
		return fmt.Sprint(s.Facts.Registered.Holds, s.Facts.BridgeOnline.Holds, s.Facts.ModelReplied.Holds, s.Facts.Verified.Holds, " ", s.Activity)
	}
	w.manage("agent", "")
	equal(w, "once started", facts(), "true true false false idle")
	w.send("agent", "hello")
	order := w.onlyOrder(core.OrderDeliver)
	equal(w, "while sending", facts(), "true true false false unknown")
	w.post(order, core.OrderResult{Outcome: core.OrderDelivered})
	equal(w, "once delivered", facts(), "true true false false working")
	w.post(order, core.OrderResult{Outcome: core.OrderDone, Reply: "hi"})
	equal(w, "once answered", facts(), "true true true false idle")
	w.restart()
	equal(w, "after a crash", facts(), "true false true false unknown")
}

func TestASessionStartsOnlyOnAHostThatABridgeHas(t *testing.T) {
	w := newWorld(t)
	refused(w, w.Sessions.New, w.owner, core.SessionNew{Name: "a", Host: "codex"}, core.Conflict, "wb up")
	w.connect()
	refused(w, w.Sessions.New, w.owner, core.SessionNew{Name: "a", Host: "absent"}, core.Unsupported, "install it")
	refused(w, w.Sessions.New, w.owner, core.SessionNew{Name: "a", Host: "typo"}, core.Invalid, "codex")
	for _, name := range []string{"", "Owner", "s-4", "12", "two words", "-flag", "../up"} {
		refused(w, w.Sessions.New, w.owner, core.SessionNew{Name: name, Host: "codex"}, core.Invalid, "name")
	}
}

func TestRenamingASessionKeepsItsTasks(t *testing.T) {
	w := newWorld(t)
	do(w, w.Tasks.Claim, w.register("old", ""), core.Ref{ID: w.add("work")})
	do(w, w.Sessions.Edit, w.owner, core.SessionEdit{ID: "old", Name: new("new")})
	equal(w, "assignee", do(w, w.Tasks.Report, w.as("new"), core.TaskReport{ID: "1", Summary: "done"}).Assignee, "new")
}

func TestTokensAreRevokedAndRotatedForGood(t *testing.T) {
	w := newWorld(t)
	works := func(secret string) bool {
		_, err := w.Tokens.Authenticate(w.ctx, core.Credentials{Secret: secret})
		return err == nil
	}
	keyed := w.owner
	keyed.Key = "k"
	viewer := do(w, w.Tokens.Create, keyed, core.TokenCreate{Name: "wall"})
	equal(w, "the secret of a repeat", do(w, w.Tokens.Create, keyed, core.TokenCreate{Name: "wall"}).Secret, "")
	_, err := w.Tokens.Authenticate(w.ctx, core.Credentials{Secret: viewer.Secret, Session: w.register("agent", "").Name})
	equal(w, "a viewer as a session", core.CodeOf(err), core.Forbidden)

	rotated := do(w, w.Tokens.Rotate, w.owner, core.Ref{ID: "wall"})
	equal(w, "old and new", fmt.Sprint(works(viewer.Secret), works(rotated.Secret)), "false true")
	do(w, w.Tokens.Revoke, w.owner, core.Ref{ID: "wall"})
	equal(w, "revoked", works(rotated.Secret), false)

	refused(w, w.Tokens.Revoke, w.owner, core.Ref{ID: "owner"}, core.Conflict, "rotate")
	do(w, w.Tokens.Rotate, w.owner, core.Ref{ID: "owner"})
	w.ok(w.Tokens.Adopt(w.ctx, core.OwnerTokenName, w.secret))
	equal(w, "a rotated secret left in the home", works(w.secret), false)
}
