package core

import (
	"cmp"
	"slices"
	"time"
)

// routing is what a transaction leaves for its end, when the state is final.
type routing struct {
	notices []*Notice
	// woken are the sessions that may have something to be sent.
	woken []SessionID
	// teamChanged says that a notice which waits may now belong elsewhere.
	teamChanged bool
	// knownTeam and targetNames are read once, unless the team changes.
	knownTeam   *team
	targetNames map[SessionID]string
}

// notify routes a notice of the actor's action when the transaction ends.
func (tx *tx) notify(n Notice) {
	n.From, n.FromID = cmp.Or(n.From, tx.actor.Name), tx.actor.Session
	if n.From == SystemName {
		n.FromID = 0
	}
	n.Level = cmp.Or(n.Level, n.Kind.level())
	tx.notices = append(tx.notices, &n)
}

func (tx *tx) wake(id SessionID) {
	if id != thePerson && !slices.Contains(tx.woken, id) {
		tx.woken = append(tx.woken, id)
	}
}

func (tx *tx) changeTeam() { tx.teamChanged, tx.knownTeam = true, nil }

// finishRouting closes the notices that the transaction made pointless, places the new ones, and
// then sends each session what it can now take.
func (tx *tx) finishRouting() error {
	if tx.teamChanged {
		if err := tx.acceptUncheckedChoices(); err != nil {
			return err
		}
	}
	if err := tx.closeOutdated(); err != nil {
		return err
	}
	for i := 0; i < len(tx.notices); i++ { //nolint:intrange // Placing one can add another.
		if err := tx.place(tx.notices[i]); err != nil {
			return err
		}
	}
	if tx.teamChanged {
		if err := tx.reconcile(); err != nil {
			return err
		}
	}
	for _, id := range tx.woken {
		if err := tx.dispatch(id); err != nil {
			return err
		}
	}
	return nil
}

func (tx *tx) team() (team, error) {
	if tx.knownTeam != nil {
		return *tx.knownTeam, nil
	}
	members, err := tx.Sessions.Members()
	t := team{targets: map[SessionID]SessionID{}}
	tx.targetNames = map[SessionID]string{thePerson: OwnerName}
	for _, m := range members {
		t.targets[m.ID], tx.targetNames[m.ID] = m.Target, m.Name
		if m.Role == RoleController {
			t.controller = m.ID
		}
		if m.Role == RoleDeputy {
			t.deputy = m.ID
		}
	}
	tx.knownTeam = &t
	return t, err
}

// place stores a notice for whoever it is routed to. It leaves ID 0 if that is nobody.
func (tx *tx) place(n *Notice) error {
	t, err := tx.team()
	if err != nil {
		return err
	}
	to, told := route(*n, t)
	if !told {
		return nil
	}
	if why, err := tx.outdated(n); err != nil || why != "" {
		return err
	}
	return tx.placeWith(to, n)
}

func (tx *tx) placeWith(to SessionID, n *Notice) error {
	if n.Kind == NoticeIncident {
		n.Once = n.Subject + " to " + to.String()
	}
	if n.Once != "" {
		if earlier, err := tx.Notices.ByOnce(n.Once); err != nil || earlier != nil {
			return err
		}
	}
	if _, err := tx.team(); err != nil {
		return err
	}
	n.ToID, n.To, n.Status, n.CreatedAt = to, tx.targetNames[to], NoticePending, tx.now
	if err := tx.Notices.Insert(n); err != nil {
		return err
	}
	if err := tx.replaceOlder(n); err != nil {
		return err
	}
	tx.wake(to)
	if to == thePerson && n.Kind == NoticeQuestion {
		return tx.bringToPerson(n.Subject)
	}
	return nil
}

// replaceOlder closes the waiting notices that a newer one of their kind says better.
func (tx *tx) replaceOlder(n *Notice) error {
	if !slices.Contains([]NoticeKind{NoticeOverdue, NoticeReady, NoticeAssigned, NoticeStale, NoticeRelay, NoticeDecision, NoticeSubmitted}, n.Kind) {
		return nil
	}
	return tx.eachNotice(NoticeFilter{Subjects: []string{n.Subject}, Statuses: waitingStatuses()}, func(older *Notice) error {
		if older.Kind != n.Kind || older.ID == n.ID {
			return nil
		}
		return tx.settleNotice(older, NoticeClosed, "replaced by "+n.ID.String())
	})
}

func waitingStatuses() []NoticeStatus   { return []NoticeStatus{NoticePending, NoticeMoved} }
func unsettledStatuses() []NoticeStatus { return []NoticeStatus{NoticePending, NoticeSent} }

func (tx *tx) eachNotice(filter NoticeFilter, do func(*Notice) error) error {
	list, err := tx.Notices.List(filter, Window{})
	for i := 0; err == nil && i < len(list.Items); i++ {
		err = do(&list.Items[i])
	}
	return err
}

// settleNotice ends a notice, and with a summary those that it carries.
func (tx *tx) settleNotice(n *Notice, status NoticeStatus, why string) error {
	wasMoved := n.Status == NoticeMoved
	n.Status, n.Why, n.SettledAt, n.SkipAt = status, why, tx.now, time.Time{}
	if err := tx.Notices.Update(n); err != nil {
		return err
	}
	if wasMoved && status == NoticeClosed {
		return tx.rewriteSummary(n.Summary)
	}
	if n.Kind != NoticeSummary {
		return nil
	}
	return tx.eachNotice(NoticeFilter{Summary: n.ID, Statuses: []NoticeStatus{NoticeMoved}}, func(carried *Notice) error {
		return tx.settleNotice(carried, status, why)
	})
}
