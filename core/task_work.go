package core

import (
	"context"
	"fmt"
	"strings"
)

// useVerb runs do on the task named, if the actor may use the verb on it.
func (s TaskService) useVerb(ctx context.Context, actor Actor, v verb, id string, in any, do taskStep) (TaskChange, error) {
	return write(ctx, s.engine, actor, v.need, v.action(), in, func(tx *tx) (TaskChange, error) {
		t, err := tx.findTask(id)
		if err != nil {
			return TaskChange{}, err
		}
		return tx.take(v, t, do)
	})
}

// taskStep changes a task, and gives the tasks that became ready.
type taskStep func(*tx, *Task) ([]TaskBrief, error)

func (tx *tx) take(v verb, t *Task, do taskStep) (TaskChange, error) {
	if err := tx.permit(v, t); err != nil {
		return TaskChange{}, err
	}
	ready, err := do(tx, t)
	return TaskChange{Task: *t, BecameReady: ready}, err
}

// useStorableVerb is useVerb for a request that can wait in an outbox. If the attempt ended
// meanwhile, its text is kept as a note.
func (s TaskService) useStorableVerb(ctx context.Context, actor Actor, v verb, id string, in any, noun, text string, do taskStep) (TaskChange, error) {
	return write(ctx, s.engine, actor, v.need, v.action(), in, func(tx *tx) (TaskChange, error) {
		t, err := tx.findTask(id)
		if err != nil {
			return TaskChange{}, err
		}
		if actor.Waited > 0 {
			if attempt, err := tx.endedAttempt(t, 0); err != nil || attempt != 0 {
				return tx.keepAsNote(t, noun, attempt, text, err)
			}
		}
		return tx.take(v, t, do)
	})
}

func (tx *tx) keepAsNote(t *Task, noun string, attempt int, text string, err error) (TaskChange, error) {
	if err == nil {
		text, err = requiredText("the text", text)
	}
	if err == nil {
		err = tx.record(t, "note", fmt.Sprintf("Late %s on attempt %d: %s", noun, attempt, text))
	}
	return TaskChange{Task: *t, KeptAsNote: true}, err
}

// Claim gives a ready task to the caller. Claiming what you hold changes nothing.
func (s TaskService) Claim(ctx context.Context, actor Actor, in Ref) (TaskChange, error) {
	return write(ctx, s.engine, actor, mayWork, verbClaim.action(), in, func(tx *tx) (TaskChange, error) {
		t, err := tx.findTask(in.ID)
		if err != nil {
			return TaskChange{}, err
		}
		if !t.Status.claimed() || !t.assignedTo(actor) {
			err = tx.claim(t)
		}
		return TaskChange{Task: *t}, err
	})
}

// ClaimNext gives the caller the first ready task that is assigned to it, or else to nobody.
// With none it returns NotFound.
func (s TaskService) ClaimNext(ctx context.Context, actor Actor, in None) (TaskChange, error) {
	return write(ctx, s.engine, actor, mayWork, verbClaim.action(), in, func(tx *tx) (TaskChange, error) {
		tasks, _, err := tx.claimable(1)
		if err != nil {
			return TaskChange{}, err
		}
		if len(tasks) == 0 {
			return TaskChange{}, Errorf(NotFound, "no task is ready for you; `wb task list` shows what the open ones wait for")
		}
		err = tx.claim(&tasks[0])
		return TaskChange{Task: tasks[0]}, err
	})
}

// claimable gives the first tasks that the actor could claim, best first, and how many there are.
func (tx *tx) claimable(limit int) ([]Task, int, error) {
	own := tx.ownTasks()
	own.Ready = true
	assigned, err := tx.tasks(own, Window{Limit: limit})
	if err != nil {
		return nil, 0, err
	}
	free, err := tx.tasks(TaskFilter{Ready: true, Unassigned: true}, Window{Limit: limit})
	assigned.Items = append(assigned.Items, free.Items...)
	return assigned.Items[:min(limit, len(assigned.Items))], assigned.Total + free.Total, err
}

func (tx *tx) ownTasks() TaskFilter {
	if tx.actor.SessionID == 0 {
		return TaskFilter{Assignee: OwnerName}
	}
	return TaskFilter{AssigneeID: tx.actor.SessionID}
}

func (tx *tx) claim(t *Task) error {
	if err := tx.permit(verbClaim, t); err != nil {
		return err
	}
	t.Assignee, t.AssigneeID = tx.actor.Name, tx.actor.SessionID
	t.Attempt++
	t.moveTo(TaskDoing, tx.now)
	return tx.record(t, "claimed", "")
}

// Unclaim frees a claimed task for anyone to take.
func (s TaskService) Unclaim(ctx context.Context, actor Actor, in TaskReason) (TaskChange, error) {
	return s.useVerb(ctx, actor, verbUnclaim, in.ID, in, func(tx *tx, t *Task) ([]TaskBrief, error) {
		return nil, tx.unclaim(t, in.Why)
	})
}

func (tx *tx) unclaim(t *Task, why string) error {
	why, err := cleanText("why", why)
	if err != nil {
		return err
	}
	if t.Status.claimed() {
		tx.tellHolder(t, "freed, so stop working on it", why)
	}
	if !t.assignedTo(tx.actor) {
		why = joinNonBlank("freed from "+t.Assignee, why)
	}
	t.free(tx.now)
	return tx.record(t, "unclaimed", why)
}

