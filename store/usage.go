package store

import (
	"time"

	"wb/core"
)

type usage struct{ *conn }

// spendingSums leaves NULL a figure that no row has.
const spendingSums = `coalesce(sum(turns), 0), coalesce(sum(turns_without_tokens), 0), coalesce(sum(turns_without_cost), 0),
	sum(input_tokens), sum(output_tokens), sum(cost)`

func spendingFields(s *core.Spending) []any {
	return []any{&s.Turns, &s.TurnsWithoutTokens, &s.TurnsWithoutCost, &s.InputTokens, &s.OutputTokens, &s.Cost}
}

func (s usage) Add(session core.SessionID, task core.TaskID, spent core.Spending) error {
	const figures = "?3, ?4, ?5, ?6, ?7, ?8"
	const adding = ` ON CONFLICT DO UPDATE SET
		turns = turns + ?3, turns_without_tokens = turns_without_tokens + ?4, turns_without_cost = turns_without_cost + ?5,
		input_tokens = coalesce(input_tokens + ?6, input_tokens, ?6), output_tokens = coalesce(output_tokens + ?7, output_tokens, ?7),
		cost = coalesce(cost + ?8, cost, ?8)`
	args := append([]any{task, session}, spendingFields(&spent)...)
	err := s.exec("INSERT INTO spending VALUES (?1, ?2, "+figures+")"+adding, args...)
	if err != nil || task == 0 {
		return err
	}
	if err := s.exec("INSERT INTO task_spending VALUES (?1, "+figures+")"+adding, args...); err != nil {
		return err
	}
	return s.exec("INSERT INTO version_spending SELECT version, "+figures+" FROM tasks WHERE id = ?1 AND version != ''"+adding, args...)
}

func (s usage) WorkedOn(session core.SessionID, since time.Time) ([]core.TaskID, error) {
	const query = `SELECT id FROM tasks WHERE assignee_id = ?1 AND assignee != '' AND status = 'doing'
		UNION SELECT task FROM task_records WHERE kind IN ('reported', 'blocked', 'unclaimed') AND author_id = ?1 AND at >= ?2
			AND EXISTS (SELECT 1 FROM task_records held WHERE held.task = task_records.task AND held.holder_id = ?1)
		ORDER BY 1`
	return all(s.conn, itself[core.TaskID], query, session, millis{&since})
}

func (s usage) Spent(ref core.BudgetRef) (core.Spending, error) {
	var where conditions
	table := "spending"
	if ref.Scope == core.ScopeVersion {
		table = "version_spending"
	}
	where.when(ref.Scope == core.ScopeWorkbench, "task = 0")
	where.when(ref.Scope == core.ScopeSession, "task = 0 AND 'S-' || session = ?", ref.Subject)
	where.when(ref.Scope == core.ScopeTask, "task = CAST(ltrim(?, 'T-') AS INTEGER)", ref.Subject)
	where.when(ref.Scope == core.ScopeVersion, "version = ?", ref.Subject)
	spent, err := one(s.conn, spendingFields, "SELECT "+spendingSums+" FROM "+table+where.String(), where.args...)
	if err != nil {
		return core.Spending{}, err
	}
	return *spent, nil
}

func (s usage) Rows(by core.BudgetScope, limit int) (rows []core.UsageRow, total int, err error) {
	source := map[core.BudgetScope]struct{ id, title, from string }{
		core.ScopeSession: {"'S-' || session", "(SELECT name FROM sessions WHERE id = session)", "spending WHERE task = 0"},
		core.ScopeTask:    {"'T-' || task", "(SELECT title FROM tasks WHERE id = task)", "task_spending"},
		core.ScopeVersion: {"version", "''", "version_spending"},
	}[by]
	if total, err = scalar[int](s.conn, "SELECT count(*) FROM "+source.from); err != nil {
		return nil, 0, err
	}
	// The order is that of the index task_spending_dearest.
	query := "SELECT " + source.id + ", " + source.title + ", turns, turns_without_tokens, turns_without_cost, input_tokens, output_tokens, cost FROM " + source.from +
		" ORDER BY coalesce(cost, 0) DESC, coalesce(input_tokens, 0) + coalesce(output_tokens, 0) DESC, turns DESC, 1 LIMIT coalesce(nullif(?, 0), -1)"
	rows, err = all(s.conn, func(row *core.UsageRow) []any {
		return append([]any{&row.ID, &row.Title}, spendingFields(&row.Spending)...)
	}, query, limit)
	return rows, total, err
}

func budgetColumns(b *core.Budget) columns {
	return columns{
		{"id", &b.ID}, {"status", &b.Status}, {"scope", &b.Scope}, {"subject", &b.Subject},
		{"allowance", asJSON{&b.Allowance}}, {"offer", asJSON{&b.Offer}}, {"decision", &b.Decision},
	}
}

func (s usage) Budgets(status core.BudgetStatus) ([]core.Budget, error) {
	return every(s.conn, "budgets", budgetColumns, "? IN (status, '') ORDER BY id DESC", status)
}

func (s usage) PutBudget(b core.Budget) error { return s.replaceRow("budgets", budgetColumns(&b)) }

func (s usage) DeleteBudget(id string) error { return s.exec("DELETE FROM budgets WHERE id = ?", id) }
