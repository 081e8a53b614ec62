package core

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"
)

func (t *Task) notice(kind NoticeKind, text string) Notice {
	return Notice{Kind: kind, Subject: t.ID.String(), Title: t.Title, Text: text, About: t.AssigneeID, Attempt: t.Attempt}
}

// tellSession notifies a task's session. The person is not interrupted for a task of their own.
func (tx *tx) tellSession(t *Task, kind NoticeKind, text string) {
	if t.Assignee != OwnerName {
		tx.notify(t.notice(kind, text))
	}
}

// tellHolder says what another did to a task, if a session has it.
func (tx *tx) tellHolder(t *Task, what, why string) {
	if t.AssigneeID != 0 && !t.assignedTo(tx.actor) {
		tx.notify(t.notice(NoticeChanged, strings.TrimSuffix(what+": "+why, ": ")))
	}
}

// tellOf raises the notices of an entry in a task's history.
func (tx *tx) tellOf(t *Task, kind, text string) error {
	tx.claimsChanged = tx.claimsChanged || (len(t.Paths) > 0 && !t.Status.claimed())
	switch kind {
	case "added":
		if t.AssigneeID != 0 {
			tx.tellSession(t, NoticeAssigned, "")
		}
	case "claimed":
		return tx.raiseConflicts(t)
	case "reported":
		return cmp.Or(tx.tellOfReport(t, text), tx.startRoundsAfresh(t.AssigneeID))
	case "blocked":
		tx.tellHolder(t, "blocked", text)
		if t.assignedTo(tx.actor) {
			return tx.tellAbove(t, t.notice(NoticeBlocker, text))
		}
	case "unclaimed", "reopened":
		return tx.tellOfFreed(t, text)
	case "unblocked":
		tx.tellHolder(t, "unblocked", text)
	case "cancelled":
		tx.tellHolder(t, "cancelled, so stop working on it", text)
	case "flagged":
		tx.tellSession(t, NoticeChanged, text)
	case "rejected":
		if t.Assignee != OwnerName {
			rejection := t.notice(NoticeRejected, text)
			rejection.Quiet = t.failsRepeatedly()
			tx.notify(rejection)
		}
		return cmp.Or(tx.tellOfFreed(t, text), tx.raiseConflicts(t))
	case "stale":
		tx.notify(t.notice(NoticeStale, text))
	case "accepted":
		if tx.actor.isOwner() {
			tx.notify(t.notice(NoticeAccepted, text))
		}
	}
	return nil
}

// tellOfFreed says that a task which had a session has none, and is ready for another.
func (tx *tx) tellOfFreed(t *Task, why string) error {
	if !t.Ready {
		return nil
	}
	return tx.tellAbove(t, t.notice(NoticeReady, strings.TrimSuffix("nobody holds it now: "+why, ": ")))
}

// tellAbove notifies whoever directs a task's work. Once a task has come back to them 16 times
// since the person last touched it, the agents are going round in a circle, and the person is told instead.
func (tx *tx) tellAbove(t *Task, n Notice) error {
	history, err := tx.Tasks.History(t.ID)
	returns := 0
	for _, record := range history {
		if record.By == OwnerName {
			returns = 0
		} else if record.Kind == "reported" || record.Kind == "blocked" || record.Kind == "unclaimed" {
			returns++
		}
	}
	if returns >= maxRounds && !tx.actor.isOwner() {
		n.Level, n.Text = LevelPerson, fmt.Sprintf("(it has come back %d times, so no agent is woken for it) %s", returns+1, n.Text)
	}
	tx.notify(n)
	return err
}

// tellOfNote wakes a task's session for a note, unless the two have used up their rounds.
func (tx *tx) tellOfNote(t *Task, text string) error {
	if t.Assignee == OwnerName || t.assignedTo(tx.actor) {
		return nil
	}
	note := t.notice(NoticeNote, text)
	if t.AssigneeID != 0 {
		holder, err := tx.session(t.AssigneeID)
		if err != nil {
			return err
		}
		if err := tx.speakTo(holder); CodeOf(err) == Conflict {
			note.Quiet = true
		} else if err != nil {
			return err
		}
	}
	tx.notify(note)
	return nil
}

func (tx *tx) tellOfEdit(before, t *Task, changed []fieldChange) error {
	tx.claimsChanged = tx.claimsChanged || len(before.Paths) > 0
	var fields []string
	for _, c := range changed {
		fields = append(fields, c.field)
	}
	switch {
	case t.Assignee != before.Assignee:
		if before.Status.claimed() {
			tx.tellHolder(before, "given to "+t.Assignee+", so stop working on it", "")
		}
		if t.AssigneeID != 0 {
			tx.tellSession(t, NoticeAssigned, "")
		}
	case t.Status.claimed() && slices.ContainsFunc(fields, func(f string) bool { return f != "labels" && f != "priority" && f != "eta" }):
		tx.tellHolder(t, "edited", strings.Join(fields, ", "))
	}
	return tx.raiseConflicts(t)
}

// Handoff records what passed between a task's holder and another session, and tells that
// session. The task stays where it is.
func (s TaskService) Handoff(ctx context.Context, actor Actor, in TaskHandoff) (TaskChange, error) {
	return s.useVerb(ctx, actor, verbHandoff, in.ID, in, func(tx *tx, t *Task) ([]TaskBrief, error) {
		text, err := cleanText("the text", in.Text)
		if err != nil {
			return nil, err
		}
		if strings.TrimSpace(in.To) == "" {
			return nil, Errorf(Invalid, "name the session that the work goes to; see `wb session list`")
		}
		to, err := tx.addressee(in.To)
		if err != nil {
			return nil, err
		}
		if err := tx.speakTo(to); err != nil {
			return nil, err
		}
		handoff := t.notice(NoticeHandoff, text)
		handoff.About = to.ID
		tx.notify(handoff)
		t.heardFrom(tx.now)
		return nil, tx.record(t, "handoff", strings.TrimSuffix("to "+to.Name+": "+text, ": "))
	})
}

