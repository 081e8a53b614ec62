package overview

import (
	"cmp"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

func budgetName(e *ui.Env, b core.Budget) string {
	if b.Scope == core.ScopeSession {
		return term.Line(b.Title)
	}
	return cmp.Or(term.Line(b.Subject), ui.Name(e, "budget_scope", b.Scope))
}

// use sets what is used against each limit. A figure that leaves turns out says so itself.
func use(e *ui.Env, b core.Budget) string {
	var cost, tokens string
	of := func(used, limit string) string { return e.T("cost.of", cmp.Or(used, e.T("word.unknown")), limit) }
	if b.Cost > 0 {
		cost = of(b.Used.CostText(), core.Spending{Cost: &b.Cost}.CostText())
	}
	if b.Tokens > 0 {
		tokens = e.T("cost.tokens", of(b.Used.TokensText(), core.Spending{InputTokens: &b.Tokens}.TokensText()))
	}
	return e.Join(cost, tokens)
}

func (r rows) budget(b core.Budget) cells {
	e, mark := r.Env, r.Fact(true)
	switch {
	case b.Status == core.BudgetSpent:
		mark = e.Failure()
	case b.Status == core.BudgetWarning:
		mark = e.Warning()
	case b.Percent == nil:
		mark = e.Activity(core.ActivityUnknown)
	}
	c := cells{key: "budget" + b.ID, mark: mark, name: e.Bold.Render(budgetName(e, b)), what: e.Muted.Render(e.T("cost.budget")) + " " + use(e, b)}
	if b.Percent != nil {
		c.what = r.meter(float64(*b.Percent)/100, mark.Style) + " " + c.what
	}
	if b.Status != core.BudgetWithin {
		c.what = e.Join(c.what, mark.Render(ui.Name(e, "budget_status", b.Status)))
	}
	if len(b.Holds) > 0 {
		c.what = e.Join(c.what, e.T("cost.holds", term.Line(strings.Join(b.Holds, ", "))))
	}
	if c.show = (&ui.Show{Tab: ui.Decisions, Decision: b.Decision}); b.Decision == 0 {
		c.open = func() tea.Cmd { return showCost(e) }
	}
	c.actions = []ui.Action{setBudget(e, b), removeBudget(e, b)}
	return c
}

// setBudget opens the form on what b has, which may be nothing.
func setBudget(e *ui.Env, b core.Budget) ui.Action {
	var cost, tokens string
	if b.Cost > 0 {
		cost = strconv.FormatFloat(b.Cost, 'f', -1, 64)
	}
	if b.Tokens > 0 {
		tokens = strconv.FormatInt(b.Tokens, 10)
	}
	return ui.Action{Key: "b", Label: "cost.set", Writes: true, Quiet: b.Scope == "", Run: func() tea.Cmd {
		return e.Open(&ui.Form{
			Title: e.T("cost.set_title"), Note: e.Muted.Render(e.T("cost.set_note")),
			Fields: []ui.Field{
				{Name: "cost", Label: e.T("cost.dollars"), Value: cost, Hint: e.T("cost.dollars_hint")},
				{Name: "tokens", Label: e.T("cost.token_limit"), Value: tokens, Hint: e.T("cost.token_limit_hint")},
				{Name: "scope", Label: e.T("cost.scope"), Value: string(b.Scope), Choices: ui.Choices(e, "budget_scope", core.ScopeWorkbench, core.ScopeVersion, core.ScopeSession, core.ScopeTask)},
				{Name: "subject", Label: e.T("cost.subject"), Value: b.Subject, Hint: e.T("cost.subject_hint")},
			},
			Submit: func(v ui.Values) ui.Request {
				in := core.BudgetSet{BudgetRef: core.BudgetRef{Scope: core.BudgetScope(v["scope"]), Subject: v["subject"]}, Cost: v["cost"], Tokens: v["tokens"]}
				return ui.Call(api.BudgetSet, in, func(set core.Budget) tea.Cmd { return ui.Say(e.T("cost.set_done", budgetName(e, set))) })
			},
		})
	}}
}

func removeBudget(e *ui.Env, b core.Budget) ui.Action {
	return ui.Action{Key: "x", Label: "cost.remove", Writes: true, Run: func() tea.Cmd {
		return e.Open(&ui.Form{
			Title: e.T("cost.remove_title", budgetName(e, b)), Note: e.T("cost.remove_note"), Verb: e.T("cost.remove"),
			Submit: func(ui.Values) ui.Request { return ui.Call(api.BudgetRemove, b.BudgetRef, nil) },
		})
	}}
}
