package core

import (
	"cmp"
	"context"
	"slices"
)

const (
	overviewRows   = 50
	overviewEvents = 20
)

// ViewService holds the views that both screens show.
type ViewService struct{ engine *engine }

// Status gives the workbench's state, and who the caller is. Any valid token may ask.
func (s ViewService) Status(ctx context.Context, actor Actor, _ None) (Status, error) {
	e := s.engine
	return read(ctx, e, actor, mayAskStatus, "read the status", func(tx *tx) (status Status, err error) {
		status = Status{About: e.About, Position: Position{Epoch: e.epoch}, StartedAt: e.startedAt, Caller: actor.Caller}
		if status.Seq, err = tx.Events.Seq(); err != nil {
			return status, err
		}
		if status.Bridges, err = tx.Bridges.List(); err != nil {
			return status, err
		}
		status.Tasks, err = tx.totalCounts()
		return status, err
	})
}

// Cluster gives the latest sample of the machines.
func (s ViewService) Cluster(ctx context.Context, actor Actor, _ None) (Cluster, error) {
	if err := actor.require(mayRead, "read the cluster"); err != nil || s.engine.Cluster == nil {
		return Cluster{Machines: []Machine{}}, err
	}
	return s.engine.Cluster.Sample(ctx), nil
}

// Seen records how far the person has looked.
func (s ViewService) Seen(ctx context.Context, actor Actor, in OverviewSeen) (None, error) {
	return write(ctx, s.engine, actor, mayOwn, "mark changes as seen", in, func(tx *tx) (None, error) {
		seq, err := tx.Events.Seq()
		if err != nil {
			return None{}, err
		}
		return None{}, tx.Events.MarkSeen(min(in.Seq, seq))
	})
}

// Overview gives the first tab.
func (s ViewService) Overview(ctx context.Context, actor Actor, in OverviewQuery) (Overview, error) {
	return readWithSkeleton(ctx, s.engine, actor, "read the overview", func(tx *tx, k *skeleton) (view Overview, err error) {
		view.Seq = k.seq
		if view.Changes, err = tx.changes(in.Since); err != nil {
			return view, err
		}
		if view.Versions, err = tx.versionsWithProgress(k); err != nil {
			return view, err
		}
		view.Versions = slices.DeleteFunc(view.Versions, func(v Version) bool { return v.Status == VersionReleased })
		if view.Tasks, err = tx.totalCounts(); err != nil {
			return view, err
		}
		sessions, err := tx.sessions(false, Window{})
		if err != nil {
			return view, err
		}
		view.Sessions = sessions.Items
		if view.Claimed, _, err = tx.briefs(TaskFilter{Statuses: claimedStatuses()}, overviewRows); err != nil {
			return view, err
		}
		if view.Bridges, err = tx.Bridges.List(); err != nil {
			return view, err
		}
		if view.NeedsYou, view.NeedsYouTotal, err = tx.needsYou(view.Sessions); err != nil {
			return view, err
		}
		view.Problems, err = tx.problems(view.Sessions, view.Bridges)
		return view, err
	})
}

func (tx *tx) totalCounts() (total TaskCounts, err error) {
	byVersion, err := tx.Tasks.Counts()
	for _, c := range byVersion {
		total = TaskCounts{
			Total: total.Total + c.Total, Todo: total.Todo + c.Todo, Ready: total.Ready + c.Ready, Doing: total.Doing + c.Doing,
			Blocked: total.Blocked + c.Blocked, Done: total.Done + c.Done, Accepted: total.Accepted + c.Accepted, Cancelled: total.Cancelled + c.Cancelled,
		}
	}
	return total, err
}

func (tx *tx) changes(since *int64) (changes Changes, err error) {
	if since != nil {
		changes.Since = *since
	} else if changes.Since, err = tx.Events.Seen(); err != nil {
		return changes, err
	}
	list, err := tx.Events.List(EventFilter{After: changes.Since, Kinds: []string{"task", "version"}, NotActor: OwnerName}, Window{Limit: overviewEvents})
	slices.Reverse(list.Items)
	changes.Total, changes.Latest = list.Total, list.Items
	return changes, err
}

func (tx *tx) needsYou(sessions []Session) ([]Attention, int, error) {
	items := []Attention{}
	for _, session := range sessions {
		if session.stuck() {
			items = append(items, session.problemAttention())
		}
	}
	unknown, err := tx.Messages.List(MessageFilter{Statuses: []MessageStatus{MessageUnknown}}, Window{Limit: overviewRows})
	if err != nil {
		return nil, 0, err
	}
	total := len(items) + unknown.Total
	for _, m := range unknown.Items {
		items = append(items, Attention{
			Kind: AttentionUnknownMessage, Subject: m.ID.String(), Session: m.SessionID,
			Title: clip(m.Text, maxSummaryChars), Detail: m.Why, At: m.CreatedAt,
		})
	}
	filter, err := tx.onlyThePersonMayAccept()
	if err != nil {
		return nil, 0, err
	}
	done, err := tx.tasks(filter, Window{Limit: overviewRows})
	for _, t := range done.Items {
		items = append(items, t.attention(AttentionAccept, t.Report.Summary))
	}
	return items[:min(len(items), overviewRows)], total + done.Total, err
}

// onlyThePersonMayAccept finds the done tasks that no session may accept: the controller's own,
// or with no controller all of them.
func (tx *tx) onlyThePersonMayAccept() (TaskFilter, error) {
	filter := TaskFilter{Statuses: []TaskStatus{TaskDone}}
	controller, err := tx.Sessions.ByRole(RoleController)
	if controller != nil {
		filter.AssigneeID = controller.ID
	}
	return filter, err
}

func (tx *tx) problems(sessions []Session, bridges []Bridge) ([]Attention, error) {
	items := []Attention{}
	for _, bridge := range bridges {
		if bridge.Status == BridgeOffline && slices.ContainsFunc(sessions, func(s Session) bool { return s.Bridge == bridge.ID }) {
			items = append(items, Attention{Kind: AttentionBridgeOffline, Subject: bridge.ID, Title: bridge.Machine, At: bridge.Since})
		}
	}
	for _, session := range sessions {
		if session.Problem != "" && !session.stuck() {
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
		Kind: AttentionSession, Subject: s.ID.String(), Session: s.ID, Title: s.Name,
		Detail: clip(string(s.Problem)+": "+s.ProblemDetail, maxSummaryChars),
	}
}
