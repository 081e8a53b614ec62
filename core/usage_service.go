package core

import (
	"cmp"
	"context"
	"time"
)

const overviewUsageRows = 5

// UsageService holds the use cases of spending and budgets.
type UsageService struct{ engine *engine }

// UsageTable stores spending and budgets.
type UsageTable interface {
	// Add counts spending for a session's work on a task, or with task 0 for the session as a whole.
	Add(SessionID, TaskID, Spending) error
	// WorkedOn lists the tasks that a session is doing, or has reported, blocked or freed since a time.
	WorkedOn(SessionID, time.Time) ([]TaskID, error)
	Spent(BudgetRef) (Spending, error)
	// Rows gives the dearest sessions, tasks or versions, with limit 0 all, and counts them.
	Rows(by BudgetScope, limit int) ([]UsageRow, int, error)
	// Budgets lists those of a status, or with "" all, without the fields that derive from spending.
	Budgets(BudgetStatus) ([]Budget, error)
	PutBudget(Budget) error
	DeleteBudget(id string) error
}

// Show gives tokens and cost by session, task and version, and the budgets.
func (s UsageService) Show(ctx context.Context, actor Actor, in UsageQuery) (UsageReport, error) {
	return read(ctx, s.engine, actor, mayRead, "read the usage", func(tx *tx) (UsageReport, error) {
		window, err := Page{Limit: in.Limit}.window()
		if err != nil {
			return UsageReport{}, err
		}
		return tx.usageReport(window.Limit)
	})
}

func (tx *tx) usageSummary() (UsageReport, error) { return tx.usageReport(overviewUsageRows) }

func (tx *tx) usageReport(limit int) (report UsageReport, err error) {
	if report.Total, err = tx.Usage.Spent(BudgetRef{Scope: ScopeWorkbench}); err != nil {
		return report, err
	}
	if report.Sessions, report.SessionsTotal, err = tx.Usage.Rows(ScopeSession, limit); err != nil {
		return report, err
	}
	if report.Tasks, report.TasksTotal, err = tx.Usage.Rows(ScopeTask, limit); err != nil {
		return report, err
	}
	if report.Versions, report.VersionsTotal, err = tx.Usage.Rows(ScopeVersion, limit); err != nil {
		return report, err
	}
	report.Budgets, err = tx.measuredBudgets()
	return report, err
}

// countTurn records what the turn of a message used, once it is over. A message that never
// reached a model had no turn.
func (tx *tx) countTurn(message *Message, result OrderResult) error {
	if result.Usage == nil && result.Outcome != OrderDone && message.DeliveredAt.IsZero() {
		return nil
	}
	return tx.spend(message.SessionID, result.Usage, cmp.Or(message.DeliveredAt, message.CreatedAt))
}

// countOperation records what an order such as a compaction used, if its host says that it used anything.
func (tx *tx) countOperation(session SessionID, usage *TurnUsage) error {
	if turn := spendingOf(usage); turn.TurnsWithoutCost > 0 && turn.TurnsWithoutTokens > 0 {
		return nil
	}
	return tx.spend(session, usage, tx.now)
}

// spend counts a turn for its session, and shares it among the tasks worked on since it began.
// With a zero time it belongs to no task.
func (tx *tx) spend(session SessionID, usage *TurnUsage, began time.Time) (err error) {
	turn := spendingOf(usage)
	var tasks []TaskID
	if err = tx.Usage.Add(session, 0, turn); err == nil && !began.IsZero() {
		tasks, err = tx.Usage.WorkedOn(session, began)
	}
	for i := 0; err == nil && i < len(tasks); i++ {
		err = tx.Usage.Add(session, tasks[i], turn.share(i, len(tasks)))
	}
	if err != nil {
		return err
	}
	return tx.asSystem(tx.judgeBudgets)
}

func spendingOf(usage *TurnUsage) Spending {
	usage = cmp.Or(usage, &TurnUsage{})
	turn := Spending{Turns: 1, InputTokens: usage.InputTokens, OutputTokens: usage.OutputTokens, Cost: usage.Cost}
	if turn.InputTokens == nil && turn.OutputTokens == nil {
		turn.TurnsWithoutTokens = 1
	}
	if turn.Cost == nil {
		turn.TurnsWithoutCost = 1
	}
	return turn
}

// share gives one of several even parts of a turn, which add up to the whole.
func (s Spending) share(part, parts int) Spending {
	tokens := func(whole *int64) *int64 {
		if whole == nil {
			return nil
		}
		return new((*whole + int64(parts-1-part)) / int64(parts))
	}
	s.InputTokens, s.OutputTokens = tokens(s.InputTokens), tokens(s.OutputTokens)
	if s.Cost != nil {
		s.Cost = new(*s.Cost / float64(parts))
	}
	return s
}
