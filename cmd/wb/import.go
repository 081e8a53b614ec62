package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/importer"
)

const droppedLinksShown = 10

func (a *app) importCommand() *cobra.Command {
	var dryRun bool
	var options importer.Options
	cmd := &cobra.Command{
		Use:   "import PATH",
		Short: "Move in from Beads, Backlog.md or wb's own export",
		Long: `Import a Beads JSONL file, a Backlog.md folder, a project that holds either, or wb's own export;
- is stdin. All of it is imported, or none. Importing twice adds nothing, and nobody is woken.
Closed work comes in as accepted, marked as imported and unverified. --json lists every row and
link that was left out, with its reason.`,
		Example: `wb import .beads/issues.jsonl --dry-run
wb import backlog
wb import export.jsonl --json`,
		ValidArgsFunction: firstArgument(completeFiles),
		RunE: func(cmd *cobra.Command, args []string) error {
			endpoint := api.Import
			if dryRun {
				endpoint = api.ImportDryRun
			}
			result, err := a.sendImport(cmd.Context(), endpoint, args[0], options)
			if err != nil {
				return err
			}
			return a.print(result, func() { a.out.importResult(result, dryRun) })
		},
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "say what would be imported, and change nothing")
	cmd.Flags().StringVar(&options.Project, "project", "", "tell these ids from equal ones of another project by this `NAME`")
	return cmd
}

func (a *app) sendImport(ctx context.Context, endpoint api.Endpoint[core.TransferRow, core.ImportResult], path string, options importer.Options) (core.ImportResult, error) {
	if err := a.agent.refuse("`wb import`"); err != nil {
		return core.ImportResult{}, err
	}
	c, err := a.client()
	if err != nil {
		return core.ImportResult{}, err
	}
	bar := newProgressBar(os.Stderr)
	defer bar.erase()
	options.Progress = bar.show
	rows, sink := io.Pipe()
	translated := make(chan error, 1)
	go func() {
		err := translate(sink, path, options)
		translated <- err
		bar.say("Checking and saving")
		_ = sink.CloseWithError(err)
	}()
	result, err := c.Import(client.WithKey(ctx, a.key), endpoint, rows)
	// A fault in the file breaks off the request, and is the better message.
	select {
	case fault := <-translated:
		if !errors.Is(fault, io.ErrClosedPipe) {
			err = cmp.Or(fault, err)
		}
	default:
	}
	return result, err
}

func translate(to io.Writer, path string, options importer.Options) (err error) {
	buffered := bufio.NewWriterSize(to, 64<<10)
	if path == "-" {
		err = importer.File(buffered, os.Stdin, "stdin", options)
	} else {
		err = importer.Path(buffered, path, options)
	}
	if err != nil {
		return err
	}
	return buffered.Flush()
}

func (p *printer) importResult(r core.ImportResult, dryRun bool) {
	tasks := plural(r.Tasks, "task")
	if r.Tasks > 1 {
		tasks = remarked(tasks, fmt.Sprint(r.FirstTask, " to ", r.FirstTask+core.TaskID(r.Tasks-1)))
	} else if r.Tasks == 1 {
		tasks = remarked(tasks, r.FirstTask.String())
	}
	verb := "imported"
	if dryRun {
		verb = "would import"
	}
	p.line("%s", strings.TrimSuffix(fmt.Sprintf("%s %d of %d rows: %s", verb, r.Imported, r.Rows, join([]string{plural(r.Versions, "version"), tasks, plural(r.Decisions, "decision")})), ": "))
	var reasons []string
	for _, reason := range slices.Sorted(maps.Keys(r.SkippedByReason)) {
		reasons = append(reasons, counted(r.SkippedByReason[reason], spaced(reason)))
	}
	p.field("skipped", join(reasons))
	if len(r.DroppedLinks) > 0 {
		p.line("%s left out:", plural(len(r.DroppedLinks), "link"))
	}
	p.table(rowsOf(r.DroppedLinks[:min(len(r.DroppedLinks), droppedLinksShown)], func(link core.DroppedLink) []cell {
		return []cell{{text: "  " + link.From}, p.muted(link.Kind), {text: link.To}, p.muted(spaced(link.Reason))}
	}))
	if len(r.DroppedLinks) > droppedLinksShown {
		p.aside("and %d more, which --json lists", len(r.DroppedLinks)-droppedLinksShown)
	}
}
