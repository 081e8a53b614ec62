// Command bench times whole wb processes, each beside its baseline from the same run, and says
// whether each target is met. Run it from the repository's root with `make bench`.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
)

func main() {
	tasks := flag.Int("tasks", 10_000, "tasks in the workbench")
	rounds := flag.Int("rounds", 300, "times that each command is run; 0 leaves them out")
	imports := flag.Int("imports", 3, "times that each size of import is run; 0 leaves them out")
	flag.Parse()
	if flag.NArg() != 1 || *tasks < 1 || *rounds < 0 || *imports < 0 {
		fmt.Fprintln(os.Stderr, "usage: bench [-tasks N] [-rounds N] [-imports N] PATH-TO-WB")
		os.Exit(2)
	}
	if err := run(flag.Arg(0), *tasks, *rounds, *imports); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(binary string, tasks, rounds, imports int) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	fmt.Printf("%s %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	if rounds > 0 {
		fmt.Printf("\n%d tasks, %d rounds\n", tasks, rounds)
		if err := timeCommands(ctx, binary, tasks, rounds); err != nil {
			return err
		}
	}
	if imports == 0 {
		return nil
	}
	fmt.Printf("\nImports from Beads, %d rounds\n", imports)
	return timeImports(ctx, os.Stdout, binary, imports)
}

func timeCommands(ctx context.Context, binary string, tasks, rounds int) (err error) {
	bench, err := newWorkbench(binary)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, bench.close()) }()
	if err := bench.start(tasks); err != nil {
		return err
	}

	empty := &subject{name: "empty Go program", run: bench.timed(bench.empty)}
	emptyOnPty := &subject{name: "empty Go program, silent pty", run: bench.timedOnPty(bench.empty)}
	fsync := &subject{name: "one fsync", run: bench.timedFsync}
	version := &subject{name: "wb --version", run: bench.timed(bench.binary, "--version")}
	version.target = target{6, empty, nil}
	subjects := []*subject{
		empty, emptyOnPty, fsync, version,
		{name: "wb --version, silent pty", run: bench.timedOnPty(bench.binary, "--version"), target: target{6, emptyOnPty, nil}},
		{name: "wb task ready", run: bench.timed(bench.binary, "task", "ready"), target: target{2.5, version, nil}},
		{name: "wb task show", run: bench.timed(bench.binary, "task", "show", fmt.Sprint("T-", (tasks+1)/2)), target: target{2.5, version, nil}},
		{name: "wb task add", run: bench.timed(bench.binary, "task", "add", "Time a write"), target: target{2.5, version, fsync}},
	}
	if err := measure(ctx, subjects, rounds); err != nil {
		return err
	}
	return report(os.Stdout, subjects)
}
