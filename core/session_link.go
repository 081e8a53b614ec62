package core

import (
	"cmp"
	"context"
	"crypto/rand"
	"strings"
)

const linkTestText = "[wb] Link test from wb, not from the person. Use no tools, and reply with only this word: "

// Test sends a session a nonce to send back. TestResult says how far it has come.
func (s SessionService) Test(ctx context.Context, actor Actor, in Ref) (LinkTest, error) {
	return write(ctx, s.engine, actor, mayNote, "test a session", in, func(tx *tx) (LinkTest, error) {
		session, err := tx.sessionFor("test", in.ID)
		if err != nil {
			return LinkTest{}, err
		}
		message, err := tx.queue(session, Message{From: SystemName, Text: linkTestText + "WB" + rand.Text()[:8]})
		return message.linkTest(session), err
	})
}

// TestResult says how the latest test of a session stands.
func (s SessionService) TestResult(ctx context.Context, actor Actor, in Ref) (LinkTest, error) {
	return read(ctx, s.engine, actor, mayRead, "read a session's test", func(tx *tx) (LinkTest, error) {
		session, err := tx.findSession(in.ID)
		if err != nil {
			return LinkTest{}, err
		}
		tests, err := tx.Messages.List(MessageFilter{Session: session.ID, From: SystemName, NoWakeUps: true}, Window{Limit: 1})
		if err != nil || len(tests.Items) == 0 {
			return LinkTest{}, cmp.Or(err, Errorf(NotFound, "%s has not been tested; run `wb session test %s`", session.Name, session.Name))
		}
		err = tx.explain(&tests.Items[0])
		return tests.Items[0].linkTest(session), err
	})
}

func (m *Message) linkTest(session *Session) LinkTest {
	test := LinkTest{ID: m.ID, Status: "passed", Session: session.Name}
	answered := m.Status == MessageAnswered
	for i, passed := range []bool{true, answered || !m.DeliveredAt.IsZero(), answered, answered && strings.Contains(m.Reply, strings.TrimPrefix(m.Text, linkTestText))} {
		step := LinkStep{Name: []string{"queued", "delivered", "answered", "mirrored"}[i], Status: "passed"}
		switch {
		case test.Status != "passed":
			step.Status = "not_reached"
		case passed:
		case answered:
			test.Status, step.Status = "failed", "failed"
			step.Why, step.Fix = "the reply that reached wb lacks the nonce: "+orNone(clip(m.Reply, 80)), "test again; if the host shows a reply that wb does not, see `wb logs`"
		case m.Status.Pending():
			test.Status, step.Status, step.Why, step.Fix = "running", "waiting", m.Why, m.fix(session)
		default:
			test.Status, step.Status, step.Why, step.Fix = "failed", "failed", m.Why, m.fix(session)
		}
		test.Steps = append(test.Steps, step)
	}
	return test
}

// fix says what to do about a message that has not been answered.
func (m *Message) fix(session *Session) string {
	switch m.Wait {
	case WaitBridgeOffline:
		return "run `wb up` on the machine where " + session.Host + " runs"
	case WaitQueuePaused, WaitLimit:
		return "run `wb session restart " + session.Name + "`"
	case WaitNotOpen:
		return "open the conversation in " + session.Host + " again"
	case WaitOwnPrompt:
		return "answer the prompt where the conversation is open"
	case WaitPaused:
		return "run `wb resume " + session.Name + "`"
	case WaitUnknownAhead:
		return "settle " + session.Head.String() + " with `wb message resolve`"
	case "":
	default:
		return "wait for the turns ahead of it to end"
	}
	switch {
	case m.Status.Pending():
		return ""
	case session.Problem == ProblemAuthMissing:
		return "log in to " + session.Host + " on its own machine"
	case session.Problem == ProblemRateLimited:
		return "test again once the limit has reset"
	}
	return "see `wb doctor` and `wb logs`"
}
