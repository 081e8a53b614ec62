package core

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// Budgets lists the budgets, each with what is used of it.
func (s UsageService) Budgets(ctx context.Context, actor Actor, _ None) (List[Budget], error) {
	return read(ctx, s.engine, actor, mayRead, "list budgets", func(tx *tx) (List[Budget], error) {
		budgets, err := tx.measuredBudgets()
		return sequenced(tx, wholeList(budgets), err)
	})
}

// SetBudget creates or replaces a budget. What was spent before counts against it.
func (s UsageService) SetBudget(ctx context.Context, actor Actor, in BudgetSet) (Budget, error) {
	return write(ctx, s.engine, actor, mayOwn, "set a budget", in, func(tx *tx) (Budget, error) {
		allowance, err := in.allowance()
		if err != nil {
			return Budget{}, err
		}
		b, _, err := tx.findBudget(in.BudgetRef)
		if err == nil {
			err = tx.allow(&b, allowance)
		}
		return b, err
	})
}

// RemoveBudget lifts a limit, and sends what it held.
func (s UsageService) RemoveBudget(ctx context.Context, actor Actor, in BudgetRef) (Budget, error) {
	return write(ctx, s.engine, actor, mayOwn, "remove a budget", in, func(tx *tx) (Budget, error) {
		b, found, err := tx.findBudget(in)
		if err == nil && !found {
			err = Errorf(NotFound, "there is no budget for %s; see `wb budget list`", cmp.Or(clip(in.Subject, maxNameChars), "the workbench"))
		}
		if err != nil {
			return b, err
		}
		if err := cmp.Or(tx.stopAsking(&b, "the budget was removed"), tx.Usage.DeleteBudget(b.ID)); err != nil {
			return b, err
		}
		b.Status = BudgetWithin
		if err := tx.measure(&b); err != nil {
			return b, err
		}
		tx.emitBudget(&b, "removed")
		return b, tx.wakeAll()
	})
}

// findBudget gives the budget of a subject that exists, or a new one with no limit.
func (tx *tx) findBudget(ref BudgetRef) (b Budget, found bool, err error) {
	if ref, err = tx.spelled(ref); err != nil {
		return b, false, err
	}
	budgets, err := tx.Usage.Budgets("")
	if i := slices.IndexFunc(budgets, func(b Budget) bool { return b.BudgetRef == ref }); i >= 0 {
		return budgets[i], true, err
	}
	return Budget{ID: ref.id(), Status: BudgetWithin, BudgetRef: ref}, false, err
}

// spelled gives a reference as it is stored.
func (tx *tx) spelled(ref BudgetRef) (BudgetRef, error) {
	scope, err := parseChoice("scope of a budget", string(cmp.Or(ref.Scope, ScopeWorkbench)), ScopeWorkbench, ScopeVersion, ScopeSession, ScopeTask)
	switch {
	case err != nil:
		return ref, err
	case scope == ScopeVersion:
		version, err := tx.findVersion(ref.Subject)
		return BudgetRef{scope, cmp.Or(version, &Version{}).ID}, err
	case scope == ScopeSession:
		session, err := tx.findSession(ref.Subject)
		return BudgetRef{scope, cmp.Or(session, &Session{}).ID.String()}, err
	case scope == ScopeTask:
		task, err := tx.findTask(ref.Subject)
		return BudgetRef{scope, cmp.Or(task, &Task{}).ID.String()}, err
	case strings.TrimSpace(ref.Subject) != "":
		return ref, Errorf(Invalid, "say whether %q is a version, a session or a task", clip(ref.Subject, maxNameChars))
	}
	return BudgetRef{Scope: scope}, nil
}

func (tx *tx) measuredBudgets() ([]Budget, error) {
	budgets, err := tx.Usage.Budgets("")
	for i := 0; err == nil && i < len(budgets); i++ {
		err = tx.measure(&budgets[i])
	}
	return budgets, err
}

// measure fills in what follows from a budget's subject and its spending.
func (tx *tx) measure(b *Budget) (err error) {
	if b.Used, err = tx.Usage.Spent(b.BudgetRef); err != nil {
		return err
	}
	b.Percent, b.Holds = b.percentUsed(b.Used), []string{}
	if b.Title, err = tx.titleOf(b.BudgetRef); err != nil || b.Status != BudgetSpent {
		return err
	}
	members, err := tx.Sessions.Members()
	for i := 0; err == nil && i < len(members); i++ {
		var covered bool
		if covered, err = tx.covers(b, members[i].ID); covered {
			b.Holds = append(b.Holds, members[i].Name)
		}
	}
	return err
}

func (tx *tx) titleOf(ref BudgetRef) (string, error) {
	switch ref.Scope {
	case ScopeSession:
		session, err := tx.findSession(ref.Subject)
		return cmp.Or(session, &Session{}).Name, err
	case ScopeTask:
		task, err := tx.findTask(ref.Subject)
		return cmp.Or(task, &Task{}).Title, err
	default:
		return "", nil
	}
}

func (tx *tx) emitBudget(b *Budget, kind string) {
	tx.emit(Event{Kind: "budget." + kind, Subject: b.ID, Summary: b.name() + ": " + b.Standing()})
}
