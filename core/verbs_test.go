package core_test

import (
	"fmt"
	"strings"
	"testing"

	"wb/core"
)

func withheld(s core.Session, code core.Code) string {
	var verbs []string
	for _, one := range s.Withheld {
		if one.Code == code {
			verbs = append(verbs, one.Verb)
		}
	}
	return strings.Join(verbs, " ")
}

func TestASessionsVerbsFollowItsHostItsTurnAndTheCaller(t *testing.T) {
	w := ableWorld(t)
	agent := w.manage("agent", core.RoleExecutor)
	verbs := func(actor core.Actor) string {
		return strings.Join(do(w, w.Sessions.List, actor, core.SessionList{All: true}).Items[0].Verbs, " ")
	}
	equal(w, "while idle", verbs(w.owner), "send send_files pause edit model move target test fork rewind compact open archive")
	equal(w, "its own", verbs(agent), "edit test archive")
	equal(w, "unsupported", withheld(w.session("agent"), core.Unsupported), "restart inspect delete")

	w.send("agent", "work")
	w.post(w.onlyOrder(core.OrderDeliver), core.OrderResult{Outcome: core.OrderDelivered})
	equal(w, "during a turn", verbs(w.owner), "send send_files steer stop pause edit model target test archive")
	equal(w, "held up", withheld(w.session("agent"), core.Conflict), "move files fork rewind compact open")
	refused(w, w.Sessions.Compact, w.owner, core.Ref{ID: "agent"}, core.Conflict, "busy with M-1")

	do(w, w.Sessions.Archive, w.owner, core.Ref{ID: "agent"})
	equal(w, "once archived", fmt.Sprint(verbs(w.owner), w.session("agent").Withheld), "[{delete unsupported this version cannot}]")
}

func TestOnlyATurnOfThePresentConversationIsOfferedForRewinding(t *testing.T) {
	w := ableWorld(t)
	w.manage("agent", "")
	w.chat("agent", "one")
	equal(w, "an answered turn", fmt.Sprint(w.message("1").Verbs), "[rewind]")
	do(w, w.Sessions.Edit, w.owner, core.SessionEdit{ID: "agent", Directory: new("/elsewhere")})
	w.post(w.newOrders()[1], core.OrderResult{Outcome: core.OrderDone, NativeID: "fresh"})
	w.send("agent", "lost")
	w.post(w.onlyOrder(core.OrderDeliver), core.OrderResult{Outcome: core.OrderUnknown})
	w.send("agent", "queued")

	var verbs [][]string
	for _, m := range do(w, w.Sessions.History, w.owner, core.SessionHistory{ID: "agent"}).Items {
		verbs = append(verbs, m.Verbs)
	}
	equal(w, "from before a move, unknown and queued", fmt.Sprint(verbs), "[[] [resolve] [cancel]]")
}

func TestCardsAreListedInTheirGroups(t *testing.T) {
	w := newWorld(t)
	for range 3 {
		do(w, w.Decisions.Add, w.owner, core.DecisionAdd{Card: core.Card{Title: "which", Options: []core.Option{{Label: "this"}, {Label: "that"}}}})
	}
	do(w, w.Decisions.Answer, w.owner, core.DecisionAnswer{ID: "2", Response: core.Response{Option: 1}})
	do(w, w.Decisions.Withdraw, w.owner, core.DecisionReason{ID: "3"})
	groups := func(closed bool) (all string) {
		for _, d := range do(w, w.Decisions.List, w.owner, core.DecisionList{Closed: &closed}).Items {
			all += fmt.Sprint(d.ID, " ", d.Group, ";")
		}
		return all
	}
	equal(w, "not closed", groups(false), "D-2 under_way;D-1 for_you;")
	equal(w, "closed", groups(true), "D-3 closed;")
	refused(w, w.Decisions.List, w.owner, core.DecisionList{Closed: new(true), Status: []string{"open"}}, core.Invalid, "either")
}
