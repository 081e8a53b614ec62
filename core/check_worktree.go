package core

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Start waits this long for the worktree. A longer set-up goes on without its caller.
const startWait = 20 * time.Second

func (w *Worktree) is(statuses ...WorktreeStatus) bool {
	return w != nil && slices.Contains(statuses, w.Status)
}

// hasBranch reports whether the task's work is in a worktree that wb made.
func (t *Task) hasBranch() bool { return t.Worktree.is(WorktreeReady, WorktreeKept) }

// Start has a bridge make a ready task's worktree, starts an executor there, and hands it the task.
// In a project without git the executor works in the project's directory.
func (s CheckService) Start(ctx context.Context, actor Actor, in TaskStart) (TaskChange, error) {
	e := s.engine
	id, err := write(ctx, e, actor, verbStart.need, verbStart.action(), in, func(tx *tx) (TaskID, error) {
		t, err := tx.findTask(in.ID)
		if err != nil {
			return 0, err
		}
		return t.ID, tx.startTask(t, in)
	})
	if err != nil {
		return TaskChange{}, err
	}
	for late := time.After(startWait); ; {
		answered := e.answered.next()
		t, err := read(ctx, e, actor, verbStart.need, verbStart.action(), func(tx *tx) (*Task, error) { return tx.task(id) })
		switch {
		case err != nil:
			return TaskChange{}, err
		case t.Worktree.is(WorktreeFailed):
			return TaskChange{}, Errorf(Conflict, "%s is not started: %s", id, t.Worktree.Why)
		case !t.Worktree.is(WorktreeMaking):
			return TaskChange{Task: *t}, nil
		}
		select {
		case <-answered:
		case <-ctx.Done():
			return TaskChange{}, ctx.Err()
		case <-late:
			return TaskChange{Task: *t}, nil
		}
	}
}

// startTask orders the worktree. Until that is made wb itself is the assignee, so nobody claims the task.
func (tx *tx) startTask(t *Task, in TaskStart) error {
	if err := tx.permit(verbStart, t); err != nil {
		return err
	}
	agent, err := tx.agentToStart(in.Host)
	if err != nil {
		return err
	}
	worktree := &Worktree{Stamp: tx.stamp(), Status: WorktreeMaking, Bridge: agent.Bridge, Branch: t.branchName(), Agent: agent.ID}
	if worktree.Executor, err = tx.executorName(t, in.Name); err != nil {
		return err
	}
	order, err := tx.gitOrder(GitStart, t, agent.Bridge)
	if err != nil {
		return err
	}
	order.Git.TaskBranch, order.Git.Check = worktree.Branch, t.Check
	t.Worktree, t.Assignee = worktree, SystemName
	return cmp.Or(tx.Orders.Insert(order), tx.record(t, "starting", "on "+agent.ID))
}

func (t *Task) startable() error {
	switch {
	case t.Worktree.is(WorktreeMaking, WorktreeRemoving):
		return Errorf(Conflict, "bridge %s is still %s the worktree of %s; wait for it", t.Worktree.Bridge, t.Worktree.Status, t.ID)
	case t.Assignee != "":
		return Errorf(Conflict, "%s is assigned to %s; to give it a new executor, first run `wb task edit %[1]s --assign \"\"`", t.ID, t.Assignee)
	}
	return t.claimableBy(system())
}

// branchName holds words of the title, which say what it is and keep apart two workbenches' T-12.
func (t *Task) branchName() string {
	if t.Worktree != nil {
		return t.Worktree.Branch
	}
	name := t.ID.String()
	for _, word := range strings.FieldsFunc(strings.ToLower(t.Title), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }) {
		if len(name)+len(word) >= 40 {
			break
		}
		name += "-" + word
	}
	return TaskBranchPrefix + name
}

// agentToStart finds the one agent of that name, or with no name the only host, on a bridge that is online.
func (tx *tx) agentToStart(name string) (Agent, error) {
	name = strings.TrimSpace(name)
	agents, err := tx.agents()
	if err != nil {
		return Agent{}, err
	}
	var found []Agent
	var choices []string
	absence := ""
	for _, agent := range agents {
		if !strings.EqualFold(agent.ID, name) && (name != "" || agent.Defined) {
			continue
		}
		bridge, err := tx.gitBridge(agent.Bridge)
		if err != nil {
			return Agent{}, err
		}
		if bridge.absence() != "" {
			absence = bridge.absence()
			continue
		}
		found, choices = append(found, agent), append(choices, agent.ID+" on "+agent.Bridge)
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return Agent{}, Errorf(Invalid, "name a host that only one online bridge has; there is %s", either(choices))
	case absence != "":
		return Agent{}, Errorf(Conflict, "%s", absence)
	case name == "":
		return Agent{}, Errorf(Conflict, "no bridge has an agent program to start; see `wb status`")
	}
	_, err = tx.bridgeFor(strings.ToLower(name), "")
	return Agent{}, cmp.Or(err, Errorf(NotFound, "there is no host or agent %q", clip(name, 40)))
}

