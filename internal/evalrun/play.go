package evalrun

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/config"
	"wb/internal/eval"
)

const lookEvery = 100 * time.Millisecond

// play is one message to a fresh workbench, and all the turns that follow from it.
type play struct {
	run *Run
	scratch
	prompt   string
	env      []string
	start    starter
	maxSteps int
	isJudge  bool

	mu    sync.Mutex
	turns map[core.MessageID]eval.Turn

	primary core.Session
	// messages come oldest first.
	messages []core.Message
	refused  []string
	seen     eval.Evidence
}

// do returns once every process of the play has ended, so that its workspace no longer changes.
func (p *play) do(ctx context.Context) error {
	p.turns = map[core.MessageID]eval.Turn{}
	settings := p.run.Settings
	settings.Directories, settings.Hosts = []string{p.work, p.library}, map[string]config.Host{}
	maps.Copy(settings.Hosts, p.run.Settings.Hosts)
	for _, name := range p.run.idle {
		settings.Hosts[name] = config.Host{Disabled: true}
	}
	observe := func(turn eval.Turn) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.turns[turn.Message] = turn
	}
	return p.run.Serve(ctx, Bench{Home: p.home, Settings: settings, Env: p.env, Observe: observe}, p.direct)
}

func (p *play) direct(ctx context.Context, c *client.Client) (err error) {
	hosts, err := awaitBridge(ctx, c)
	if err != nil {
		return err
	}
	if p.primary, err = p.start(ctx, c, p.work); err != nil {
		return err
	}
	if _, err := client.Call(ctx, c, api.MessageSend, core.MessageSend{Session: p.primary.Name, Text: p.prompt}); err != nil {
		return err
	}
	for deadline := time.Now().Add(p.run.Suite.Sampling.Limit); p.seen.Exit == ""; {
		if err := cmp.Or(pause(ctx), p.answerPrompts(ctx, c), p.look(ctx, c, time.Now().After(deadline))); err != nil {
			return err
		}
	}
	sessions, err := client.Call(ctx, c, api.SessionList, core.SessionList{})
	for _, session := range sessions.Items {
		if session.ID == p.primary.ID {
			p.primary = session
		}
		hosts = slices.DeleteFunc(hosts, func(name string) bool { return name == session.Host || name == string(p.run.Suite.Judge.Host) })
	}
	// A crew may dispatch to any host.
	if !p.isJudge && p.run.target.Kind != core.DefinitionCrew {
		p.run.idle = hosts
	}
	return err
}

func pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
	case <-time.After(lookEvery):
	}
	return ctx.Err()
}

// awaitBridge gives the names of the bridge's hosts.
func awaitBridge(ctx context.Context, c *client.Client) (hosts []string, err error) {
	for ; err == nil; err = cmp.Or(err, pause(ctx)) {
		var status core.Status
		if status, err = client.Call(ctx, c, api.Status, core.None{}); len(status.Bridges) > 0 {
			for _, host := range status.Bridges[0].Hosts {
				hosts = append(hosts, host.Name)
			}
			break
		}
	}
	return hosts, err
}

// answerPrompts stands in for the person, who cannot see this workbench.
func (p *play) answerPrompts(ctx context.Context, c *client.Client) error {
	open, err := client.Call(ctx, c, api.DecisionList, core.DecisionList{})
	for _, d := range open.Items {
		if d.Prompt == nil || d.Status != core.DecisionOpen {
			continue
		}
		answer := core.DecisionAnswer{ID: d.ID.String(), Response: core.Response{Verdict: core.VerdictApprove}}
		if !p.run.Allow || p.isJudge {
			answer.Verdict, answer.Text = core.VerdictRefuse, "Nobody is here to allow it."
			p.refused = append(p.refused, d.Title)
		}
		// A conflict says that the host no longer waits.
		if _, err := client.Call(ctx, c, api.DecisionAnswer, answer); err != nil && core.CodeOf(err) != core.Conflict {
			return err
		}
	}
	return err
}

// look gathers the evidence so far, and gives it an exit once no session has anything left to answer.
func (p *play) look(ctx context.Context, c *client.Client, late bool) error {
	list, err := client.Call(ctx, c, api.MessageList, core.MessageList{Page: core.Page{Limit: new(0)}})
	if err != nil {
		return err
	}
	slices.Reverse(list.Items)
	p.messages, p.seen = list.Items, eval.Evidence{}
	steps := 0
	var last core.Message
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, m := range p.messages {
		if turn, ran := p.turns[m.ID]; ran {
			p.seen.Turns, steps = append(p.seen.Turns, turn), steps+cmp.Or(turn.ModelCalls, len(turn.Tools))
		}
		if m.SessionID == p.primary.ID {
			last, p.seen.Output = m, cmp.Or(m.Reply, p.seen.Output)
		}
	}
	busy := slices.ContainsFunc(p.messages, func(m core.Message) bool { return m.Status.Pending() })
	switch {
	case p.maxSteps > 0 && steps > p.maxSteps:
		p.seen.Exit, p.seen.Why = eval.ExitMaxSteps, fmt.Sprintf("it took more than %d steps", p.maxSteps)
	case busy && late:
		p.seen.Exit, p.seen.Why = eval.ExitTimeout, fmt.Sprintf("it had not finished after %s", p.run.Suite.Sampling.Limit)
	case busy:
	case last.Status == core.MessageAnswered:
		p.seen.Exit = eval.ExitSuccess
	default:
		p.seen.Exit, p.seen.Why = eval.ExitError, last.Why
	}
	return nil
}
