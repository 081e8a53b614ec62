package core_test

import (
	"fmt"
	"strings"
	"testing"

	"wb/core"
)

func TestEachLimitTakesItsLargestValueAndRefusesOneMore(t *testing.T) {
	w := newWorld(t)
	ann := w.register("ann", "")
	add := func(in core.TaskAdd) error { return errorOf(w.Tasks.Add(w.ctx, w.owner, in)) }
	numbered := func(n int) (items []string) {
		for i := range n {
			items = append(items, fmt.Sprint(i+1))
		}
		return items
	}
	var plan core.Plan
	for _, title := range numbered(1001) {
		plan.Tasks = append(plan.Tasks, core.PlanTask{Key: "k" + title, TaskAdd: core.TaskAdd{Title: title}})
	}
	do(w, w.Tasks.Apply, w.owner, plan)
	do(w, w.Tasks.Claim, ann, core.Ref{ID: "1"})
	file := do(w, w.Messages.Upload, w.owner, core.Upload{Data: []byte("a plot")})
	chinese, ascii := func(n int) string { return strings.Repeat("字", n) }, func(n int) string { return strings.Repeat("x", n) }

	for _, limit := range []struct {
		what, named string
		most        int
		try         func(n int) error
	}{
		{"a title", "500", 500, func(n int) error { return add(core.TaskAdd{Title: chinese(n)}) }},
		{"a label", "500", 500, func(n int) error { return add(core.TaskAdd{Title: "a", Labels: []string{chinese(n)}}) }},
		{"a path", "500", 500, func(n int) error { return add(core.TaskAdd{Title: "a", Paths: []string{chinese(n)}}) }},
		{"a body", "1 MiB", core.MaxTextBytes, func(n int) error { return add(core.TaskAdd{Title: "a", Body: ascii(n)}) }},
		{"criteria", "1 MiB", core.MaxTextBytes, func(n int) error { return add(core.TaskAdd{Title: "a", Criteria: ascii(n)}) }},
		{"prerequisites", "1,000", 1000, func(n int) error { return add(core.TaskAdd{Title: "a", Needs: numbered(n)}) }},
		{"labels", "1,000", 1000, func(n int) error { return add(core.TaskAdd{Title: "a", Labels: numbered(n)}) }},
		{"paths", "1,000", 1000, func(n int) error { return add(core.TaskAdd{Title: "a", Paths: numbered(n)}) }},
		{"prerequisites added later", "1,000", 1000, func(n int) error {
			id := do(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: "a", Needs: numbered(n - 1)}).ID.String()
			return errorOf(w.Tasks.Edit(w.ctx, w.owner, core.TaskEdit{ID: id, AddNeeds: []string{fmt.Sprint(n)}}))
		}},
		{"a note", "1 MiB", core.MaxTextBytes, func(n int) error { return errorOf(w.Tasks.Note(w.ctx, ann, core.TaskNote{ID: "1", Text: ascii(n)})) }},
		{"a message", "1 MiB", core.MaxTextBytes, func(n int) error {
			return errorOf(w.Messages.Send(w.ctx, w.owner, core.MessageSend{Session: "ann", Text: ascii(n)}))
		}},
		{"a session's name", "64", 64, func(n int) error {
			return errorOf(w.Sessions.Register(w.ctx, w.owner, core.SessionRegister{Name: chinese(n)}))
		}},
		{"a version's name", "64", 64, func(n int) error { return errorOf(w.Versions.Add(w.ctx, w.owner, core.VersionAdd{Name: chinese(n)})) }},
		{"a token's name", "64", 64, func(n int) error { return errorOf(w.Tokens.Create(w.ctx, w.owner, core.TokenCreate{Name: ascii(n)})) }},
		{"a key", "255", 255, func(n int) error {
			keyed := w.owner
			keyed.Key = ascii(n)
			return errorOf(w.Tasks.Add(w.ctx, keyed, core.TaskAdd{Title: "a"}))
		}},
		{"attachments", "20", 20, func(n int) error {
			report := core.TaskReport{ID: "1", Summary: "done"}
			for _, name := range numbered(n) {
				report.Attachments = append(report.Attachments, core.Attachment{ID: file.ID, Name: name})
			}
			return errorOf(w.Tasks.Report(w.ctx, ann, report))
		}},
	} {
		if err := limit.try(limit.most + 1); core.CodeOf(err) != core.TooLarge || !strings.Contains(err.Error(), limit.named) || len(err.Error()) > 300 {
			t.Errorf("%s past the limit = %.400v, want a short too_large that names %s", limit.what, err, limit.named)
		}
		if err := limit.try(limit.most); err != nil {
			t.Errorf("%s at the limit = %.400v", limit.what, err)
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestAPlanThatIsTooDeepOrTooFullIsRefusedBeforeItIsDecoded(t *testing.T) {
	t.Parallel()
	for says, text := range map[string]string{"64 deep": strings.Repeat("[", 100_000), "250,000": "[" + strings.Repeat("x,", 250_000)} {
		if _, err := core.ParsePlan("plan", "tasks: "+text); core.CodeOf(err) != core.TooLarge || !strings.Contains(err.Error(), says) {
			t.Errorf("ParsePlan = %.200v, want a too_large that says %s", err, says)
		}
	}
}

func TestOnlyEntriesOutsideTextCountInJSON(t *testing.T) {
	t.Parallel()
	const six = `{"a,[": ["x\",{", {"b": [ ], "c": "\\"}], "d": [`
	full := six + strings.Repeat("1,", 1_000_000-7) + "1"
	if err := core.CheckJSONEntries([]byte(full + "]}")); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if err := core.CheckJSONEntries([]byte(full + ",1]}")); core.CodeOf(err) != core.TooLarge || !strings.Contains(err.Error(), "1,000,000") {
		t.Errorf("past the limit: %v, want a too_large that names it", err)
	}
}
