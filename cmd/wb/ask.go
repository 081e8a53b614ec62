package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/term"
)

func (a *app) askCommand() *cobra.Command {
	var in core.RunStart
	cmd := &cobra.Command{
		Use:   "ask [AGENT] [TEXT]",
		Short: "Ask an agent, and stream its answer",
		Long: `Ask an agent, and stream its answer. TEXT is - for stdin. The next question to that agent goes on with
the same conversation, until it has been idle for a day or you end it. Asking again what is still being
answered joins that answer. Ctrl-C stops the turn. The exit status is 4 if no answer came.`,
		Example: `wb ask codex "Why does TestExport fail?"
wb ask claude "Review this design" --file design.md --session review
wb ask --list
wb ask claude --end --session review`,
		ValidArgsFunction: firstArgument(a.completeAgents),
	}
	flags := cmd.Flags()
	flags.StringVar(&in.Key, "session", "", "keep this conversation apart from your others with the agent, under `NAME`")
	cwd := fileFlag(cmd, "cwd", "work in `DIR`, which has a conversation of its own")
	files := flags.StringArray("file", nil, "upload `FILE` with the question; repeat it for more")
	_ = cmd.RegisterFlagCompletionFunc("file", completeFiles)
	var timeout time.Duration
	timeoutFlag(cmd, &timeout, "stop waiting after `DURATION`, such as 90s or 10m; the turn goes on")
	list := flags.Bool("list", false, "list the agents, and your conversations with them")
	end := flags.Bool("end", false, "end your conversation with the agent")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		switch {
		case *list && !*end && len(args) == 0:
			return show(cmd, a, api.AgentList, core.None{}, a.out.askable)
		case *end && !*list && len(args) == 1:
			return show(cmd, a, api.StickyEnd, core.StickyRef{Agent: args[0], Key: in.Key}, listOf(a.out, "You have no such conversation; see `wb ask --list`.",
				func(s core.StickySession) []cell {
					return []cell{a.out.id(s.SessionID), {text: s.Session + " has ended"}}
				}))
		case *list || *end || len(args) != 2:
			return core.Errorf(core.Invalid, "the command is `wb ask AGENT TEXT`, `wb ask AGENT --end` or `wb ask --list`")
		}
		ctx := cmd.Context()
		if in.Agent, in.Text = args[0], args[1]; in.Text == "-" {
			if in.Text, err = a.readFile(ctx, "-", core.MaxTextBytes); err != nil {
				return err
			}
		}
		if in.Here, err = a.workDirectory(*cwd); err != nil {
			return err
		}
		if *cwd != "" {
			in.Directory = in.Here
		}
		for _, path := range *files {
			file, err := a.upload(ctx, path)
			if err != nil {
				return err
			}
			in.Attachments = append(in.Attachments, file)
		}
		return a.askAndStream(ctx, in, timeout)
	}
	return cmd
}

// workDirectory is the one that --cwd names, or else this one if agents may run in it. Inside an agent it
// is then empty, since its session has a directory.
func (a *app) workDirectory(cwd string) (string, error) {
	if cwd != "" || a.agent.inside() {
		return absoluteOrNone(cwd)
	}
	return a.allowedHere(), nil
}

func absoluteOrNone(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	return filepath.Abs(path)
}

func (a *app) completeAgents(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return live(cmd, a, api.AgentList, core.None{}, typed, func(c core.Agent) (string, string) { return c.ID, c.Description })
}

