package core

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

const (
	briefRows       = 5
	briefTitleBytes = 60
)

// Brief tells the caller its role, its tasks and what to do next.
func (s ViewService) Brief(ctx context.Context, actor Actor, _ None) (Brief, error) {
	return read(ctx, s.engine, actor, mayRead, "read its brief", func(tx *tx) (brief Brief, err error) {
		brief = Brief{Caller: actor.Caller, Tasks: []TaskBrief{}, Ready: []TaskBrief{}, Review: []TaskBrief{}}
		if actor.may(mayWork) {
			if err := tx.briefWork(&brief); err != nil {
				return brief, err
			}
		}
		if actor.may(mayPlan) {
			if err := tx.briefReview(&brief); err != nil {
				return brief, err
			}
		}
		if err := tx.briefMail(&brief); err != nil {
			return brief, err
		}
		brief.Next = brief.nextStep(actor)
		if question, err := tx.questionHeld(); err != nil {
			return brief, err
		} else if question != 0 {
			brief.Next = fmt.Sprintf("Answer the question %[1]s with `wb decision withdraw %[1]s --why ANSWER`, or `wb decision forward %[1]s`. Then: ", question) + brief.Next
		}
		if card, err := tx.cardForPerson(); err != nil {
			return brief, err
		} else if card != 0 {
			brief.Next = fmt.Sprintf("%[1]s waits for your answer; see `wb decision show %[1]s`.", card)
		}
		if brief.Inbox > 0 {
			brief.Next = "Read `wb inbox`, act on it and `wb inbox ack`. Then: " + brief.Next
		}
		return brief, nil
	})
}

func (tx *tx) briefWork(brief *Brief) error {
	own := tx.ownTasks()
	for _, status := range []TaskStatus{TaskDoing, TaskBlocked, TaskTodo, TaskDone} {
		own.Statuses = []TaskStatus{status}
		list, err := tx.tasks(own, Window{Limit: briefRows})
		if err != nil {
			return err
		}
		brief.Tasks, brief.TasksTotal = appendBriefly(brief.Tasks, list.Items), brief.TasksTotal+list.Total
	}
	if len(brief.Tasks) > 0 && brief.Tasks[0].Status == TaskDoing {
		return nil
	}
	ready, total, err := tx.claimable(briefRows)
	brief.Ready, brief.ReadyTotal = appendBriefly(brief.Ready, ready), total
	return err
}

func (tx *tx) briefReview(brief *Brief) error {
	others := TaskFilter{Statuses: []TaskStatus{TaskDone}, NotAssigneeID: tx.actor.SessionID, AwaitsReview: true}
	done, err := tx.tasks(others, Window{Limit: briefRows})
	brief.Review, brief.ReviewTotal = appendBriefly(brief.Review, done.Items), done.Total
	return err
}

func (tx *tx) briefMail(brief *Brief) error {
	if !tx.actor.may(mayNote) {
		return nil
	}
	waiting, err := tx.Notices.List(NoticeFilter{To: &tx.actor.SessionID, Statuses: []NoticeStatus{NoticePending}}, Window{Limit: 1})
	if brief.Inbox = waiting.Total; err != nil || !tx.actor.may(mayJudge) {
		return err
	}
	submitted, err := tx.Decisions.List(DecisionFilter{Statuses: []DecisionStatus{DecisionSubmitted}}, Window{Limit: briefRows})
	for _, d := range submitted.Items {
		brief.Submitted = append(brief.Submitted, d.ID)
	}
	return err
}

// cardForPerson gives the person the oldest card that waits for their answer, and anyone else 0.
func (tx *tx) cardForPerson() (DecisionID, error) {
	if !tx.actor.isOwner() {
		return 0, nil
	}
	open, err := tx.Decisions.List(DecisionFilter{Statuses: []DecisionStatus{DecisionOpen}, WithPerson: true}, Window{})
	if len(open.Items) == 0 {
		return 0, err
	}
	return open.Items[len(open.Items)-1].ID, err
}

