package main

import (
	"slices"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) applyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "apply FILE",
		Short: "Add a whole plan of versions and tasks at once",
		Long: `Add a plan from a YAML or JSON file, or - for stdin: all of it, or none. Tasks name each other
by key. What already exists is left as it is, so applying a plan twice adds nothing.

  versions:
    - {name: v1.0, goal: Export reports as CSV, due: 2027-01-30}
  tasks:
    - {key: encoder, title: Write the CSV encoder, version: v1.0, paths: [export/]}
    - {key: command, title: Add the export command, version: v1.0, needs: [encoder]}

A task can also have body, criteria, assignee, parent, labels, priority, repo, eta and check.`,
		Example: `wb apply plan.yaml
wb apply - < plan.json`,
		ValidArgsFunction: firstArgument(completeFiles),
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := a.readFile(cmd.Context(), args[0], core.MaxRequestBytes)
			if err != nil {
				return err
			}
			plan, err := core.ParsePlan(fileName(args[0]), text)
			if err != nil {
				return err
			}
			return show(cmd, a, api.PlanApply, plan, a.out.planResult)
		},
	}
}

func (p *printer) planResult(result core.PlanResult) {
	p.table(rowsOf(slices.Concat(result.Versions, result.Tasks), func(entry core.PlanOutcome) []cell {
		outcome, key := p.muted("exists"), entry.Key
		if entry.Added {
			outcome = cell{"added", p.theme.Good}
		}
		if key == entry.ID {
			key = ""
		}
		if len(entry.Differs) > 0 {
			key += " (left as it is; the plan differs in " + join(entry.Differs) + ")"
		}
		return []cell{p.id(entry.ID), outcome, {text: key}}
	}))
	p.line("%d added, %d already there", result.Added, result.Existing)
}
