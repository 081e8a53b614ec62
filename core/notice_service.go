package core

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// NoticeService holds the use cases of notices: inboxes, escalation, targets and pauses.
type NoticeService struct{ engine *engine }

// List gives a page of anyone's notices, with their receipts.
func (s NoticeService) List(ctx context.Context, actor Actor, in NoticeList) (List[Notice], error) {
	return read(ctx, s.engine, actor, mayRead, "list notices", func(tx *tx) (list List[Notice], err error) {
		window, err := in.window()
		if err != nil {
			return list, err
		}
		filter := NoticeFilter{Newest: true}
		if !in.All {
			filter.Statuses = unsettledStatuses()
		}
		if to := strings.TrimSpace(in.To); to != "" {
			if filter.To = new(thePerson); !strings.EqualFold(to, OwnerName) {
				if *filter.To, err = tx.optionalSession(to); err != nil {
					return list, err
				}
			}
		}
		list, err = tx.Notices.List(filter, window)
		return sequenced(tx, list, err)
	})
}

// Inbox gives the caller's unsettled notices, oldest first, and remembers that they were shown.
func (s NoticeService) Inbox(ctx context.Context, actor Actor, in Page) (List[Notice], error) {
	actor.Key = ""
	return write(ctx, s.engine, actor, mayNote, "read an inbox", None{}, func(tx *tx) (list List[Notice], err error) {
		window, err := in.window()
		if err != nil {
			return list, err
		}
		if _, err := tx.firstThatMatter(NoticeFilter{To: &actor.SessionID, Statuses: []NoticeStatus{NoticePending}}, window.Limit); err != nil {
			return list, err
		}
		list, err = tx.Notices.List(tx.inbox(), window)
		for i := 0; err == nil && i < len(list.Items); i++ {
			if n := &list.Items[i]; !n.Shown {
				n.Shown = true
				err = tx.Notices.Update(n)
			}
		}
		return sequenced(tx, list, err)
	})
}

func (tx *tx) inbox() NoticeFilter {
	return NoticeFilter{To: new(tx.actor.SessionID), Statuses: unsettledStatuses()}
}

// Ack marks notices of the caller's as handled. One that is settled already is passed over.
func (s NoticeService) Ack(ctx context.Context, actor Actor, in InboxAck) (InboxAcked, error) {
	return write(ctx, s.engine, actor, mayNote, "acknowledge notices", in, func(tx *tx) (InboxAcked, error) {
		acked := InboxAcked{Unseen: []Notice{}}
		inbox, err := tx.Notices.List(tx.inbox(), Window{})
		if err != nil {
			return acked, err
		}
		named, err := tx.ownNoticeIDs(in.IDs)
		if err != nil {
			return acked, err
		}
		seen := func(n Notice) bool { return n.Shown || n.Status == NoticeSent }
		anySeen := slices.ContainsFunc(inbox.Items, seen)
		for _, n := range inbox.Items {
			if (len(named) > 0 && !slices.Contains(named, n.ID)) || (len(named) == 0 && anySeen && !seen(n)) {
				acked.Remaining++
				continue
			}
			if acked.Handled++; len(named) == 0 && !anySeen {
				acked.Unseen = append(acked.Unseen, n)
			}
			if err := tx.acknowledge(&n); err != nil {
				return acked, err
			}
		}
		if acked.Handled > 0 {
			tx.emit(Event{Kind: "notice.handled", Subject: actor.Name, SessionID: actor.SessionID, Summary: fmt.Sprint(acked.Handled)})
		}
		return acked, nil
	})
}

func (tx *tx) ownNoticeIDs(texts []string) (ids []NoticeID, err error) {
	for _, text := range splitList(texts) {
		id, err := parseNoticeID(text)
		if err != nil {
			return nil, err
		}
		n, err := tx.Notices.Get(id)
		if err != nil {
			return nil, err
		}
		if n == nil || n.ToID != tx.actor.SessionID {
			return nil, Errorf(NotFound, "%s is not in your inbox; see `wb inbox`", id)
		}
		ids = append(ids, id)
	}
	return ids, nil
}

func (tx *tx) acknowledge(n *Notice) error {
	if n.Status == NoticeSent {
		return tx.handleHeld(n)
	}
	if err := tx.settleNotice(n, NoticeHandled, ""); err != nil || n.Kind != NoticeMessage {
		return err
	}
	id, _ := parseMessageID(n.Subject)
	message, err := tx.message(id)
	if err != nil {
		return err
	}
	message.DeliveredAt = tx.now
	return tx.settle(message, MessageAnswered, "acknowledged in "+n.To+"'s inbox, with no reply")
}
