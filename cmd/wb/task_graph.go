package main

import (
	"fmt"
	"os"
	"time"

	tty "github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
	"wb/internal/config"
	"wb/internal/graphtext"
	"wb/internal/i18n"
)

func (a *app) taskGraph() *cobra.Command {
	var in core.GraphQuery
	var ascii bool
	cmd := &cobra.Command{
		Use:   "graph",
		Short: "Draw the version-branch graph",
		Long: `Draw the version-branch graph: the open tasks, and the prerequisites that they need. Thin lines
are prerequisites. A stroke into the trunk is accepted work that was integrated into that version.`,
		Example: `wb task graph
wb task graph --all --version v1.0 --ascii`,
	}
	flags := cmd.Flags()
	flags.BoolVar(&in.All, "all", false, "draw all history")
	flags.StringVar(&in.Version, "version", "", "only tasks for `VERSION`")
	flags.StringVar(&in.Assignee, "assignee", "", "only tasks of `SESSION`")
	flags.StringVar(&in.Search, "search", "", "only tasks that hold `WORDS`")
	width := flags.Uint16("width", 0, "fit `N` columns; the terminal's width, or 80, if absent")
	asciiFlag(cmd, &ascii)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		columns := int(*width)
		if columns == 0 {
			if columns, _, _ = tty.GetSize(os.Stdout.Fd()); columns <= 0 {
				columns = 80
			}
		}
		in.MaxLanes = graphtext.Lanes(columns)
		return show(cmd, a, api.Graph, in, func(g core.Graph) {
			if len(g.Rows) == 0 {
				a.out.aside("Nothing to draw; --all includes accepted and cancelled tasks.")
			}
			var settings config.Config
			if a.found != nil {
				settings = a.found.Config
			}
			theme := *a.out.theme
			theme.ASCII = theme.ASCII || ascii || settings.ASCII
			painter := graphtext.Painter{Theme: &theme, Words: i18n.New(i18n.Detect(settings.Language, os.Getenv)), Now: time.Now(), Width: columns}
			fmt.Fprint(a.out.w, painter.Text(g))
		})
	}
	return cmd
}
