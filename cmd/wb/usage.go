package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) usageCommand() *cobra.Command {
	var in core.UsageQuery
	cmd := &cobra.Command{
		Use:   "usage",
		Short: "Show tokens and cost by session, task and version",
		Long: `Show what hosts have reported, dearest first. A figure is unknown if none reported it, and
ends in + if some turns are missing from it. A turn is shared among the tasks that its session worked on.`,
		Example: `wb usage
wb usage --limit 0 --json`,
		RunE: func(cmd *cobra.Command, _ []string) error { return show(cmd, a, api.UsageShow, in, a.out.usageReport) },
	}
	in.Limit = cmd.Flags().Int("limit", 10, "list at most `N` of each; 0 means all")
	return cmd
}

func (p *printer) usageReport(report core.UsageReport) {
	if report.Total.Turns == 0 {
		p.aside("No agent has had a turn yet.")
	} else {
		rows := [][]cell{{p.muted(""), p.muted(""), p.muted("turns"), p.muted("tokens"), p.muted("cost"), p.muted("")}, p.usageRow("total", core.UsageRow{Spending: report.Total})}
		for _, group := range []struct {
			kind string
			rows []core.UsageRow
		}{{"session", report.Sessions}, {"version", report.Versions}, {"task", report.Tasks}} {
			for _, row := range group.rows {
				rows = append(rows, p.usageRow(group.kind, row))
			}
		}
		p.table(rows)
	}
	if left := report.SessionsTotal + report.VersionsTotal + report.TasksTotal - len(report.Sessions) - len(report.Versions) - len(report.Tasks); left > 0 {
		p.aside("%d more; see all with --limit 0", left)
	}
	if total := report.Total; total.TurnsWithoutCost > 0 || total.TurnsWithoutTokens > 0 {
		p.aside("Of %d turns, hosts reported no cost for %d, and no tokens for %d.", total.Turns, total.TurnsWithoutCost, total.TurnsWithoutTokens)
	}
	p.table(rowsOf(report.Budgets, func(b core.Budget) []cell { return append([]cell{p.muted("budget")}, p.budgetRow(b)...) }))
}

func (p *printer) usageRow(kind string, row core.UsageRow) []cell {
	return []cell{
		p.muted(kind), p.id(row.ID), {text: fmt.Sprint(row.Turns)},
		{text: cmp.Or(row.TokensText(), "unknown")}, {text: cmp.Or(row.CostText(), "unknown")}, {text: clip(row.Title, 80)},
	}
}
