package core

import (
	"cmp"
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
		holder, err := tx.holderOf(n)
		if err != nil {
			return err
		}
		if n.Kind == NoticeSummary || !t.movesOn(n, holder) {
			return nil
		}
		to, told := route(*n, t)
		if closed, err := tx.closeIfOutdated(n); closed || err != nil {
			return err
		}
		if !told && n.Level == LevelSession {
			return cmp.Or(tx.settleNotice(n, NoticeClosed, n.To+" was archived"), tx.recoverNamed(wakeIncident(n.ToID)))
		}
		if !told {
			return tx.settleNotice(n, NoticeClosed, "nobody is left to tell but its author")
		}
		known, err := tx.knowsOfIncident(to, n)
		if err != nil {
			return err
		}
		if known || slices.ContainsFunc(moving[to], func(m *Notice) bool { return m.Kind == NoticeIncident && m.Subject == n.Subject }) {
			return tx.settleNotice(n, NoticeClosed, tx.targetNames[to]+" has been told of it")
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
		left := n.MovedInto
		n.Status, n.MovedInto = NoticeMoved, summary.ID
		if err := tx.Notices.Update(n); err != nil {
			return err
		}
		if err := tx.rewriteSummary(left); err != nil {
			return err
		}
	}
	tx.emit(Event{Kind: "notice.moved", Subject: tx.targetNames[to], SessionID: to, Summary: fmt.Sprint(len(notices))})
	return tx.rewriteSummary(summary.ID)
}

func (tx *tx) moveToPerson(n *Notice) error {
	again := *n
	again.ID, again.Once, again.MovedInto, again.WakeUp, again.Shown, again.PossiblySeen = 0, "", 0, 0, false, false
	if n.untaken() {
		again.Text = strings.TrimSpace("(" + n.origin() + ") " + n.Text)
	}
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
	err = tx.eachNotice(carriedBy(id), func(n *Notice) error {
		lines = append(lines, "- "+n.line()+" ("+n.origin()+")")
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

// origin says where a notice that has moved comes from.
func (n *Notice) origin() string {
	if n.untaken() {
		return "was for " + n.To + ", and three wake-ups failed to deliver it"
	}
	return "was for " + n.To
}

// movesOn reports whether a notice waits with its holder, and belongs elsewhere.
func (t team) movesOn(n, holder *Notice) bool {
	to, told := route(*n, t)
	return holder.Status == NoticePending && (!told || to != holder.ToID)
}