// Note adds text to the history of a task in any status.
func (s TaskService) Note(ctx context.Context, actor Actor, in TaskNote) (TaskChange, error) {
	return write(ctx, s.engine, actor, mayNote, "add a note", in, func(tx *tx) (TaskChange, error) {
		t, err := tx.findTask(in.ID)
		if err != nil {
			return TaskChange{}, err
		}
		text, err := requiredText("the note", in.Text)
		if err != nil {
			return TaskChange{}, err
		}
		if t.assignedTo(actor) {
			t.heardFrom(tx.now)
		}
		if err := tx.tellOfNote(t, text); err != nil {
			return TaskChange{}, err
		}
		err = tx.record(t, "note", text)
		return TaskChange{Task: *t}, err
	})
}

// Progress records how a claimed task goes, and with an ETA when it should be done.
func (s TaskService) Progress(ctx context.Context, actor Actor, in TaskProgress) (TaskChange, error) {
	return s.useStorableVerb(ctx, actor, verbProgress, in.ID, in, "progress", in.Text, func(tx *tx, t *Task) ([]TaskBrief, error) {
		text, err := requiredText("the progress text", in.Text)
		if err != nil {
			return nil, err
		}
		if in.ETA != "" {
			if err := tx.setETA(t, in.ETA); err != nil {
				return nil, err
			}
		}
		t.heardFrom(tx.now)
		return nil, tx.record(t, "progress", text)
	})
}

// Handoff records what passed between a task's holder and another session, and tells that
// session. The task stays where it is.
func (s TaskService) Handoff(ctx context.Context, actor Actor, in TaskHandoff) (TaskChange, error) {
	return s.useVerb(ctx, actor, verbHandoff, in.ID, in, func(tx *tx, t *Task) ([]TaskBrief, error) {
		text, err := cleanText("the text", in.Text)
		if err != nil {
			return nil, err
		}
		if strings.TrimSpace(in.To) == "" {
			return nil, Errorf(Invalid, "name the session that the work goes to; see `wb session list`")
		}
		to, err := tx.addressee(in.To)
		if err != nil {
			return nil, err
		}
		if err := tx.speakTo(to); err != nil {
			return nil, err
		}
		handoff := t.notice(NoticeHandoff, text)
		handoff.About = to.ID
		tx.notify(handoff)
		t.heardFrom(tx.now)
		return nil, tx.record(t, "handoff", joinNonBlank("to "+to.Name, text))
	})
}

// Block says that a task cannot go on, and why.
func (s TaskService) Block(ctx context.Context, actor Actor, in TaskReason) (TaskChange, error) {
	return s.useStorableVerb(ctx, actor, verbBlock, in.ID, in, "blocker", in.Why, func(tx *tx, t *Task) ([]TaskBrief, error) {
		why, err := requiredText("why", in.Why)
		if err != nil {
			return nil, err
		}
		t.moveTo(TaskBlocked, tx.now)
		t.Blocker = why
		return nil, tx.record(t, "blocked", why)
	})
}

// Unblock says that a blocked task can go on.
func (s TaskService) Unblock(ctx context.Context, actor Actor, in TaskReason) (TaskChange, error) {
	return s.useVerb(ctx, actor, verbUnblock, in.ID, in, func(tx *tx, t *Task) ([]TaskBrief, error) {
		why, err := cleanText("why", in.Why)
		if err != nil {
			return nil, err
		}
		t.moveTo(TaskDoing, tx.now)
		return nil, tx.record(t, "unblocked", why)
	})
}

// Report makes a claimed task done. A report on an attempt that is over is kept as a note.
func (s TaskService) Report(ctx context.Context, actor Actor, in TaskReport) (TaskChange, error) {
	return write(ctx, s.engine, actor, mayWork, verbReport.action(), in, func(tx *tx) (TaskChange, error) {
		t, err := tx.findTask(in.ID)
		if err != nil {
			return TaskChange{}, err
		}
		report := Report{Stamp: tx.stamp()}
		if report.Summary, err = requiredText("summary", in.Summary); err != nil {
			return TaskChange{}, err
		}
		if report.Commit, err = cleanLine("commit", in.Commit); err != nil {
			return TaskChange{}, err
		}
		if report.Attachments, err = tx.namedUploads("a report", in.Attachments); err != nil {
			return TaskChange{}, err
		}
		lines := []string{report.Summary}
		if report.Commit != "" {
			lines = append(lines, "", "Commit: "+report.Commit)
		}
		for _, file := range report.Attachments {
			lines = append(lines, "Attached: "+file.Name)
		}
		text := strings.Join(lines, "\n")
		if attempt, err := tx.endedAttempt(t, in.Attempt); err != nil || attempt != 0 {
			return tx.keepAsNote(t, "report", attempt, text, err)
		}
		if err := tx.permit(verbReport, t); err != nil {
			return TaskChange{}, err
		}
		t.Report, t.SentBack, t.Proof = &report, nil, ""
		t.moveTo(TaskDone, tx.now)
		if err = tx.record(t, "reported", text); err == nil {
			err = tx.examine(t)
		}
		return TaskChange{Task: *t}, err
	})
}

// endedAttempt gives the attempt that the actor speaks of if it has been freed or superseded, else 0.
func (tx *tx) endedAttempt(t *Task, attempt int) (int, error) {
	if attempt < 0 || attempt > t.Attempt {
		return 0, Errorf(Invalid, "%s has had no attempt %d; see `wb task show %s`", t.ID, attempt, t.ID)
	}
	holds := t.assignedTo(tx.actor) && t.Status != TaskTodo
	if attempt == 0 && (!holds || tx.actor.Waited > 0) && tx.actor.SessionID != 0 {
		var err error
		if attempt, err = tx.Tasks.LastAttemptBy(t.ID, tx.actor.SessionID, tx.now.Add(-tx.actor.Waited)); err != nil {
			return 0, err
		}
	}
	if attempt < t.Attempt || t.Status == TaskTodo || t.Assignee == "" {
		return attempt, nil
	}
	return 0, nil
}
