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
	// claimsChanged says that a conflict may be over, though its own task is as it was.
	claimsChanged bool
	// routed counts the events whose subjects have been looked at for outdated notices.
	routed int
	// knownTeam and targetNames are read once, unless the team changes.
	knownTeam   *team
	targetNames map[SessionID]string
}

// notify routes a notice of the actor's action when the transaction ends.
func (tx *tx) notify(n Notice) {
	n.From, n.FromID = cmp.Or(n.From, tx.actor.Name), tx.actor.SessionID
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
	// What moves is older than what is new, and so comes first.
	if tx.teamChanged {
		if err := tx.reconcile(); err != nil {
			return err
		}
	}
	for i := 0; i < len(tx.notices); i++ { //nolint:intrange // Placing one can add another.
		if err := tx.place(tx.notices[i]); err != nil {
			return err
		}
	}
	for _, id := range tx.woken {
		if err := tx.dispatch(id); err != nil {
			return err
		}
	}
	tx.notices, tx.woken, tx.teamChanged, tx.claimsChanged = nil, nil, false, false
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
	if known, err := tx.knowsOfIncident(to, n); known || err != nil {
		return err
	}
	if to == thePerson && n.Kind == NoticeQuestion {
		// A card that has reached the person does not go back down to a deputy who arrives later.
		n.Level = LevelPerson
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
	if tx.wake(to); to != thePerson {
		return nil
	}
	if n.Kind == NoticeQuestion {
		if err := tx.bringToPerson(n.Subject); err != nil {
			return err
		}
	}
	return tx.tellChannels(n)
}

// replaceOlder closes the waiting notices that a newer one of their kind says better. The person
// gets one row for a task's notes, which are all in its history.
func (tx *tx) replaceOlder(n *Notice) error {
	merges := slices.Contains([]NoticeKind{NoticeOverdue, NoticeReady, NoticeAssigned, NoticeStale, NoticeRelay, NoticeDecision, NoticeSubmitted}, n.Kind)
	filter := NoticeFilter{Subjects: []string{n.Subject}, Kind: n.Kind, Statuses: waitingStatuses()}
	if n.Kind == NoticeNote && n.ToID == thePerson {
		merges, filter.To, filter.Statuses = true, &n.ToID, []NoticeStatus{NoticePending}
	}
	if !merges {
		return nil
	}
	alike, err := tx.Notices.List(filter, Window{})
	for i, newest := 0, len(alike.Items)-1; err == nil && i < newest; i++ {
		err = tx.settleNotice(&alike.Items[i], NoticeClosed, "replaced by "+alike.Items[newest].ID.String())
	}
	return err
}

// holderOf gives the summary that carries a notice, or else the notice.
func (tx *tx) holderOf(n *Notice) (*Notice, error) {
	if n.MovedInto == 0 {
		return n, nil
	}
	return tx.Notices.Get(n.MovedInto)
}

func carriedBy(summary NoticeID) NoticeFilter {
	return NoticeFilter{Summary: summary, Statuses: []NoticeStatus{NoticeMoved}}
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
		return tx.rewriteSummary(n.MovedInto)
	}
	if n.Kind != NoticeSummary {
		return nil
	}
	return tx.eachNotice(carriedBy(n.ID), func(carried *Notice) error {
		return tx.settleNotice(carried, status, why)
	})
}
