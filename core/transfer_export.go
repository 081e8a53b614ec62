package core

import (
	"context"
	"encoding/json"
	"io"
	"reflect"
	"slices"
	"time"
)

const exportPage = 1000

// Export writes the versions, tasks and decisions of one snapshot as TransferRows, one a line. A
// slow writer holds up other reads, so give it a file and not a connection.
func (s TransferService) Export(ctx context.Context, actor Actor, to io.Writer) (ExportInfo, error) {
	return read(ctx, s.engine, actor, mayRead, "export", func(tx *tx) (ExportInfo, error) {
		info := ExportInfo{Format: exportFormat}
		versions, err := tx.Versions.List()
		if err != nil {
			return info, err
		}
		decisions, err := tx.Decisions.List(DecisionFilter{}, Window{})
		if err != nil {
			return info, err
		}
		counts, err := tx.totalCounts()
		if err != nil {
			return info, err
		}
		info.Rows = len(versions) + counts.Total + counts.Cancelled + len(decisions.Items)
		encoder, first := json.NewEncoder(to), &info
		encoder.SetEscapeHTML(false)
		put := func(row TransferRow) error {
			row.Export, first = first, nil
			row.leaveBehind()
			return encoder.Encode(row)
		}
		for _, v := range versions {
			if err := put(TransferRow{Version: &ExportedVersion{v.ID, v.Status, v.Goal, v.Due, v.CreatedAt, v.Release}}); err != nil {
				return info, err
			}
		}
		if err := tx.exportTasks(ctx, put); err != nil {
			return info, err
		}
		for _, d := range slices.Backward(decisions.Items) {
			if err := tx.exportDecision(d, put); err != nil {
				return info, err
			}
		}
		return info, nil
	})
}

func (tx *tx) exportTasks(ctx context.Context, put func(TransferRow) error) error {
	for window := (Window{Limit: exportPage}); ctx.Err() == nil; {
		page, err := tx.tasks(TaskFilter{}, window)
		for i := 0; err == nil && i < len(page.Items); i++ {
			t := &ExportedTask{Task: page.Items[i]}
			t.Origin, window.After = new(originOf(t.Origin, t.ID.String(), t.CreatedAt)), int64(t.ID)
			if t.History, err = tx.Tasks.History(t.ID); err == nil {
				err = put(TransferRow{Task: t})
			}
		}
		if err != nil || page.Next == "" {
			return err
		}
	}
	return ctx.Err()
}

func (tx *tx) exportDecision(decision Decision, put func(TransferRow) error) (err error) {
	d := &ExportedDecision{Decision: decision}
	d.Origin, d.Group = new(originOf(d.Origin, d.ID.String(), d.Asked.At)), d.group()
	if d.Revisions, err = tx.Decisions.Revisions(d.ID); err != nil {
		return err
	}
	for i := range d.Revisions {
		d.Revisions[i].Changes = d.Revisions[max(i-1, 0)].Card.changesTo(d.Revisions[i].Card)
	}
	if d.History, err = tx.Decisions.History(d.ID); err != nil {
		return err
	}
	return put(TransferRow{Decision: d})
}

// leaveBehind clears what has a meaning only in the workbench that the row comes from. An open
// card keeps its prompt or spec, by which an import knows that no answer to it could have an effect.
func (row *TransferRow) leaveBehind() {
	if t := row.Task; t != nil {
		t.Jobs, t.Worktree, t.Intent, t.SentBack, t.Stale = nil, nil, nil, nil, false
		if t.Status.Open() {
			t.Proof = ""
		}
		if t.Assignee == SystemName { // It was waiting for its worktree.
			t.Assignee = ""
		}
		t.Flags = slices.DeleteFunc(t.Flags, func(flag TaskFlag) bool { return flag == FlagStale })
	}
	if d := row.Decision; d != nil {
		if d.Relay, d.Consult = nil, nil; d.Kind == DecisionChoice {
			d.Consult = &Consult{Status: ConsultNone}
		}
		if d.Status != DecisionOpen {
			d.Prompt, d.Signoff = nil, nil
		}
	}
	forgetSessions(reflect.ValueOf(row))
}

// forgetSessions zeroes every session's id, which elsewhere would name another session. Names stay.
func forgetSessions(value reflect.Value) {
	switch kind := value.Kind(); {
	case kind == reflect.Int64 && value.Type() == reflect.TypeFor[SessionID]():
		value.SetZero()
	case kind == reflect.Pointer && !value.IsNil():
		forgetSessions(value.Elem())
	case kind == reflect.Slice:
		for i := range value.Len() {
			forgetSessions(value.Index(i))
		}
	case kind == reflect.Struct && value.Type() != reflect.TypeFor[time.Time]():
		for _, field := range value.Fields() {
			forgetSessions(field)
		}
	}
}
