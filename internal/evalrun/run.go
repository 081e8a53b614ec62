// Package evalrun runs a suite's cases, each sample in a workbench and a directory of its own, and writes the report.
package evalrun

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2"

	"wb/internal/client"
	"wb/internal/config"
	"wb/internal/eval"
)

// Bench describes a throwaway workbench.
type Bench struct {
	// Home is a folder for it to make.
	Home     string
	Settings config.Bridge
	// Env is added to the hosts' environment.
	Env     []string
	Observe func(eval.Turn)
}

// Run is one run of a suite.
type Run struct {
	Suite *eval.Suite
	// SuiteFile is absolute. The suite's paths are relative to it.
	SuiteFile string
	// Out is the folder that holds runs' reports.
	Out string
	// Settings are those of the person's own bridge.
	Settings config.Bridge
	// Host is for an agent that names none.
	Host string
	// Allow grants each request for permission, which is otherwise refused.
	Allow bool
	// Serve runs a server and a bridge for as long as use does, which is given the owner's client.
	Serve func(ctx context.Context, bench Bench, use func(context.Context, *client.Client) error) error
	// Progress is told of each sample as it ends.
	Progress func(*eval.Case, eval.Sample)

	target target
	// idle are the hosts that no sample needs, and that need not be asked what they can do.
	idle []string
}

// Do gives the report, which is on disk as far as it got even with an error.
func (r *Run) Do(ctx context.Context) (_ *eval.Report, err error) {
	r.Host = cmp.Or(r.Host, string(r.Suite.Target.Host))
	if r.target, err = r.findTarget(); err != nil {
		return nil, err
	}
	if err := r.checkFixtures(); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(r.Out, 0o750); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(r.Out, time.Now().UTC().Format("20060102-150405-"))
	if err != nil {
		return nil, err
	}
	report := r.Suite.NewReport(filepath.Base(dir), r.target.label(), time.Now().UTC())
	report.File = filepath.Join(dir, "report.json")
	if err := errors.Join(os.Mkdir(filepath.Join(dir, "traces"), 0o750), save(report)); err != nil {
		return nil, err
	}
	for i := range r.Suite.Cases {
		c := &r.Suite.Cases[i]
		for n := 1; n <= report.Runs; n++ {
			trace := filepath.Join("traces", fmt.Sprintf("%s.sample-%d.jsonl", c.FileName(), n))
			sample, err := r.sample(ctx, c, filepath.Join(dir, trace))
			if err != nil {
				return report, fmt.Errorf("run the case %s: %w", c.Name, err)
			}
			sample.Number, sample.Trace = n, trace
			report.Add(i, sample, time.Now().UTC())
			if err := save(report); err != nil {
				return report, err
			}
			r.Progress(c, sample)
		}
	}
	return report, nil
}

func save(report *eval.Report) error {
	text, err := json.MarshalIndent(report, "", "  ")
	if err != nil {
		return err
	}
	return renameio.WriteFile(report.File, append(text, '\n'), 0o640)
}

func (r *Run) sample(ctx context.Context, c *eval.Case, traceFile string) (sample eval.Sample, err error) {
	err = withScratch(func(s scratch) error {
		if err := errors.Join(r.target.install(s.library), r.copyFixtures(c, s.work)); err != nil {
			return err
		}
		began := time.Now()
		p := play{run: r, scratch: s, prompt: r.target.preface + c.Prompt(), start: r.startTarget, maxSteps: r.Suite.Sampling.MaxSteps}
		for name, value := range c.Context.Env {
			p.env = append(p.env, name+"="+string(value))
		}
		if err := p.do(ctx); err != nil {
			return err
		}
		took := time.Since(began)
		workspace, err := os.OpenRoot(s.work)
		if err != nil {
			return err
		}
		defer func() { _ = workspace.Close() }()
		p.seen.Workspace, p.seen.Judge = workspace.FS(), func(prompt string) (string, error) { return r.judge(ctx, p.primary.Host, prompt) }
		sample = c.Evaluate(&p.seen)
		sample.Host, sample.Usage, sample.Refused, sample.Seconds = p.primary.Host, &p.primary.Usage, p.refused, took.Round(time.Millisecond).Seconds()
		return cmp.Or(ctx.Err(), p.writeTrace(traceFile))
	})
	return sample, err
}

// judge asks a session that has seen nothing of the sample, and has no part of its environment.
func (r *Run) judge(ctx context.Context, host, prompt string) (reply string, err error) {
	judge := r.Suite.Judge
	err = withScratch(func(s scratch) error {
		p := play{run: r, scratch: s, prompt: prompt, start: startHost(cmp.Or(string(judge.Host), host), string(judge.Model)), isJudge: true}
		if err := p.do(ctx); err != nil || p.seen.Exit == eval.ExitSuccess {
			reply = p.seen.Output
			return err
		}
		return errors.New(p.seen.Why)
	})
	return reply, err
}

// scratch is a play's folders. The definitions are kept out of the one that the agent works in.
type scratch struct{ home, work, library string }

func withScratch(use func(scratch) error) error {
	dir, err := os.MkdirTemp("", "wb-eval")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }() // What an agent made read-only is left to the system.
	s := scratch{home: filepath.Join(dir, "eval"), work: filepath.Join(dir, "work"), library: filepath.Join(dir, "library")}
	if err := errors.Join(os.Mkdir(s.work, 0o700), os.Mkdir(s.library, 0o700)); err != nil {
		return err
	}
	return use(s)
}

// writeTrace writes a line for each message, each of its turn's tool calls, and its reply.
func (p *play) writeTrace(file string) error {
	var lines bytes.Buffer
	var err error
	line := func(fields map[string]any) { err = cmp.Or(err, json.NewEncoder(&lines).Encode(fields)) }
	for _, m := range p.messages {
		line(map[string]any{"type": "message", "session": m.Session, "from": m.From, "text": m.Text, "at": m.CreatedAt})
		for _, call := range p.turns[m.ID].Tools {
			line(map[string]any{"type": "tool", "session": m.Session, "call": call})
		}
		line(map[string]any{"type": "reply", "session": m.Session, "status": m.Status, "why": m.Why, "text": m.Reply, "usage": m.Usage})
	}
	return cmp.Or(err, os.WriteFile(file, lines.Bytes(), 0o640))
}
