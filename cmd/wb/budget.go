package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) budgetCommand() *cobra.Command {
	cmd := noun("budget", "Limit what agents spend", a.budgetSet(), a.budgetList(), a.budgetRemove())
	cmd.Long = `A budget warns you at 80%. At 100% it holds the automatic turns that would count against it, and
asks you whether to raise it. A running turn ends first, and your own messages still go.`
	return cmd
}

func (a *app) budgetSet() *cobra.Command {
	var in core.BudgetSet
	cmd := &cobra.Command{
		Use:   "set",
		Short: "Set the budget of the workbench, a version, a session or a task",
		Long:  "Set a budget, or replace both of its limits. What is spent already counts. Codex reports tokens and no cost, so give it --tokens.",
		Example: `wb budget set --cost 50
wb budget set --version v1.0 --cost 20 --tokens 30M`,
	}
	subject := budgetSubjectFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if in.BudgetRef, err = subject(); err != nil {
			return err
		}
		return show(cmd, a, api.BudgetSet, in, func(b core.Budget) { a.out.row(a.out.budgetRow(b)...) })
	}
	cmd.Flags().StringVar(&in.Cost, "cost", "", "the limit in US `DOLLARS`")
	cmd.Flags().StringVar(&in.Tokens, "tokens", "", "at most `N` tokens in and out together, as 500k or 2M")
	return cmd
}

func (a *app) budgetRemove() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "remove",
		Short: "Remove a budget, and send what it held",
		Example: `wb budget remove
wb budget remove --version v1.0`,
	}
	subject := budgetSubjectFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ref, err := subject()
		if err != nil {
			return err
		}
		return show(cmd, a, api.BudgetRemove, ref, func(b core.Budget) { a.out.row(a.out.id(b.ID), cell{text: "removed"}) })
	}
	return cmd
}

func (a *app) budgetList() *cobra.Command {
	var page core.Page
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List budgets, and what is used of each",
		Example: "wb budget list",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return showPage(cmd, a, api.BudgetList, core.None{}, page, listOf(a.out, "No budgets; set one with `wb budget set`.", a.out.budgetRow))
		},
	}
	wholeListFlags(&page, cmd)
	return cmd
}

// budgetSubjectFlags adds a flag for each scope, and returns the function that reads them.
func budgetSubjectFlags(cmd *cobra.Command) func() (core.BudgetRef, error) {
	scopes := []core.BudgetScope{core.ScopeVersion, core.ScopeSession, core.ScopeTask}
	for _, scope := range scopes {
		cmd.Flags().String(string(scope), "", "the budget of this `"+strings.ToUpper(string(scope))+"`, not the workbench's")
	}
	return func() (ref core.BudgetRef, err error) {
		for _, scope := range scopes {
			if flag := cmd.Flag(string(scope)); flag.Changed && ref.Scope != "" {
				return ref, core.Errorf(core.Invalid, "a budget is for one thing; give --%s or --%s, not both", ref.Scope, scope)
			} else if flag.Changed {
				ref = core.BudgetRef{Scope: scope, Subject: flag.Value.String()}
			}
		}
		return ref, nil
	}
}

func (p *printer) budgetRow(b core.Budget) []cell {
	status, percent, asks := cell{text: string(b.Status)}, "unknown", ""
	if b.Status != core.BudgetWithin {
		status.style = p.theme.Warn
	}
	if b.Percent != nil {
		percent = fmt.Sprint(*b.Percent, "%")
	}
	if b.Decision != 0 {
		asks = "see " + b.Decision.String()
	}
	return []cell{p.id(b.ID), status, {text: percent}, {text: b.Standing()}, {text: clip(b.Title, 60)}, p.muted(join([]string{labelled("holds", join(b.Holds)), asks}))}
}
