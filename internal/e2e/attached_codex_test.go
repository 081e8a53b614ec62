package e2e

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"wb/core"
	"wb/internal/agenttest"
	"wb/internal/fakemodel"
)

// codexWindow is Codex's own terminal UI, in a tmux server that only this test knows.
type codexWindow struct {
	*desk
	tmuxPath string
}

// attachCodex opens Codex in the project, and has its agent attach as lead.
func attachCodex(d *desk, args ...string) *codexWindow {
	d.t.Helper()
	w := &codexWindow{d, agenttest.Require(d.t, "tmux")}
	d.model.On("join the workbench", fakemodel.Run("wb session attach lead"), fakemodel.Say("I have joined."))
	// Codex asks for a title with a prompt in its request.
	d.model.On("single-line task title", fakemodel.Say(`{"title":"Join"}`))
	w.tmux(append([]string{"new-session", "-d", "-x", "140", "-y", "50", "env", "codex"}, args...)...)
	d.t.Cleanup(w.close)
	w.shows("fake-model")
	w.types("join the workbench")
	w.shows("I have joined.")
	if s := w.lead(); s.Mode != core.ModeAttached || s.Host != "codex" || s.NativeID == "" {
		d.t.Fatalf("lead = %+v, want it attached to Codex's thread; attach printed %q", s, d.model.Outputs("join the workbench"))
	}
	return w
}

func newCodexDesk(t *testing.T) *desk {
	t.Helper()
	d := newDesk(t)
	d.machine.ConfigureCodex(t, "[projects.%q]\ntrust_level = 'trusted'", d.project)
	// A login shell would reset the scratch PATH.
	d.machine.ConfigureCodex(t, "[shell_environment_policy.set]\nPATH = %q", d.machine.Bin)
	d.wb("up")
	d.wb("skill", "install")
	return d
}

func (w *codexWindow) command(args ...string) *exec.Cmd {
	cmd := exec.Command(w.tmuxPath, append([]string{"-u", "-f", "/dev/null", "-S", filepath.Join(w.machine.Home, "tmux")}, args...)...)
	cmd.Dir, cmd.Env = w.project, w.machine.Env()
	return cmd
}

func (w *codexWindow) tmux(args ...string) string {
	w.t.Helper()
	out, err := w.command(args...).CombinedOutput()
	if err != nil {
		w.t.Fatalf("tmux %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

// close waits for Codex to end, since it writes to the home as it does.
func (w *codexWindow) close() {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		if w.command("send-keys", "C-c").Run() != nil {
			return
		}
	}
	_ = w.command("kill-server").Run()
}

func (w *codexWindow) until(what string, holds func() bool) {
	w.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.t.Fatalf("never saw %s. Codex shows:\n%s\nwb has:\n%s", what, w.tmux("capture-pane", "-p"), w.wb("message", "list"))
		}
	}
}

func (w *codexWindow) shows(text string) {
	w.t.Helper()
	w.until(text, func() bool { return strings.Contains(w.tmux("capture-pane", "-p"), text) })
}

// types pastes the text, because Codex takes an Enter that follows fast keys for part of a paste.
func (w *codexWindow) types(text string) {
	w.t.Helper()
	w.tmux("set-buffer", text, ";", "paste-buffer", "-p")
	w.shows(text)
	w.tmux("send-keys", "Enter")
}

func (w *codexWindow) lead() core.Session {
	return ask[core.Session](w.desk, "session", "show", "lead")
}

func (w *codexWindow) messages(text string) []core.Message {
	all := ask[core.List[core.Message]](w.desk, "message", "list", "--limit", "0").Items
	return slices.DeleteFunc(all, func(m core.Message) bool { return !strings.Contains(m.Text+m.Reply, text) })
}

// message waits for wb to have a message with the text, in the wanted state.
func (w *codexWindow) message(text string, wanted func(core.Message) bool) (found core.Message) {
	w.t.Helper()
	w.until("the message "+text, func() bool {
		return slices.ContainsFunc(w.messages(text), func(m core.Message) bool { found = m; return wanted(m) })
	})
	return found
}

func (w *codexWindow) answered(text string) core.Message {
	w.t.Helper()
	return w.message(text, func(m core.Message) bool { return m.Status == core.MessageAnswered })
}

func TestCodexsOwnTerminalAndWbShareOneConversation(t *testing.T) {
	t.Parallel()
	for name, args := range map[string][]string{"in the shared daemon": nil, "in its own process": {"--no-daemon"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newCodexDesk(t)
			if args == nil {
				d.machine.StartCodexDaemon(t)
			}
			d.model.On("how goes it", fakemodel.Say("Nearly there."))
			d.model.On("typed by hand", fakemodel.Reply{Reasoning: "private thought", Command: "echo tool output"}.Step(), fakemodel.Say("Heard you."))
			w := attachCodex(d, args...)

			d.wb("send", "lead", "how goes it")
			w.shows("how goes it")
			w.shows("Nearly there.")
			if m := w.answered("how goes it"); m.Reply != "Nearly there." || m.Mirrored {
				t.Errorf("wb's message = %+v, want the answer that Codex shows", m)
			}
			w.types("typed by hand")
			if m := w.answered("typed by hand"); m.Text != "typed by hand" || m.Reply != "Heard you." || !m.Mirrored || len(m.Steps) != 0 {
				t.Errorf("the mirrored turn = %+v, want only its visible text", m)
			}

			d.wb("restart")
			if link := ask[core.LinkTest](d, "session", "test", "lead"); link.Status != "passed" {
				t.Errorf("wb session test = %+v, want it passed", link)
			}
			for text, want := range map[string]int{"how goes it": 1, "Nearly there.": 1, "typed by hand": 1, "Heard you.": 1, "join the workbench": 0} {
				if got := w.messages(text); len(got) != want {
					t.Errorf("wb has %q in %+v, want it %d times", text, got, want)
				}
			}
			// Seen would also count Codex's requests for a title.
			turns := slices.DeleteFunc(d.model.Requests(), func(r fakemodel.Request) bool { return r.Prompt() != "how goes it" })
			if len(turns) != 1 {
				t.Errorf("the model was given wb's message %d times, want once", len(turns))
			}
		})
	}
}

func TestAnAttachedCodexThatWaitsForThePersonSaysSo(t *testing.T) {
	t.Parallel()
	d := newCodexDesk(t)
	d.machine.StartCodexDaemon(t)
	d.model.On("break out", fakemodel.Escalate("touch made"))
	w := attachCodex(d)

	d.wb("send", "lead", "break out")
	w.shows("touch made")
	w.until("lead in need of the person", func() bool { return w.lead().Activity == core.ActivityNeedsYou })
	w.tmux("send-keys", "Escape") // Refusing in Codex interrupts the turn.
	w.message("break out", func(m core.Message) bool { return m.Status == core.MessageCancelled })

	d.wb("send", "lead", "carry on")
	w.message("carry on", func(m core.Message) bool { return m.Wait == core.WaitQueuePaused })
	d.wb("session", "restart", "lead")

	w.shows("echo: ")
	w.answered("carry on")
}