// questionHeld gives the oldest question whose way up stops at the actor, or 0. Its notice may
// have been handled long ago.
func (tx *tx) questionHeld() (held DecisionID, err error) {
	if tx.actor.SessionID == 0 || !tx.actor.may(mayPlan) {
		return 0, nil
	}
	t, err := tx.team()
	if err != nil {
		return 0, err
	}
	err = tx.eachDecision(DecisionFilter{Kind: DecisionQuestion, Statuses: []DecisionStatus{DecisionOpen}}, func(d *Decision) error {
		if held != 0 || d.WithPerson {
			return nil
		}
		latest, err := tx.Notices.List(NoticeFilter{Subjects: []string{d.ID.String()}, Kind: NoticeQuestion, Newest: true}, Window{Limit: 1})
		for _, n := range latest.Items {
			if to, _ := route(n, t); to == tx.actor.SessionID {
				held = d.ID
			}
		}
		return err
	})
	return held, err
}

func appendBriefly(rows []TaskBrief, tasks []Task) []TaskBrief {
	for _, t := range tasks[:min(len(tasks), briefRows-len(rows))] {
		if len(t.Title) > briefTitleBytes {
			t.Title = strings.ToValidUTF8(t.Title[:briefTitleBytes-len("…")], "") + "…"
		}
		t.WaitsFor = t.WaitsFor[:min(len(t.WaitsFor), 3)]
		rows = append(rows, t.TaskBrief)
	}
	return rows
}

func (b Brief) nextStep(actor Actor) string {
	own := func(status TaskStatus) TaskID {
		if i := slices.IndexFunc(b.Tasks, func(t TaskBrief) bool { return t.Status == status }); i >= 0 {
			return b.Tasks[i].ID
		}
		return 0
	}
	// Work whose check has passed is with the controller already.
	unpassed := slices.IndexFunc(b.Review, func(t TaskBrief) bool { return t.Proof != ProofCheckPassed })
	switch {
	case len(b.Submitted) > 0:
		return fmt.Sprintf("Check the person's answer (`wb decision show %[1]s`), then `wb decision accept %[1]s` or `wb decision return %[1]s --why TEXT`.", b.Submitted[0])
	case actor.Role == RoleLiaison:
		return "Relay the person's words with `wb request TEXT`, and answer their questions from `wb task list`."
	case !actor.may(mayWork):
		return "You can only read: see `wb task list`."
	case len(b.Review) > 0 && actor.may(mayJudge):
		return fmt.Sprintf("Check %[1]s against its criteria (`wb task show %[1]s`), then `wb task accept %[1]s --evidence TEXT` or `wb task reject %[1]s --why TEXT`.", b.Review[0].ID)
	case unpassed >= 0:
		return fmt.Sprintf("Check %[1]s against its criteria (`wb task show %[1]s`); pass it up with `wb escalate --kind acceptance --task %[1]s TEXT`, or `wb task reject %[1]s --why TEXT`.", b.Review[unpassed].ID)
	case own(TaskDoing) != 0:
		return fmt.Sprintf("Go on with %[1]s (`wb task show %[1]s`); when it meets its criteria, `wb task report %[1]s --summary TEXT`.", own(TaskDoing))
	case len(b.Ready) > 0:
		return fmt.Sprintf("`wb task claim` takes %s.", b.Ready[0].ID)
	case own(TaskBlocked) != 0:
		return fmt.Sprintf("%[1]s is blocked; once it can go on, `wb task unblock %[1]s`.", own(TaskBlocked))
	case actor.may(mayPlan) && b.TasksTotal == 0:
		return "Nothing waits for you. Plan a request with `wb version add` and `wb task add`; otherwise stop here."
	}
	return "Nothing is ready for you. End your turn, and do not poll."
}