// raiseConflicts tells the deputy, once for each pair of attempts, of other claims on a claimed task's paths.
func (tx *tx) raiseConflicts(t *Task) error {
	if len(t.Paths) == 0 || !t.Status.claimed() {
		return nil
	}
	others, err := tx.tasks(TaskFilter{Statuses: claimedStatuses()}, Window{})
	for i := range others.Items {
		other := &others.Items[i]
		if shared := clash(t, other); shared != "" {
			attempts := []string{fmt.Sprint(t.ID, "/", t.Attempt), fmt.Sprint(other.ID, "/", other.Attempt)}
			slices.Sort(attempts)
			n := t.notice(NoticeConflict, fmt.Sprintf("%s (%s) and %s (%s) both claim %s", t.ID, t.Assignee, other.ID, other.Assignee, shared))
			n.Other, n.Once = other.ID, "conflict "+strings.Join(attempts, " ")
			tx.notify(n)
		}
	}
	return err
}

// clash gives a path on which two holders' live claims overlap, or nothing.
func clash(a, b *Task) string {
	if a.Assignee == b.Assignee || a.Repo != b.Repo || !a.Status.claimed() || !b.Status.claimed() {
		return ""
	}
	for _, mine := range a.Paths {
		if slices.ContainsFunc(b.Paths, func(theirs string) bool { return overlap(mine, theirs) }) {
			return mine
		}
	}
	return ""
}

// overlap reports whether two paths, each a file, a folder or a glob, can name the same file.
func overlap(a, b string) bool {
	segments := func(p string) []string {
		return strings.FieldsFunc(path.Clean("/"+strings.ReplaceAll(p, `\`, "/")), func(r rune) bool { return r == '/' })
	}
	as, bs := segments(a), segments(b)
	for i := range min(len(as), len(bs)) {
		if as[i] == "**" || bs[i] == "**" {
			return true
		}
		forward, _ := path.Match(as[i], bs[i])
		backward, _ := path.Match(bs[i], as[i])
		if as[i] != bs[i] && !forward && !backward && !globsMeet(as[i], bs[i]) {
			return false
		}
	}
	return true
}

// globsMeet reports whether two patterns with a star agree before their first and after their last.
func globsMeet(a, b string) bool {
	if !strings.Contains(a, "*") || !strings.Contains(b, "*") {
		return false
	}
	as, bs := strings.Split(a, "*"), strings.Split(b, "*")
	aEnd, bEnd := as[len(as)-1], bs[len(bs)-1]
	return (strings.HasPrefix(as[0], bs[0]) || strings.HasPrefix(bs[0], as[0])) && (strings.HasSuffix(aEnd, bEnd) || strings.HasSuffix(bEnd, aEnd))
}

// hasReasonToWait reports whether a claim waits for a job or a decision, or its session for an open card that matches.
func (tx *tx) hasReasonToWait(t *Task, cards DecisionFilter) (bool, error) {
	if jobs, err := tx.Jobs.List(true, t.ID, Window{Limit: 1}); err != nil || len(jobs.Items) > 0 {
		return err == nil, err
	}
	if len(t.WaitsForDecisions) > 0 || t.AssigneeID == 0 {
		return len(t.WaitsForDecisions) > 0, nil
	}
	cards.Asker, cards.Statuses = t.AssigneeID, []DecisionStatus{DecisionOpen}
	asked, err := tx.Decisions.List(cards, Window{Limit: 1})
	return len(asked.Items) > 0, err
}

func (tx *tx) flagStaleClaims() error {
	return tx.eachTask(TaskFilter{StaleBy: tx.now}, func(t *Task) error {
		// A question that has not reached the person in this time is stuck on its way.
		waits, err := tx.hasReasonToWait(t, DecisionFilter{WithPerson: true})
		if err != nil {
			return err
		}
		if waits {
			t.heardFrom(tx.now)
			return tx.Tasks.Update(t)
		}
		t.Stale, t.StaleAt = true, time.Time{}
		return tx.record(t, "stale", "no word from "+t.Assignee+" for 2 hours")
	})
}

func (tx *tx) tellOfPassedETAs() error {
	return tx.eachTask(TaskFilter{OverdueBy: tx.now}, func(t *Task) error {
		t.OverdueAt = time.Time{}
		if t.underWay() {
			tx.emitTask(t, "eta_passed", "")
			tx.tellSession(t, NoticeOverdue, "it was due at "+t.ETA.Format(time.RFC3339)+". Give a new ETA with `wb task progress`.")
		}
		return tx.Tasks.Update(t)
	})
}

// setETA also sets the time at which the ETA's passing is told.
func (tx *tx) setETA(t *Task, text string) (err error) {
	// A span that waited in an outbox counts from when it was written.
	eta, err := parseMoment("eta", text, tx.localNow().Add(-tx.actor.Waited))
	if err != nil || eta.Equal(t.ETA) {
		return err
	}
	if t.ETA, t.OverdueAt = eta, eta; !eta.IsZero() {
		tx.dueIn(eta.Sub(tx.now))
	}
	return nil
}
