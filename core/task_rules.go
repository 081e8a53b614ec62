package core

import (
	"maps"
	"slices"
	"time"
)

const staleAfter = 2 * time.Hour

// derive works out what follows from a task's status, records and links.
func (t *Task) derive() {
	t.Needs, t.WaitsFor, t.Flags = []TaskID{}, []TaskID{}, []TaskFlag{}
	var cancelled, reopened bool
	for _, link := range t.Links {
		if !link.Child {
			t.Needs = append(t.Needs, link.ID)
			cancelled = cancelled || link.Status == TaskCancelled
			reopened = reopened || link.Status.Open()
		}
		if link.Status != TaskAccepted && (!link.Child || !slices.Contains(t.Needs, link.ID)) {
			t.WaitsFor = append(t.WaitsFor, link.ID)
		}
	}
	t.WaitsForDecisions = nil
	dropped := false
	for _, id := range slices.Sorted(maps.Keys(t.Decisions)) {
		if status := t.Decisions[id]; !status.inForce() {
			t.WaitsForDecisions, dropped = append(t.WaitsForDecisions, id), dropped || !status.undecided()
		}
	}
	if dropped && t.Status.Open() {
		t.Flags = append(t.Flags, FlagDecisionDropped)
	}
	t.Ready = t.Status == TaskTodo && len(t.WaitsFor)+len(t.WaitsForDecisions) == 0
	t.Merged = t.Status == TaskAccepted && t.Integration != nil
	t.deriveProof()
	if t.Status == TaskAccepted && t.Acceptance != nil && t.Acceptance.Imported {
		t.Flags = append(t.Flags, FlagImported)
	}
	if t.Stale {
		t.Flags = append(t.Flags, FlagStale)
	}
	if cancelled && t.Status.Open() {
		t.Flags = append(t.Flags, FlagPrerequisiteCancelled)
	}
	if reopened && t.started() {
		t.Flags = append(t.Flags, FlagPrerequisiteReopened)
	}
}

func (t *Task) started() bool { return t.Status != TaskTodo && t.Status != TaskCancelled }

func (t *Task) underWay() bool { return t.Status == TaskTodo || t.Status.claimed() }

func (t *Task) assignedTo(a Actor) bool {
	return t.Assignee != "" && t.AssigneeID == a.SessionID && (a.SessionID != 0 || a.isOwner())
}

func (t *Task) moveTo(status TaskStatus, now time.Time) {
	t.Status, t.StatusAt, t.Blocker = status, now, ""
	t.heardFrom(now)
}

// heardFrom restarts the silence after which a claim is stale.
func (t *Task) heardFrom(now time.Time) {
	t.Stale, t.StaleAt = false, time.Time{}
	if t.Status.claimed() {
		t.StaleAt = now.Add(staleAfter)
	}
}

// free returns the task to whoever claims it next.
func (t *Task) free(now time.Time) {
	t.moveTo(TaskTodo, now)
	t.Assignee, t.AssigneeID, t.ETA, t.OverdueAt = "", 0, time.Time{}, time.Time{}
	t.Report, t.Acceptance, t.Integration = nil, nil, nil
	t.SentBack, t.Failures = nil, 0
}

// verb is a change of status: who may make it, and from where.
type verb struct {
	name string
	need access
	// others is the right that it takes on a task that is not the caller's own.
	others access
	from   []TaskStatus
}

func claimedStatuses() []TaskStatus { return []TaskStatus{TaskDoing, TaskBlocked} }
func openStatuses() []TaskStatus    { return []TaskStatus{TaskTodo, TaskDoing, TaskBlocked, TaskDone} }

var (
	verbClaim    = verb{"claim", mayWork, mayWork, []TaskStatus{TaskTodo}}
	verbUnclaim  = verb{"unclaim", mayWork, mayPlan, []TaskStatus{TaskDoing, TaskBlocked}}
	verbProgress = verb{"record progress on", mayWork, mayOwn, []TaskStatus{TaskDoing, TaskBlocked}}
	verbHandoff  = verb{"hand off", mayWork, mayOwn, []TaskStatus{TaskDoing, TaskBlocked, TaskDone, TaskAccepted}}
	verbBlock    = verb{"block", mayWork, mayPlan, []TaskStatus{TaskDoing}}
	verbUnblock  = verb{"unblock", mayWork, mayPlan, []TaskStatus{TaskBlocked}}
	verbReport   = verb{"report", mayWork, mayOwn, []TaskStatus{TaskDoing, TaskBlocked}}
	verbAccept   = verb{"accept", mayJudge, mayJudge, []TaskStatus{TaskDone}}
	verbReject   = verb{"reject", mayPlan, mayPlan, []TaskStatus{TaskDone}}
	verbCancel   = verb{"cancel", mayPlan, mayPlan, []TaskStatus{TaskTodo, TaskDoing, TaskBlocked, TaskDone}}
	verbReopen   = verb{"reopen", mayJudge, mayJudge, []TaskStatus{TaskAccepted, TaskCancelled}}
	verbStart    = verb{"start", mayPlan, mayPlan, []TaskStatus{TaskTodo}}
	verbVerify   = verb{"verify", mayWork, mayPlan, []TaskStatus{TaskDone}}
	verbOverride = verb{"override", mayOwn, mayOwn, []TaskStatus{TaskDoing, TaskBlocked, TaskDone}}
)

