package core

// record saves a task, and says in its history and in an event what happened to it.
func (tx *tx) record(t *Task, kind, text string) error {
	t.UpdatedAt = tx.now
	t.derive()
	if err := tx.Tasks.Update(t); err != nil {
		return err
	}
	return tx.recordSaved(t, kind, text)
}

func (tx *tx) recordSaved(t *Task, kind, text string) error {
	tx.emitTask(t, kind, text)
	if err := tx.tellOf(t, kind, text); err != nil {
		return err
	}
	return tx.Tasks.AddRecord(t, TaskRecord{Stamp: tx.stamp(), Kind: kind, Attempt: t.Attempt, Text: text})
}

func (tx *tx) emitTask(t *Task, kind, text string) {
	summary := t.Title
	if text != "" {
		summary = clip(t.Title, maxSummaryChars/2) + ": " + clip(text, maxSummaryChars)
	}
	tx.emit(Event{Kind: "task." + kind, Subject: t.ID.String(), Task: t.ID, SessionID: t.AssigneeID, Summary: summary})
}

// recount stores again what the tasks that match wait for, and gives those that became ready.
// Call it only on tasks that have just gained or lost something to wait for.
func (tx *tx) recount(filter TaskFilter) (ready []TaskBrief, err error) {
	err = tx.eachTask(filter, func(t *Task) error {
		if t.Ready {
			ready = append(ready, t.TaskBrief)
			tx.becameReady(t)
		}
		return tx.Tasks.Update(t)
	})
	return ready, err
}

func (tx *tx) becameReady(t *Task) {
	tx.emitTask(t, "ready", "")
	tx.tellSession(t, NoticeReady, "")
}

// passOn tells the tasks that wait for t that it has closed or opened, and gives those that became ready.
func (tx *tx) passOn(t *Task) ([]TaskBrief, error) {
	waiting, err := tx.Tasks.IDs(TaskFilter{Needing: t.ID})
	if err != nil {
		return nil, err
	}
	if t.Parent != 0 {
		waiting = append(waiting, t.Parent)
	}
	return tx.recount(TaskFilter{IDs: waiting})
}
