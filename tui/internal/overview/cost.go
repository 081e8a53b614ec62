package overview

import (
	"cmp"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

func hasCost(usage core.UsageReport) bool { return usage.Total.Turns+len(usage.Budgets) > 0 }

// figures words cost and tokens. What no host reported is unknown, never 0.
func figures(e *ui.Env, s core.Spending) (cost, tokens string) {
	cost, tokens = cmp.Or(s.CostText(), e.Muted.Render(e.T("cost.cost_unknown"))), e.Muted.Render(e.T("cost.tokens_unknown"))
	if text := s.TokensText(); text != "" {
		tokens = e.T("cost.tokens", text)
	}
	return cost, tokens
}

func (r rows) totalCost() string {
	total := r.overview.Usage.Total
	cost, tokens := figures(r.Env, total)
	return r.Join(cost, tokens, r.N("cost.turns", total.Turns))
}

func (r rows) cost() (all []cells) {
	usage := r.overview.Usage
	for _, budget := range usage.Budgets {
		all = append(all, r.budget(budget))
	}
	add := func(scope core.BudgetScope, spenders []core.UsageRow) {
		for _, row := range spenders {
			c := cells{key: "cost" + string(scope) + row.ID, mark: r.EventMark(""), name: r.Accent.Render(term.Line(row.ID)), what: term.Line(row.Title)}
			show, _ := ui.ShowSubject(row.ID)
			switch scope {
			case core.ScopeVersion:
				c.name, show = r.Bold.Render(term.Line(row.ID)), ui.Show{Tab: ui.Tasks, Version: row.ID}
				c.what = r.Muted.Render(ui.Name(r.Env, "budget_scope", scope))
			case core.ScopeSession:
				c.name, c.what = c.what, r.Muted.Render(ui.Name(r.Env, "budget_scope", scope))
			default:
			}
			c.show, c.state = &show, r.Join(figures(r.Env, row.Spending))
			c.actions = []ui.Action{setBudget(r.Env, core.Budget{BudgetRef: core.BudgetRef{Scope: scope, Subject: row.ID}})}
			all = append(all, c)
		}
	}
	add(core.ScopeVersion, usage.Versions)
	add(core.ScopeSession, usage.Sessions)
	add(core.ScopeTask, usage.Tasks)
	return all
}

// showCost lists more of each kind than Overview has room for.
func showCost(e *ui.Env) tea.Cmd {
	return ui.Await(e, e.T("cost.title"), api.UsageShow, core.UsageQuery{}, func(usage core.UsageReport) *ui.Form {
		if usage.Total.Turns == 0 {
			return &ui.Form{Title: e.T("cost.title"), Note: e.T("cost.none")}
		}
		p := &ui.Page{Env: e, Width: ui.NoteWidth}
		row := func(name string, s core.Spending) {
			cost, tokens := figures(e, s)
			p.Add(e.Spread(name, term.PadLeft(tokens, 15)+term.PadLeft(cost, 14), p.Width))
		}
		row(e.Bold.Render(e.T("cost.total"))+"  "+e.Muted.Render(e.N("cost.turns", usage.Total.Turns)), usage.Total)
		group := func(title string, rows []core.UsageRow, total int) {
			if aside := ""; len(rows) > 0 {
				if total > len(rows) {
					aside = e.T("cost.dearest", len(rows), total)
				}
				p.Heading(title, aside)
			}
			for _, r := range rows {
				row(e.Accent.Render(term.Line(r.ID))+"  "+term.Line(r.Title), r.Spending)
			}
		}
		group(e.T("cost.versions"), usage.Versions, usage.VersionsTotal)
		group(e.T("cost.sessions"), usage.Sessions, usage.SessionsTotal)
		group(e.T("cost.tasks"), usage.Tasks, usage.TasksTotal)
		p.Add("", e.Muted.Render(e.T("cost.explain")))
		return &ui.Form{Title: e.T("cost.title"), Note: strings.Join(p.Lines, "\n")}
	})
}
