package core

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// reconcile routes every waiting notice again. What now belongs to another target moves there
// in one summary, and what no longer matters is closed. Settled notices, and those in a wake-up
// that is under way, stay where they are.
func (tx *tx) reconcile() error {
	t, err := tx.team()
	if err != nil {
		return err
	}
	moving := map[SessionID][]*Notice{}
	err = tx.eachNotice(NoticeFilter{Statuses: waitingStatuses()}, func(n *Notice) error {
		holder := n
		if n.Status == NoticeMoved {
			var err error
			if holder, err = tx.Notices.Get(n.Summary); err != nil {
				return err
			}
		}
		to, told := route(*n, t)
		if n.Kind == NoticeSummary || holder.Status == NoticeSent || (told && to == holder.ToID) {
			return nil
		}
		if closed, err := tx.closeIfOutdated(n); closed || err != nil {
			return err
		}
		if !told {
			return tx.settleNotice(n, NoticeClosed, "nobody is left to tell but its author")
		}
		moving[to] = append(moving[to], n)
		return nil
	})
	for _, to := range slices.Sorted(maps.Keys(moving)) {
		if err == nil {
			err = tx.move(moving[to], to)
		}
	}
	return err
}

// move hands notices to a target. The person gets them one by one, since each is a row to act on.
func (tx *tx) move(notices []*Notice, to SessionID) error {
	summary := &Notice{Kind: NoticeSummary, From: SystemName, Level: LevelSession, About: to}
	if to != thePerson {
		if err := tx.placeWith(to, summary); err != nil {
			return err
		}
	}
	for _, n := range notices {
		if to == thePerson {
			if err := tx.moveToPerson(n); err != nil {
				return err
			}
			continue
		}
		left := n.Summary
		n.Status, n.Summary = NoticeMoved, summary.ID
		if err := tx.Notices.Update(n); err != nil {
			return err
		}
		if err := tx.rewriteSummary(left); err != nil {
			return err
		}
	}
	tx.emit(Event{Kind: "notice.moved", Subject: tx.targetNames[to], Session: to, Summary: fmt.Sprint(len(notices))})
	return tx.rewriteSummary(summary.ID)
}

func (tx *tx) moveToPerson(n *Notice) error {
	again := *n
	again.Once, again.Summary, again.WakeUp, again.Failures, again.Shown, again.PossiblySeen = "", 0, 0, 0, false, false
	again.ID = 0
	if err := tx.placeWith(thePerson, &again); err != nil {
		return err
	}
	return tx.settleNotice(n, NoticeClosed, "passed to the person")
}

// rewriteSummary makes a waiting summary say what it still carries, and closes an empty one.
func (tx *tx) rewriteSummary(id NoticeID) error {
	summary, err := tx.Notices.Get(id)
	if err != nil || summary == nil || summary.Status != NoticePending {
		return err
	}
	var lines []string
	err = tx.eachNotice(NoticeFilter{Summary: id, Statuses: []NoticeStatus{NoticeMoved}}, func(n *Notice) error {
		lines = append(lines, "- "+n.Line()+" (was for "+n.To+")")
		return nil
	})
	if err != nil {
		return err
	}
	if len(lines) == 0 {
		return tx.settleNotice(summary, NoticeClosed, "nothing is left in it")
	}
	summary.Title, summary.Text = fmt.Sprintf("%d moved to you", len(lines)), strings.Join(lines, "\n")
	return tx.Notices.Update(summary)
}
