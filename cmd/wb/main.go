// Command wb is the Agent Workbench: its command line, terminal UI, server and bridge.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"unicode/utf8"

	"wb/core"
	"wb/internal/term"
)

// version is set by the linker in a release build.
var version string

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	a := &app{agent: findAgent(), out: newPrinter(os.Stdout)}
	err := a.execute(args)
	if flushed := a.out.flush(); err == nil {
		err = flushed
	}
	if err == nil {
		return 0
	}
	refusal := core.Error{Code: core.CodeOf(err), Message: err.Error()}
	if refusal.Code == core.Unreachable && sandboxed() {
		refusal.Message = sandboxAdvice
	}
	if a.json {
		stderr := newPrinter(os.Stderr)
		_ = errors.Join(stderr.object(refusal), stderr.flush())
	} else {
		warn("%s", refusal.Message)
	}
	return exitStatuses()[refusal.Code]
}

func (a *app) execute(args []string) error {
	for i, arg := range args {
		if !utf8.ValidString(arg) {
			return core.Errorf(core.Invalid, "argument %d is not UTF-8 text; check the encoding of your terminal or script", i+1)
		}
	}
	root := a.rootCommand()
	root.SetArgs(args)
	return root.Execute()
}

func exitStatuses() map[core.Code]int {
	return map[core.Code]int{
		core.Internal: 1, core.Invalid: 2, core.TooLarge: 2, core.NotFound: 3, core.Conflict: 4, core.Unsupported: 4,
		core.Unauthenticated: 5, core.Forbidden: 5, core.Unreachable: 6,
	}
}

// warn writes to stderr, so that stdout holds only a command's result.
func warn(format string, args ...any) {
	fmt.Fprintln(os.Stderr, "wb:", term.Text(fmt.Sprintf(format, args...)))
}

// untilSignal is for commands that run until they are stopped. A second signal ends the
// process, unless it is a hang-up.
func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop)
	// A terminal that closes hangs up twice, and the second must not cut the tidying short.
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	return ctx, func() {
		stop()
		signal.Stop(hangUps)
	}
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}