func (a *app) askAndStream(ctx context.Context, in core.RunStart, timeout time.Duration) error {
	interrupted, release := signal.NotifyContext(ctx, os.Interrupt)
	defer release()
	run, err := call(ctx, a, api.RunStart, in)
	if err != nil {
		return err
	}
	answer := growingText{out: a.out, silent: a.json}
	run, err = a.awaitRun(interrupted, run, timeout, answer.grow)
	if err == nil && interrupted.Err() != nil && !run.Status.Ended() {
		release()
		a.key = "" // It was the question's.
		run, err = call(ctx, a, api.RunCancel, core.Ref{ID: run.ID})
	}
	if err != nil {
		return errors.Join(err, answer.end(""))
	}
	if err := errors.Join(answer.end(run.Reply), a.print(run, func() {})); err != nil || run.Status == core.RunCompleted {
		return err
	}
	switch {
	case run.Stopping:
		return core.Errorf(core.Conflict, "%s is being stopped", run.Message)
	case !run.Status.Ended():
		return core.Errorf(core.Conflict, "%s is still %s after %s, and stands; read its answer later with `wb message show %[1]s`", run.Message, run.Status, timeout)
	}
	return core.Errorf(core.Conflict, "%s is %s: %s", run.Message, run.Status, run.Why)
}

// awaitRun gives the run once it has ended, or as it stands when ctx ends or the timeout passes.
func (a *app) awaitRun(ctx context.Context, run core.Run, timeout time.Duration, onText func(string) error) (core.Run, error) {
	told := ""
	err := a.await(ctx, awaited{
		timeout:  timeout,
		concerns: func(event *core.Event) bool { return event.Subject == run.Message.String() },
		overhear: func(frame client.Frame) error {
			if a.tellOfCard(frame.Event, run.SessionID); frame.Live == nil || frame.Live.Message != run.Message {
				return nil
			}
			return onText(frame.Live.Text)
		},
		look: func(ctx context.Context) (bool, error) {
			latest, err := call(ctx, a, api.RunShow, core.Ref{ID: run.ID})
			if err != nil {
				return false, err
			}
			if run = latest; !run.Status.Ended() && run.Held && run.Why != told && !a.json {
				told = run.Why
				warn("%s waits: %s", run.Message, run.Why)
			}
			return run.Status.Ended(), nil
		},
	})
	return run, err
}

// tellOfCard says why an answer has stopped coming, if a session has just asked the person something.
func (a *app) tellOfCard(event *core.Event, session core.SessionID) {
	if event != nil && event.Kind == "decision.added" && event.SessionID == session && session != 0 && !a.json {
		warn("%s waits for the person: %s; see `wb decision show %s`", event.Actor, term.Line(event.Summary), event.Subject)
	}
}

// growingText prints a text of which it is given ever longer versions.
type growingText struct {
	out     *printer
	silent  bool
	printed string
}

// grow holds back trailing space, which a later version may not have, and a version that does not go on from the last.
func (g *growingText) grow(text string) error {
	rest, continues := strings.CutPrefix(strings.TrimRight(term.Text(strings.TrimRight(text, "\r")), " \n"), g.printed)
	if !continues || g.silent {
		return nil
	}
	g.printed += rest
	fmt.Fprint(g.out.w, rest)
	return g.out.flush()
}

// end prints what is left of the whole text, or all of it if it is not the one that was begun.
func (g *growingText) end(whole string) error {
	if whole != "" && !strings.HasPrefix(term.Text(whole), g.printed) {
		g.printed = ""
		fmt.Fprint(g.out.w, "\n\n")
	}
	err := g.grow(whole)
	if g.printed != "" {
		fmt.Fprintln(g.out.w)
	}
	return cmp.Or(err, g.out.flush())
}

func (p *printer) askable(list core.List[core.Agent]) {
	if len(list.Items) == 0 {
		p.aside("No agent can be asked; run `wb up`, then see `wb session hosts`.")
	}
	for _, agent := range list.Items {
		p.row(p.id(agent.ID), cell{text: remarked(clip(agent.Description, 100), onlyIf(agent.Status != core.BridgeOnline, "its bridge is offline"))})
		for _, s := range agent.StickySessions {
			p.indented(term.Line(join([]string{labelled("--session", s.Key), s.Session, s.Directory, "last used " + when(s.UsedAt)})))
		}
	}
}