func (v verb) action() string {
	if v.name == verbOverride.name {
		return "override a check"
	}
	return v.name + " a task"
}

// permit refuses a verb that the actor may not use on the task as it stands.
func (tx *tx) permit(v verb, t *Task) error {
	actor := tx.actor
	if err := actor.require(v.need, v.action()); err != nil {
		return err
	}
	if !slices.Contains(v.from, t.Status) {
		if v.name == verbClaim.name && t.Status.claimed() {
			return Errorf(Conflict, "%s is held by %s; run `wb task claim` to take another", t.ID, t.Assignee)
		}
		return Errorf(Conflict, "cannot %s %s: it is %s, not %s; see `wb task show %s`", v.name, t.ID, t.Status, either(v.from), t.ID)
	}
	if !t.assignedTo(actor) {
		if err := actor.require(v.others, v.name+" "+t.ID.String()+", which "+t.Assignee+" holds"); err != nil {
			return err
		}
	}
	if t.Intent != nil && (v.name == verbAccept.name || v.name == verbVerify.name) {
		return Errorf(Conflict, "%s has accepted %s, and its integration is pending; see `wb task review %[2]s`", t.Intent.By, t.ID)
	}
	if t.Check == "" && (v.name == verbVerify.name || v.name == verbOverride.name) {
		return Errorf(Conflict, "%s names no check to %s; `wb task edit %[1]s --check NAME` gives it one", t.ID, v.name)
	}
	switch v.name {
	case verbStart.name:
		return t.startable()
	case verbOverride.name, verbReject.name, verbCancel.name:
		if v.name == verbOverride.name && t.Report == nil && t.SentBack == nil {
			return Errorf(Conflict, "%s has no report to accept; see `wb task show %[1]s`", t.ID)
		}
		return tx.requireRecallable(t)
	case verbClaim.name:
		return t.claimableBy(actor)
	case verbAccept.name:
		if actor.SessionID != 0 && (t.AssigneeID == actor.SessionID || t.Report.ByID == actor.SessionID) {
			return Errorf(Forbidden, "%s is %s's own work, and no session accepts its own; the person will review it", t.ID, actor.Name)
		}
	case verbReopen.name:
		_, err := tx.plannedVersion(t.Version, "reopen "+t.ID.String())
		return err
	}
	return nil
}

func (t *Task) claimableBy(a Actor) error {
	switch {
	case t.Assignee != "" && !t.assignedTo(a):
		return Errorf(Conflict, "%s is assigned to %s; run `wb task claim` to take another", t.ID, t.Assignee)
	case slices.Contains(t.Flags, FlagPrerequisiteCancelled):
		return Errorf(Conflict, "%s is not ready: a prerequisite was cancelled, and holds it up until that link is removed; see `wb task show %s`", t.ID, t.ID)
	case len(t.WaitsForDecisions) > 0:
		return Errorf(Conflict, "%s is not ready: it waits for %s to be accepted; see `wb task ready`", t.ID, joinIDs(t.WaitsForDecisions, ", "))
	case !t.Ready:
		return Errorf(Conflict, "%s is not ready: it waits for %s; see `wb task ready`", t.ID, clip(joinIDs(t.WaitsFor, ", "), 120))
	}
	return nil
}

// verbsFor names what the actor could do with a task now.
func (tx *tx) verbsFor(t *Task) ([]string, error) {
	names := []string{}
	for _, v := range []verb{verbClaim, verbUnclaim, verbBlock, verbUnblock, verbReport, verbAccept, verbReject, verbCancel, verbReopen, verbStart, verbVerify, verbOverride} {
		switch err := tx.permit(v, t); {
		case err == nil:
			names = append(names, v.name)
		case CodeOf(err) == Internal:
			return nil, err
		}
	}
	if t.Report != nil || t.SentBack != nil {
		names = append(names, "review")
	}
	return names, nil
}
