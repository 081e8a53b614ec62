package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) versionCommand() *cobra.Command {
	cmd := noun("version", "Plan and release versions", a.versionAdd(), a.versionList(), a.versionShow(), a.versionRelease(), a.versionLand(), a.versionEdit())
	cmd.Long = `A version is an ordered delivery with a goal and a due date. For wb's own version, run "wb --version".`
	return cmd
}

func (a *app) versionAdd() *cobra.Command {
	var in core.VersionAdd
	cmd := &cobra.Command{
		Use:   "add NAME",
		Short: "Add a version",
		Example: `wb version add v1.0 --goal "Export reports as CSV" --due 2027-01-30
wb version add v0.9 --before v1.0`,
		RunE: func(cmd *cobra.Command, args []string) error {
			in.Name = args[0]
			return show(cmd, a, api.VersionAdd, in, a.out.version)
		},
	}
	a.versionFlags(cmd, &in)
	cmd.Flags().StringVar(&in.Before, "before", "", "put it before the planned `VERSION`, not last")
	return cmd
}

func (a *app) versionEdit() *cobra.Command {
	var in core.VersionAdd
	cmd := &cobra.Command{
		Use:   "edit NAME",
		Short: "Change a version's goal or due date",
		Example: `wb version edit v1.0 --due 2027-02-15
wb version edit v1.0 --due ""`,
		ValidArgsFunction: firstArgument(a.completeVersions),
		RunE: func(cmd *cobra.Command, args []string) error {
			edit := core.VersionEdit{ID: args[0], Goal: given(cmd, "goal", &in.Goal), Due: given(cmd, "due", &in.Due)}
			return show(cmd, a, api.VersionEdit, edit, a.out.version)
		},
	}
	a.versionFlags(cmd, &in)
	return cmd
}

func (a *app) versionFlags(cmd *cobra.Command, in *core.VersionAdd) {
	a.textFlag(cmd, &in.Goal, "goal", "what it delivers")
	cmd.Flags().StringVar(&in.Due, "due", "", "the `DAY` on which it is due, as 2027-01-30")
}

func (a *app) versionList() *cobra.Command {
	var page core.Page
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List versions in order",
		Example: "wb version list",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return showPage(cmd, a, api.VersionList, core.None{}, page, listOf(a.out, "No versions; add one with `wb version add NAME`.", a.out.versionRow))
		},
	}
	wholeListFlags(&page, cmd)
	return cmd
}

func (a *app) versionShow() *cobra.Command {
	var notesOnly bool
	cmd := &cobra.Command{
		Use:   "show NAME",
		Short: "Show a version's progress, critical path and release notes",
		Example: `wb version show v1.0
wb version show v1.0 --notes > NOTES.md`,
		ValidArgsFunction: firstArgument(a.completeVersions),
		RunE: showRef(a, api.VersionShow, func(v core.Version) {
			if !notesOnly {
				a.out.versionDetail(v)
			} else if v.Notes == "" {
				warn("%s has no accepted work, so it has no release notes", v.ID)
			}
			a.out.text(onlyIf(!notesOnly && v.Notes != "", "\n") + v.Notes)
		}),
	}
	cmd.Flags().BoolVar(&notesOnly, "notes", false, "print only the release notes, in Markdown")
	return cmd
}

func (a *app) versionRelease() *cobra.Command {
	return &cobra.Command{
		Use:               "release NAME",
		Short:             "Release a version that has no open task",
		Example:           "wb version release v1.0",
		ValidArgsFunction: firstArgument(a.completeVersions),
		RunE:              showRef(a, api.VersionRelease, a.out.version),
	}
}

func (p *printer) versionRow(v core.Version) []cell {
	return []cell{
		p.id(v.ID), {string(v.Status), p.theme.Version(v.Status).Style},
		{text: fmt.Sprintf("%d of %d accepted", v.Progress.Accepted, v.Progress.Total)},
		p.muted(labelled("due", dueDay(v))), {text: clip(v.Goal, 200)},
	}
}

func dueDay(v core.Version) string {
	if v.Late {
		return v.Due + " (late)"
	}
	return v.Due
}

func (p *printer) version(v core.Version) { p.row(p.versionRow(v)...) }

func (p *printer) versionDetail(v core.Version) {
	p.row(p.versionRow(v)[:3]...)
	p.field("goal", v.Goal)
	p.field("due", dueDay(v))
	p.field("tasks", describeCounts(v.Progress))
	if len(v.CriticalPath) > 0 {
		p.field("critical path", join(v.CriticalPath))
		p.field("ETA", cmp.Or(when(v.ETA), "unknown; a task on the critical path has none"))
	}
	if v.Release != nil {
		p.field("released", when(v.Release.At)+" by "+v.Release.By)
	}
}

func (a *app) versionLand() *cobra.Command {
	return &cobra.Command{
		Use:   "land NAME",
		Short: "Fast-forward your checkouts to a version's branch",
		Long: `Fast-forward the base branch to wb/NAME in each repository where wb merged the version's work.
Each checkout must be on its base branch, with no uncommitted change. Nothing is pushed.`,
		Example:           "wb version land v1.0",
		ValidArgsFunction: firstArgument(a.completeVersions),
		RunE: showRef(a, api.VersionLand, func(landing core.Landing) {
			for _, repo := range landing.Repos {
				if repo.From == repo.To {
					a.out.line("%s in %s has %s already", repo.Base, repo.Directory, landing.ID)
				} else {
					a.out.line("%s in %s moved from %s to %s", repo.Base, repo.Directory, core.ShortCommit(repo.From), core.ShortCommit(repo.To))
				}
			}
		}),
	}
}
