package core

import (
	"cmp"
	"slices"
)

func cardsForThePerson() DecisionFilter {
	return DecisionFilter{Statuses: []DecisionStatus{DecisionOpen}, WithPerson: true}
}

// needsYou lists what the state itself says needs the person, and then the notices that were
// routed to them about anything else.
func (tx *tx) needsYou(view *Overview) error {
	cards, err := tx.Decisions.List(cardsForThePerson(), Window{Limit: overviewRows})
	if err != nil {
		return err
	}
	unknown, err := tx.Messages.List(MessageFilter{Statuses: []MessageStatus{MessageUnknown}, NeedsPerson: true}, Window{Limit: overviewRows})
	if err != nil {
		return err
	}
	unacceptable, err := tx.onlyThePersonMayAccept()
	if err != nil {
		return err
	}
	done, err := tx.tasks(unacceptable, Window{Limit: overviewRows})
	if err != nil {
		return err
	}
	items := []Attention{}
	for _, d := range slices.Backward(cards.Items) {
		// A sign-off's context is a whole document.
		if d.Kind == DecisionSignoff {
			d.Context = ""
		}
		items = append(items, Attention{
			Kind: AttentionDecision, Subject: d.ID.String(), SessionID: d.Asked.ByID, Title: d.Title,
			Detail: clip(cmp.Or(d.Why, d.Operation, d.Context), maxSummaryChars), At: d.UpdatedAt,
		})
	}
	for _, session := range view.Sessions {
		// A missing login is one incident, however many sessions it stops.
		if session.stuck() && session.Problem != ProblemAuthMissing {
			items = append(items, session.problemAttention())
		}
	}
	for _, m := range unknown.Items {
		items = append(items, Attention{
			Kind: AttentionUnknownMessage, Subject: m.ID.String(), SessionID: m.SessionID,
			Title: clip(m.Text, maxSummaryChars), Detail: m.Why, At: m.CreatedAt,
		})
	}
	for _, t := range done.Items {
		items = append(items, t.attention(AttentionAccept, t.Report.Summary))
	}
	view.NeedsYou = items
	unlisted := cards.Total - len(cards.Items) + unknown.Total - len(unknown.Items) + done.Total - len(done.Items)
	err = tx.addPersonsNotices(view, done.Next != "")
	view.NeedsYouTotal = len(view.NeedsYou) + unlisted
	view.NeedsYou = view.NeedsYou[:min(len(view.NeedsYou), overviewRows)]
	return err
}

// addPersonsNotices leaves out those that only repeat an item, listed or merely counted.
func (tx *tx) addPersonsNotices(view *Overview, moreAreDone bool) error {
	notices, err := tx.Notices.List(NoticeFilter{To: new(thePerson), Statuses: []NoticeStatus{NoticePending}, Newest: true}, Window{Limit: maxListItems})
	view.News = []Notice{}
	for _, n := range slices.Backward(notices.Items) {
		same := slices.IndexFunc(view.NeedsYou, func(item Attention) bool { return item.Subject == n.Subject && item.Notice == nil })
		if n.Relay != nil {
			n.Relay.Notice = n.ID
		}
		switch {
		case n.Kind == NoticeRelease || n.Kind == NoticeRecovery || n.Kind == NoticeResult:
			view.News = append(view.News, n)
		case n.Kind == NoticeDecision || n.Kind == NoticeQuestion || n.Kind == NoticeUnknown:
		case n.Kind == NoticeReport && (same >= 0 || moreAreDone):
		case same >= 0 && n.Relay != nil:
			view.NeedsYou[same].Relay = n.Relay
		case same >= 0 && n.Escalation != nil && n.Escalation.Kind == escalateAcceptance:
		default:
			view.NeedsYou = append(view.NeedsYou, Attention{
				Kind: AttentionNotice, Subject: cmp.Or(n.Subject, n.ID.String()), SessionID: n.FromID, Title: cmp.Or(n.Title, n.From),
				Detail: clip(n.Text, maxSummaryChars), At: n.CreatedAt, Notice: &n, Relay: n.Relay,
			})
		}
	}
	view.News = view.News[max(0, len(view.News)-overviewEvents):]
	return err
}

// onlyThePersonMayAccept finds the done tasks that no session may accept: the controller's own,
// or with no controller all of them.
func (tx *tx) onlyThePersonMayAccept() (TaskFilter, error) {
	filter := TaskFilter{Statuses: []TaskStatus{TaskDone}, AwaitsReview: true}
	controller, err := tx.Sessions.ByRole(RoleController)
	if controller != nil {
		filter.AssigneeID = controller.ID
	}
	return filter, err
}

func (tx *tx) problems(sessions []Session, bridges []Bridge) ([]Attention, error) {
	items := []Attention{}
	incidents, err := tx.Incidents.List(false, Window{Limit: overviewRows})
	if err != nil {
		return nil, err
	}
	for _, incident := range incidents.Items {
		items = append(items, Attention{Kind: AttentionIncident, Subject: incident.ID.String(), Title: incident.Name, Detail: clip(incident.Detail, maxSummaryChars), At: incident.Raised.At})
	}
	for _, bridge := range bridges {
		raised := slices.ContainsFunc(incidents.Items, func(i Incident) bool { return i.Name == bridgeIncident(bridge.ID) })
		if bridge.Status == BridgeOffline && !raised && slices.ContainsFunc(sessions, func(s Session) bool { return s.Bridge == bridge.ID }) {
			items = append(items, Attention{Kind: AttentionBridgeOffline, Subject: bridge.ID, Title: bridge.Machine, At: bridge.StatusAt})
		}
	}
	for _, session := range sessions {
		if session.Problem != "" && session.Problem != ProblemQueueTimeout && !session.stuck() {
			items = append(items, session.problemAttention())
		}
	}
	for _, trouble := range []struct {
		kind   AttentionKind
		filter TaskFilter
	}{
		{AttentionBlocked, TaskFilter{Statuses: []TaskStatus{TaskBlocked}}},
		{AttentionStale, TaskFilter{Statuses: claimedStatuses(), Stale: true}},
		{AttentionPrerequisiteCancelled, TaskFilter{Statuses: openStatuses(), NeedsCancelled: true}},
	} {
		tasks, err := tx.tasks(trouble.filter, Window{Limit: overviewRows})
		if err != nil {
			return nil, err
		}
		for _, t := range tasks.Items {
			items = append(items, t.attention(trouble.kind, cmp.Or(t.Blocker, t.Assignee)))
		}
	}
	return items, nil
}

func (t *Task) attention(kind AttentionKind, detail string) Attention {
	return Attention{Kind: kind, Subject: t.ID.String(), Title: t.Title, Detail: clip(detail, maxSummaryChars), At: t.StatusAt}
}

func (s *Session) problemAttention() Attention {
	return Attention{
		Kind: AttentionSession, Subject: s.ID.String(), SessionID: s.ID, Title: s.Name,
		Detail: clip(string(s.Problem)+": "+s.ProblemDetail, maxSummaryChars),
	}
}
