// Command bench times a wb binary on workbenches of several sizes, prints each figure beside its
// baseline from the same run, and says whether each target is met. Run it from the repository's
// root with `make bench`.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// part is a group of rows that can run alone.
type part struct {
	name    string
	measure func(*run, context.Context) error
}

// parts has the writes last, since they leave the smallest workbench many times its size.
func parts() []part {
	return []part{
		{"start-up", (*run).timeStartUp}, {"import", (*run).timeImports}, {"limits", (*run).measureLimits},
		{"commands", (*run).timeCommands}, {"others", (*run).timeOtherTrackers}, {"views", (*run).timeViews}, {"search", (*run).timeSearch},
		{"tui", (*run).timeCockpit}, {"stream", (*run).timeStream}, {"delivery", (*run).timeDelivery},
		{"idle", (*run).measureIdle}, {"writes", (*run).timeWrites},
	}
}

func main() {
	if len(os.Args) == 2 && os.Args[1] == hostArgument {
		serveAsHost()
		return
	}
	var r run
	partNames, shapeNames := namesOf(parts(), func(p part) string { return p.name }), namesOf(shapes(), func(s shape) string { return s.name })
	only := flag.String("only", strings.Join(partNames, ","), "the parts to run")
	on := flag.String("on", strings.Join(shapeNames, ","), "the workbenches to run them on")
	flag.StringVar(&r.seeds, "keep", "", "keep the built databases in `DIR`, and use those that are there")
	flag.StringVar(&r.earlier, "against", "", "also time the start-up of the wb at `PATH`")
	flag.IntVar(&r.rounds, "rounds", 100, "times that each command is run")
	flag.IntVar(&r.imports, "imports", 3, "times that the small import is run; the others run a third as often")
	flag.Parse()
	wantedParts, wantedShapes := strings.Split(*only, ","), strings.Split(*on, ",")
	if flag.NArg() != 1 || r.rounds < 1 || r.imports < 1 || !allAmong(wantedParts, partNames) || !allAmong(wantedShapes, shapeNames) {
		fmt.Fprintln(os.Stderr, "usage: bench [flags] PATH-TO-WB")
		flag.PrintDefaults()
		os.Exit(2)
	}
	r.shapes = slices.DeleteFunc(shapes(), func(s shape) bool { return !slices.Contains(wantedShapes, s.name) })
	if err := r.all(flag.Arg(0), slices.DeleteFunc(parts(), func(p part) bool { return !slices.Contains(wantedParts, p.name) })); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (r *run) all(binary string, wanted []part) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if r.binary, err = filepath.Abs(binary); err != nil {
		return err
	}
	// Beside the binary, since the temporary folder is often in memory, where an fsync is free.
	if r.dir, err = os.MkdirTemp(filepath.Dir(r.binary), "bench"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.close()) }()
	fmt.Printf("%s %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	start := time.Now()
	for _, p := range wanted {
		if err := p.measure(r, ctx); err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
	}
	fmt.Printf("\n%d targets met and %d missed, in %s\n", r.met, r.missed, time.Since(start).Round(time.Second))
	return nil
}

func namesOf[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}

func allAmong(names, known []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(known, name) })
}
