package e2e

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"wb/core"
	"wb/internal/agenttest"
	"wb/internal/fakemodel"
)

func (d *desk) reach(gate *fakemodel.Gate) {
	d.t.Helper()
	select {
	case <-gate.Reached():
	case <-time.After(patience):
		d.t.Fatalf("an agent never reached its gate; the log ends:\n%s", d.wb("events"))
	}
}

// fiveModes scripts one pipeline of each mode, whose prompts end in tag. Each has a turn that waits
// at one of the gates, and the race's loser waits at one of its own for ever. The model is to see
// each prompt in once exactly once.
func (d *desk) fiveModes(tag string) (commands [][]string, gates []*fakemodel.Gate, once []string) {
	held := func(prompt, reply string) {
		gates, once = append(gates, fakemodel.NewGate()), append(once, prompt+tag)
		d.model.On(prompt+tag, fakemodel.Hold(gates[len(gates)-1], reply[:1], reply[1:]))
	}
	quick := func(prompt, reply string) {
		once = append(once, prompt+tag)
		d.model.On(prompt+tag, fakemodel.Say(reply))
	}
	held("Write", "encoder"+tag)
	quick("Review encoder", "approved")
	held("Left", "west")
	quick("Right", "east")
	held("Hare", "first")
	d.model.On("Tortoise"+tag, fakemodel.Hold(fakemodel.NewGate(), "slow", "ly"))
	held("Draw", "drawn")
	d.model.On("Topic: Store"+tag, fakemodel.Say("SQLite"+tag))
	held("[codex]: SQLite", "Agreed. STATUS: DONE")
	return [][]string{
		{"--step", "codex as code: Write" + tag, "--step", "claude: Review {{code}}"},
		{"--mode", "parallel", "--step", "codex: Left" + tag, "--step", "codex: Right" + tag},
		{"--mode", "race", "--step", "codex: Tortoise" + tag, "--step", "codex: Hare" + tag},
		{"Draw" + tag, "--mode", "random", "--agents", "codex,codex"},
		{"Store" + tag, "--mode", "conversation", "--agents", "codex,codex", "--scratch"},
	}, gates, once
}

func TestEveryPipelineModeRunsOnRealAgentsAndAgainWithTheServerKilled(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "codex", "claude")
	d.wb("up")
	for _, tag := range []string{"-calm", "-killed"} {
		commands, gates, once := d.fiveModes(tag)
		var ids []string
		for _, command := range commands {
			ids = append(ids, ask[core.Pipeline](d, append([]string{"pipeline", "run"}, command...)...).ID.String())
		}
		for _, gate := range gates {
			d.reach(gate)
		}
		if tag == "-killed" {
			if err := syscall.Kill(ask[core.Status](d, "status").PID, syscall.SIGKILL); err != nil {
				t.Fatal(err)
			}
			d.waitUntil("the server gone", func() bool { _, err := d.try("pipeline", "list"); return err != nil })
		}
		for _, gate := range gates {
			gate.Open()
		}
		d.wb("up")

		for i, want := range []string{"encoder" + tag + "|approved", "west|east", "first", "drawn", "SQLite" + tag + "|Agreed. STATUS: DONE"} {
			var results []string
			for _, step := range ask[core.Pipeline](d, "pipeline", "watch", ids[i]).Steps {
				if step.Status != core.StepSkipped {
					results = append(results, step.Result)
				}
			}
			if got := strings.Join(results, "|"); got != want {
				t.Errorf("the results of %s %v = %q, want %q", ids[i], commands[i], got, want)
			}
		}
		for _, prompt := range once {
			if seen := d.model.Seen(prompt); seen != 1 {
				t.Errorf("the model was given %q %d times, want once", prompt, seen)
			}
		}
		// The race's loser never gets past its gate, so only a stop ends it.
		d.waitUntil("every step's session archived", func() bool { return ask[core.List[core.Session]](d, "session", "list").Total == 0 })
	}
	if out, _ := d.machine.Command(d.project, "git", "status", "--porcelain").Output(); len(out) > 0 {
		t.Errorf("git sees the scratch folders: %s", out)
	}
}

func TestThePersonAnAgentAndCurlCanEachAskAnAgent(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.machine.Install(t, "curl", agenttest.Require(t, "curl"))
	d.wb("init", "--port", "0")
	d.startUp()
	gate := fakemodel.NewGate()
	d.model.On("My word is kiwi", fakemodel.Hold(gate, "Noted,\n", "\x1b[2Jkiwi."))
	d.model.On("Which word?", func(r fakemodel.Request) fakemodel.Reply {
		return fakemodel.Reply{Chunks: []string{fmt.Sprint("remembered: ", strings.Contains(r.Body, "kiwi"))}}
	})

	cmd := d.machine.Command(d.project, "wb", "ask", "codex", "My word is kiwi")
	stdout, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil {
		t.Fatalf("wb ask did not start: %v", err)
	}
	defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop()
	answer := bufio.NewReader(stdout)
	if begun, err := answer.ReadString(','); begun != "Noted," {
		t.Fatalf("while the model was held, wb ask printed %q (%v)", begun, err)
	}
	gate.Open()
	if rest, _ := io.ReadAll(answer); cmd.Wait() != nil || !strings.HasSuffix(string(rest), "kiwi.\n") || strings.ContainsAny(string(rest), "\x1b,") {
		t.Errorf("wb ask went on with %q, want the rest once, and harmless", rest)
	}
	if got := d.wb("ask", "codex", "Which word?"); got != "remembered: true\n" {
		t.Errorf("the next question was answered %q", got)
	}

	d.on("Call a helper", `wb ask codex "Which word?"`, `wb pipeline run --step "codex: Count the files"`)
	d.wb("session", "new", "lead", "--host", "codex", "--role", "controller")
	d.wb("send", "lead", "Call a helper", "--wait")
	if outputs := d.model.Outputs("Call a helper"); len(outputs) != 2 || !strings.Contains(outputs[0], "remembered: false") {
		t.Errorf("inside Codex's sandbox, wb printed %q, want the answer of a conversation that is not the person's", outputs)
	}
	d.waitUntil("the caller woken with the result", func() bool { return d.model.Seen(`result P-1 "Count the files": the pipeline completed`) == 1 })

	status := ask[core.Status](d, "status")
	token, err := os.ReadFile(status.TokenFile)
	header := filepath.Join(d.machine.Home, "header")
	if err != nil || os.WriteFile(header, append([]byte("Authorization: Bearer "), token...), 0o600) != nil {
		t.Fatalf("the token cannot be put in a header: %v", err)
	}
	d.model.On("Which word? Look", fakemodel.Run("ls"), fakemodel.Say("none"))
	out, err := d.machine.Command(d.project, "curl", "-sN", "--max-time", "300", "-H", "@"+header, status.URL+"/acp-bridge/runs",
		"-d", `{"agent_name":"codex","mode":"stream","input":[{"parts":[{"content":"Which word? Look"}]}]}`).Output()
	for _, want := range []string{`"content":"[tool.done] `, `"content":"none"`, `"type":"run.completed"`} {
		if err != nil || !strings.Contains(string(out), want) {
			t.Errorf("curl printed %s (%v), want it to hold %s", out, err, want)
		}
	}
}
