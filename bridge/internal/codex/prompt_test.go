package codex

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/fakemodel"
)

// answer gives the answers in turn, and returns the prompts as they come.
func (r *rig) answer(answers ...host.Answer) <-chan host.Prompt {
	asked, left := make(chan host.Prompt, 16), make(chan host.Answer, len(answers))
	for _, answer := range answers {
		left <- answer
	}
	close(left)
	r.spec.Ask = func(_ context.Context, p host.Prompt) host.Answer {
		asked <- p
		return <-left
	}
	return asked
}

func TestAPromptIsRefusedWithAReasonOrAllowedOnceOrForTheSession(t *testing.T) {
	for name, c := range map[string]struct {
		step  func(r *rig) fakemodel.Step
		title string
		// ran reports whether the step took effect in the latest turn.
		ran func(r *rig) bool
	}{
		"command": {
			func(*rig) fakemodel.Step { return fakemodel.Escalate("touch ../made") }, "run touch ../made",
			func(r *rig) bool { return os.Remove(filepath.Join(r.machine.Home, "made")) == nil },
		},
		"edit": {
			func(r *rig) fakemodel.Step { return fakemodel.Write(filepath.Join(r.machine.Home, "made"), "new text") }, "edit /",
			func(r *rig) bool { return os.Remove(filepath.Join(r.machine.Home, "made")) == nil },
		},
		"the person's MCP server": {
			func(r *rig) fakemodel.Step {
				r.machine.ConfigureCodex(r.t, "[mcp_servers.wb]\ncommand = 'sh'\nrequired = true\nargs = ['-c', %q]", mcpServer)
				return fakemodel.Call("ping", nil)
			}, `tool "ping"`,
			func(r *rig) bool { return strings.Contains(r.lastRequest().Outputs[0], "pong") },
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.model.On("try", c.step(r))
			asked := r.answer(host.Answer{Reason: "not on a Friday"}, host.Answer{Allow: true}, host.Answer{Allow: true, ForSession: true})
			conversation := r.open("")

			refused := r.say(conversation, "try")
			if c.ran(r) || refused.Problem != core.ProblemPermissionDenied || !strings.Contains(r.lastRequest().Body, "not on a Friday") {
				t.Fatalf("after a refusal the result is %+v; want nothing done, permission_denied, and the reason given to the model", refused)
			}
			for _, want := range []int{2, 3, 3} {
				if allowed := r.say(conversation, "try"); !c.ran(r) || len(asked) != want || allowed.Problem != "" {
					t.Fatalf("after %d prompts the result is %+v; want it done after %d", len(asked), allowed, want)
				}
			}
			if p := <-asked; !strings.Contains(p.Title, c.title) || !p.ForSession || (name == "edit" && !strings.Contains(p.Operation, "new text")) {
				t.Errorf("prompt = %+v, want %q in its title, the whole operation, and the offer to remember", p, c.title)
			}
		})
	}
}

func TestAPromptIsWithdrawnWhenItsTurnIsStopped(t *testing.T) {
	r := newRig(t)
	r.model.On("try", fakemodel.Escalate("touch ../made"))
	asked, withdrawn := make(chan struct{}), make(chan struct{})
	r.spec.Ask = func(ctx context.Context, _ host.Prompt) host.Answer {
		close(asked)
		<-ctx.Done()
		close(withdrawn)
		return host.Answer{Allow: true}
	}
	ctx, stop := context.WithCancel(r.ctx)
	defer stop()
	ended := r.start(ctx, r.open(""), "try")

	r.await("the prompt", asked)
	stop()

	r.await("its withdrawal", withdrawn)
	if e := <-ended; e.Outcome != core.OrderCancelled || exists(filepath.Join(r.machine.Home, "made")) {
		t.Errorf("outcome = %s, want cancelled, and the late yes to have run nothing", e.Outcome)
	}
}

func TestEachPermissionModeLetsThroughOnlyItsOwn(t *testing.T) {
	for mode, want := range map[host.Permission]struct {
		made    []string
		prompts int
	}{
		host.PermissionReadOnly: {nil, 0},
		host.PermissionAsk:      {nil, 2},
		host.PermissionEdit:     {[]string{"inside", "edited"}, 1},
		host.PermissionFull:     {[]string{"inside", "edited", "../outside"}, 0},
	} {
		t.Run(string(mode), func(t *testing.T) {
			r := newRig(t)
			dir := r.spec.Session.Directory
			r.spec.Permission, r.spec.MCP = mode, []string{filepath.Join(r.machine.Bin, "sh"), "-c", mcpServer}
			r.spec.AgentEnv = map[string]string{"WB_SESSION": "S-7"}
			asked := r.answer()
			r.model.On("try", fakemodel.Call("ping", nil), fakemodel.Run("touch inside ../outside"),
				fakemodel.Write(filepath.Join(dir, "edited"), "x"), fakemodel.Escalate("touch ../escalated"))

			r.say(r.open(""), "try")

			made := slices.DeleteFunc([]string{"inside", "edited", "../outside"}, func(name string) bool { return !exists(filepath.Join(dir, name)) })
			if !slices.Equal(made, want.made) || len(asked) != want.prompts {
				t.Errorf("the agent made %q after %d prompts, want %+v", made, len(asked), want)
			}
			if mode != host.PermissionFull && exists(filepath.Join(dir, "../escalated")) {
				t.Error("the agent left its sandbox with no permission")
			}
			if got := r.model.Outputs("try")[0]; !strings.Contains(got, "pong S-7") {
				t.Errorf("wb's MCP tool gave %q, want it run unasked, as the session", got)
			}
		})
	}
}
