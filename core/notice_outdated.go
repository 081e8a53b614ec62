package core

import (
	"slices"
	"strings"
)

// closeOutdated looks again at the waiting notices whose subject the transaction changed.
func (tx *tx) closeOutdated() error {
	// Any number of notes can wait on one task, and only its closing outdates them.
	filter := NoticeFilter{Statuses: waitingStatuses(), NotKind: NoticeNote}
	events := tx.events[tx.routed:]
	tx.routed = len(tx.events)
	for _, event := range events {
		if event.Kind != "task.added" {
			filter.Subjects = append(filter.Subjects, event.Subject)
		}
		if event.Kind == "task.accepted" || event.Kind == "task.cancelled" {
			filter.NotKind = ""
		}
	}
	if len(filter.Subjects) == 0 {
		return nil
	}
	slices.Sort(filter.Subjects)
	filter.Subjects = slices.Compact(filter.Subjects)
	if err := tx.closeOutdatedAmong(filter); err != nil || !tx.claimsChanged {
		return err
	}
	return tx.closeOutdatedAmong(NoticeFilter{Statuses: waitingStatuses(), Kind: NoticeConflict})
}

func (tx *tx) closeOutdatedAmong(filter NoticeFilter) error {
	return tx.eachNotice(filter, func(n *Notice) error {
		_, err := tx.closeIfOutdated(n)
		return err
	})
}

func (tx *tx) closeIfOutdated(n *Notice) (bool, error) {
	why, err := tx.outdated(n)
	if err != nil || why == "" {
		return false, err
	}
	return true, tx.settleNotice(n, NoticeClosed, why)
}

// outdated says why a notice no longer matters, or nothing if it still does.
func (tx *tx) outdated(n *Notice) (string, error) {
	switch prefix, _, _ := strings.Cut(n.Subject, "-"); {
	case n.Kind == NoticeRelease, n.Kind == NoticeOutcome, n.Kind == NoticeRecovery, n.Kind == NoticeHandoff, n.Kind == NoticeResult:
	case prefix == "T":
		return tx.outdatedByTask(n)
	case prefix == "D":
		d, err := tx.findDecision(n.Subject)
		if err != nil {
			return "", err
		}
		awaited := DecisionOpen
		if n.Kind == NoticeSubmitted {
			awaited = DecisionSubmitted
		}
		if n.Kind == NoticeRelay && n.Attempt != d.Revision {
			return n.Subject + " was revised", nil
		}
		if n.Kind == NoticeQuestion && d.WithPerson && n.ID != 0 && n.Level != LevelPerson {
			return n.Subject + " is with the person", nil
		}
		return unless(d.Status == awaited, n.Subject+" is "+string(d.Status)), nil
	case prefix == "M":
		id, _ := parseMessageID(n.Subject)
		m, err := tx.message(id)
		if err != nil {
			return "", err
		}
		return unless(m.needsPerson() || (n.Kind == NoticeMessage && m.Status == MessageQueued), n.Subject+" is "+string(m.Status)), nil
	case prefix == "I":
		id, _ := parseIncidentID(n.Subject)
		incident, err := tx.Incidents.Get(id)
		if err != nil {
			return "", err
		}
		return unless(incident.Status == IncidentOpen, n.Subject+" recovered"), nil
	}
	return "", nil
}

func (tx *tx) outdatedByTask(n *Notice) (string, error) {
	t, err := tx.findTask(n.Subject)
	if err != nil {
		return "", err
	}
	same, moved := t.Attempt == n.Attempt, n.Subject+" has moved on, and is "+string(t.Status)
	switch n.Kind {
	case NoticeAssigned:
		return unless(same && t.AssigneeID == n.About && (t.Status == TaskTodo || t.Status.claimed()), moved), nil
	case NoticeReady:
		return unless(t.Ready && t.AssigneeID == n.About, moved), nil
	case NoticeNote:
		return unless(t.Status.Open(), moved), nil
	case NoticeChanged:
		team, err := tx.team()
		_, active := team.targets[n.About]
		return unless(active || n.About == 0, "its session was archived"), err
	case NoticeRejected:
		return unless(same && t.Status.claimed(), moved), nil
	case NoticeNudge:
		return unless(same && t.Status == TaskDoing, moved), nil
	case NoticeOverdue:
		return unless(t.underWay() && !t.ETA.IsZero() && !t.ETA.After(tx.now), n.Subject+" is no longer overdue"), nil
	case NoticeReport, NoticeRelay:
		return unless(same && t.Status == TaskDone, moved), nil
	case NoticeBlocker:
		return unless(t.Status == TaskBlocked, moved), nil
	case NoticeStale:
		return unless(t.Stale, n.Subject+" is no longer stale"), nil
	case NoticeEscalation:
		return unless(n.Escalation.Kind != escalateAcceptance || (same && t.Status == TaskDone), moved), nil
	case NoticeConflict:
		other, err := tx.task(n.Other)
		if err != nil {
			return "", err
		}
		return unless(clash(t, other) != "", "the claims no longer overlap"), nil
	default:
		return "", nil
	}
}

func unless(matters bool, why string) string {
	if matters {
		return ""
	}
	return why
}