func (tx *tx) executorName(t *Task, wanted string) (string, error) {
	if strings.TrimSpace(wanted) != "" {
		return tx.freeSessionName(wanted, 0)
	}
	name := fmt.Sprint("t", int64(t.ID))
	for n := 2; ; n++ {
		if free, err := tx.freeSessionName(name, 0); err == nil || CodeOf(err) != Conflict {
			return free, err
		}
		name = fmt.Sprint("t", int64(t.ID), "-", n)
	}
}

func (tx *tx) learnOfWorktree(t *Task, answer GitResult, mishap string) error {
	w := t.Worktree
	if !w.is(WorktreeMaking) {
		return nil
	}
	if mishap != "" {
		return tx.failStart(t, mishap)
	}
	w.Status, w.Directory, w.From = WorktreeReady, answer.Directory, answer.From
	var executor *Session
	if t.Assignee == SystemName {
		if t.Assignee = ""; t.Ready {
			var err error
			if executor, err = tx.startAgent(agentStart{Agent: w.Agent, Name: w.Executor, Directory: w.Directory}); err != nil {
				if CodeOf(err) == Internal {
					return err
				}
				return tx.failStart(t, err.Error())
			}
			w.ExecutorID = executor.ID
		}
	}
	text := w.Branch + ", from " + w.From + ", in " + w.Directory
	if answer.NoGit {
		t.Worktree, text = nil, "none, since "+w.Directory+" is not in a git repository"
	}
	if err := tx.record(t, "worktree", text); err != nil {
		return err
	}
	if executor == nil {
		return tx.retireWorktree(t)
	}
	t.Assignee, t.AssigneeID = executor.Name, executor.ID
	t.Attempt++
	t.moveTo(TaskDoing, tx.now)
	tx.tellSession(t, NoticeAssigned, t.startingOrders())
	return tx.record(t, "claimed", "for "+executor.Name)
}

func (t *Task) startingOrders() string {
	text := fmt.Sprintf("you hold it already. Read `wb task show %s`, do the work, ", t.ID)
	if t.hasBranch() {
		text += "commit it with git (your directory is a worktree of its own, on the branch " + t.Worktree.Branch + "), "
	}
	text += fmt.Sprintf("then `wb task report %s --summary TEXT`.", t.ID)
	if t.Check != "" {
		text += " wb then runs the check " + t.Check + ", and wakes you if that fails."
	}
	return text
}

// failStart frees the task, and tells whoever started it if they no longer wait for the answer.
func (tx *tx) failStart(t *Task, why string) error {
	w := t.Worktree
	w.Status, w.Why = WorktreeFailed, why
	if t.Assignee == SystemName {
		t.Assignee = ""
	}
	if tx.now.Sub(w.At) >= startWait-time.Second {
		n := t.notice(NoticeResult, "it is not started: "+why)
		if n.About = w.ByID; w.ByID == 0 {
			n.Level = LevelPerson
		}
		tx.notify(n)
	}
	return tx.record(t, "worktree", "not started: "+why)
}

// retireWorktree archives the executor that was started for a closed task, and has its worktree
// removed. Both stay if a session has other business there.
func (tx *tx) retireWorktree(t *Task) error {
	if !t.hasBranch() || t.Status.Open() {
		return nil
	}
	return tx.asSystem(func() error {
		w := t.Worktree
		executor, why, err := tx.inhabitant(w)
		if err != nil {
			return err
		}
		order, err := tx.gitOrder(GitRemove, t, w.Bridge)
		if err != nil {
			return err
		}
		if w.Status, w.Why = WorktreeRemoving, ""; why != "" {
			return tx.learnOfRemoval(t, why)
		}
		if executor != nil {
			order.Session = executor.forOrder()
			if err := tx.archive(executor); err != nil {
				return err
			}
		}
		return cmp.Or(tx.Orders.Insert(order), tx.Tasks.Update(t))
	})
}

// inhabitant gives a worktree's executor if it is active, or why the worktree is still in use.
func (tx *tx) inhabitant(w *Worktree) (executor *Session, inUse string, err error) {
	sessions, err := tx.sessions(false, Window{})
	if err != nil {
		return nil, "", err
	}
	for i := range sessions.Items {
		s := &sessions.Items[i]
		if s.Bridge != w.Bridge || !strings.HasPrefix(s.Directory+"/", w.Directory+"/") {
			continue
		}
		open, err := tx.Tasks.IDs(TaskFilter{AssigneeID: s.ID, Statuses: openStatuses()})
		if err != nil || len(open) > 0 || s.ID != w.ExecutorID || s.Role != RoleExecutor {
			return nil, "the session " + s.Name + " still works there", err
		}
		executor = s
	}
	return executor, "", nil
}

func (tx *tx) learnOfRemoval(t *Task, kept string) error {
	w := t.Worktree
	if !w.is(WorktreeRemoving) {
		return nil
	}
	if w.Status, w.Why = WorktreeKept, kept; kept != "" {
		return tx.record(t, "worktree", "kept in "+w.Directory+": "+kept)
	}
	w.Status = WorktreeRemoved
	return tx.record(t, "worktree", "removed")
}
