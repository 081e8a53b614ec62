package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"wb/bridge"
	"wb/core"
	"wb/internal/client"
	"wb/internal/config"
	"wb/internal/eval"
	"wb/internal/evalrun"
	"wb/internal/home"
)

func (a *app) evalCommand() *cobra.Command {
	return noun("eval", "Test an agent, a skill or a crew against cases", a.evalRun())
}

func (a *app) evalRun() *cobra.Command {
	run := evalrun.Run{Serve: serveEval, Progress: a.showSample}
	cmd := &cobra.Command{
		Use:   "run SUITE",
		Short: "Run a suite's cases, and write a report",
		Long: `Run the cases of a YAML suite on this machine's agent programs, which call their models. Each sample
has a new directory and a throwaway workbench, with the hosts and permission mode of yours.
The exit status is 4 if a case fails.`,
		Example: `wb eval run .wb/agents/reviewer/evals/example.yaml
wb eval run suite.yaml --host claude --allow --json`,
		ValidArgsFunction: completeFiles,
	}
	cmd.Flags().StringVar(&run.Host, "host", "", "run the target on `HOST`; in a crew, the members that name none")
	cmd.Flags().BoolVar(&run.Allow, "allow", false, "grant every request for permission, which is otherwise refused")
	out := fileFlag(cmd, "out", "write the report under `DIR`, in place of .eval/runs")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if err := a.agent.refuse("`wb eval run`"); err != nil {
			return err
		}
		text, err := a.readFile(cmd.Context(), args[0], core.MaxTextBytes)
		if err != nil {
			return err
		}
		if run.Suite, err = eval.Parse(fileName(args[0]), text); err != nil {
			return err
		}
		if run.Settings, err = a.evalSettings(); err != nil {
			return err
		}
		if run.SuiteFile, err = filepath.Abs(args[0]); err != nil {
			return err
		}
		if run.Out, err = filepath.Abs(cmp.Or(*out, filepath.Join(".eval", "runs"))); err != nil {
			return err
		}
		ctx, stop := untilSignal(cmd.Context())
		defer stop()
		report, err := run.Do(ctx)
		if report == nil {
			return err
		}
		if ctx.Err() != nil {
			err = core.Errorf(core.Conflict, "the run was interrupted; the report has the samples that ended")
		}
		if err = errors.Join(err, a.print(report, func() { a.out.evalReport(report) })); err == nil && report.Status != eval.Passed {
			return core.Errorf(core.Conflict, "the suite %s failed", report.Suite)
		}
		return err
	}
	return cmd
}

// evalSettings are those of the caller's workbench. With none at all, the defaults hold.
func (a *app) evalSettings() (config.Bridge, error) {
	h, err := a.home()
	if err == nil {
		return h.Config.Bridge, nil
	}
	if survey, unseen := home.Look(home.Project{}); unseen == nil && len(survey.All) == 0 && core.CodeOf(err) == core.Unreachable && a.workbench == "" {
		return config.Bridge{}, nil
	}
	return config.Bridge{}, err
}

// serveEval runs a throwaway workbench's server and bridge in this process.
func serveEval(ctx context.Context, bench evalrun.Bench, use func(context.Context, *client.Client) error) error {
	h, err := home.Init(bench.Home, home.Changes{Port: new(0)})
	if err != nil {
		return err
	}
	if err := h.InstallBinary(); err != nil {
		return err
	}
	owner, worker := homeClient(h, core.OwnerTokenName), homeClient(h, core.BridgeTokenName)
	defer owner.Close()
	defer worker.Close()
	var halves sync.WaitGroup
	defer halves.Wait()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	listening := make(chan struct{})
	halves.Go(func() {
		stop(server{home: h, log: slog.New(slog.DiscardHandler), listening: func() { close(listening) }}.run(ctx))
	})
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-listening:
	}
	halves.Go(func() {
		stop(bridge.Run(ctx, bridge.Config{
			Client: worker, Home: h.Dir, Version: buildVersion(), Env: append(anonymousEnv(), bench.Env...), Only: bridge.Worker, Observe: bench.Observe,
			Settings: func() (config.Bridge, error) { return bench.Settings, nil },
		}))
	})
	err = use(ctx, owner)
	return cmp.Or(context.Cause(ctx), err)
}

func (a *app) showSample(c *eval.Case, sample eval.Sample) {
	if a.json {
		return
	}
	a.out.row(a.out.evalStatus(sample.Status), cell{text: fmt.Sprintf("%s, sample %d", c.Name, sample.Number)}, a.out.muted(fmt.Sprintf("%s, %.1fs", sample.Host, sample.Seconds)))
	for _, check := range sample.Checks {
		if check.Status != eval.Passed {
			a.out.indented(clip(fmt.Sprintf("%s %s: %s", check.Status, strings.TrimSpace(check.Type+" "+check.Name), check.Detail), 400))
		}
	}
	if sample.Status != eval.Passed && len(sample.Refused) > 0 {
		a.out.indented(clip("refused, since --allow was not given: "+join(sample.Refused), 400))
	}
	_ = a.out.flush() // The last flush reports what fails here.
}

func (p *printer) evalStatus(status eval.Status) cell {
	if status == eval.Passed {
		return cell{text: string(status)}
	}
	return cell{string(status), p.theme.Warn}
}

func (p *printer) evalReport(report *eval.Report) {
	fmt.Fprintln(p.w)
	p.table(rowsOf(report.Cases, func(c eval.CaseReport) []cell {
		return []cell{p.evalStatus(c.Status), {text: c.Name}, p.muted(fmt.Sprintf("%d of %d passed", c.Passed, report.Runs))}
	}))
	for _, note := range report.Notes {
		p.aside("%s", note)
	}
	p.field("report", report.File)
}
