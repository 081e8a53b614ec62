package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	tty "github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
	"wb/internal/clustertext"
	"wb/internal/i18n"
)

// A server that has just started is given this long for its first readings.
const firstReadings = 5 * time.Second

func (a *app) clusterCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cluster",
		Short: "Show jobs, free GPUs, nodes, machines and mounts",
		Long: `Show what the server watches: its own machine, and whatever [cluster] in its config adds.
Each section names its source and its age. What is not known says why.`,
		Example: `wb cluster
wb cluster --all`,
	}
	all := cmd.Flags().Bool("all", false, "list every ended job and every node")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		view, err := call(cmd.Context(), a, api.Cluster, core.None{})
		for deadline := time.Now().Add(firstReadings); err == nil && awaitsFirstReading(view) && time.Now().Before(deadline); {
			time.Sleep(250 * time.Millisecond)
			view, err = call(cmd.Context(), a, api.Cluster, core.None{})
		}
		if err != nil {
			return err
		}
		return a.print(view, func() {
			painter := a.clusterPainter()
			painter.All = *all
			a.printCluster(painter.Lines(view))
		})
	}
	return cmd
}

func awaitsFirstReading(view core.Cluster) bool {
	statuses := []core.SourceStatus{view.JobsSource.Status, view.NodesSource.Status}
	for _, machine := range view.Machines {
		statuses = append(statuses, machine.Source.Status, machine.GPUSource.Status)
	}
	for _, collector := range view.Collectors {
		statuses = append(statuses, collector.Source.Status)
	}
	return slices.Contains(statuses, core.SourceWaiting)
}

func (a *app) clusterPainter() clustertext.Painter {
	painter := clustertext.Painter{Theme: a.out.theme, Words: i18n.New(i18n.English), Now: time.Now(), Width: 120}
	if columns, _, _ := tty.GetSize(os.Stdout.Fd()); columns > 0 {
		painter.Width = columns
	}
	return painter
}

// printCluster leaves the headings' rules to a terminal, since agents pay for each byte.
func (a *app) printCluster(lines []clustertext.Line) {
	for _, line := range lines {
		if line.Heading && !isTerminal(os.Stdout) {
			line.Text = strings.TrimRight(line.Text, " -─")
		}
		fmt.Fprintln(a.out.w, line.Text)
	}
}
