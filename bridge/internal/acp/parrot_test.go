package acp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	sdk "github.com/coder/acp-go-sdk"

	"wb/bridge/internal/host"
	"wb/core"
)

// parrotVariable makes the test binary an agent, and holds the capabilities that it declares.
const parrotVariable = "PARROT_DECLARES"

// longHistory is far more updates than the SDK queues.
const longHistory = 20_000

// parrot is an agent for what no pinned one declares. It repeats its prompts, and
// notes each other request in the file "requests".
func parrot(declared string) {
	fmt.Println("a banner that is not JSON")
	say := func(kind, text string) {
		line, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "method": "session/update", "params": map[string]any{
			"sessionId": "s", "update": map[string]any{"sessionUpdate": kind, "content": sdk.TextBlock(text)},
		}})
		fmt.Println(string(line))
	}
	<-sdk.NewConnection(func(_ context.Context, method string, params json.RawMessage) (any, *sdk.RequestError) {
		switch method {
		case "initialize":
			return json.RawMessage(`{"protocolVersion":1,"agentInfo":{"name":"parrot","version":"1.2"},"agentCapabilities":` + declared + `}`), nil
		case "session/load":
			say("user_message_chunk", marker("old"))
			for range longHistory {
				say("agent_message_chunk", "x")
			}
			say("user_message_chunk", "typed elsewhere")
			say("agent_message_chunk", "another answer")
		case "session/prompt":
			var request sdk.PromptRequest
			_ = json.Unmarshal(params, &request)
			for _, block := range request.Prompt {
				if block.Text.Text == "die" {
					fmt.Fprintln(os.Stderr, "out of seed")
					os.Exit(1)
				}
				say("agent_message_chunk", block.Text.Text)
			}
			return sdk.PromptResponse{StopReason: sdk.StopReasonEndTurn}, nil
		}
		noted, _ := os.ReadFile("requests")
		_ = os.WriteFile("requests", fmt.Appendln(noted, method, string(params)), 0o600)
		return map[string]string{"sessionId": "s"}, nil
	}, os.Stdout, os.Stdin).Done()
}

func newParrot(t *testing.T, declared string) *rig {
	t.Parallel()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return newRig(t, Driver("parrot"), t.TempDir(), []string{self}, []string{parrotVariable + "=" + declared})
}

func TestAnAgentThatDeclaresNothingIsRefusedWithReasons(t *testing.T) {
	r := newParrot(t, `{}`)

	probed, err := r.driver.Probe(t.Context(), r.spec)
	if err != nil || probed.Version != "1.2" {
		t.Fatalf("Probe = %+v, %v; want version 1.2", probed, err)
	}
	for _, ability := range []host.Ability{host.AbilityFork, host.AbilityRecall, host.AbilityRename, host.AbilityDelete, host.AbilityReadOnly} {
		if slices.Contains(probed.Can, ability) || probed.Cannot[ability] == "" {
			t.Errorf("%s is declared, or has no reason: %+v", ability, probed)
		}
	}
	c := r.open()
	if _, err := c.(host.Forker).Fork(t.Context()); !errors.Is(err, host.ErrUnsupported) || !c.(host.Volatile).Volatile() {
		t.Errorf("Fork = %v, volatile %v; want unsupported and volatile", err, c.(host.Volatile).Volatile())
	}
	r.run(c, newMessage("hello"))
	if _, err := r.driver.Open(t.Context(), r.spec); !errors.Is(err, host.ErrUnsupported) {
		t.Errorf("a resume = %v, want unsupported rather than a new conversation", err)
	}
	r.spec.Session.NativeID, r.spec.Permission = "", host.PermissionReadOnly
	if _, err := r.driver.Open(t.Context(), r.spec); !errors.Is(err, host.ErrUnsupported) {
		t.Errorf("a read-only Open = %v, want unsupported", err)
	}
}

func TestWhatAnAgentDeclaresIsAskedOfIt(t *testing.T) {
	r := newParrot(t, `{"sessionCapabilities":{"title":{},"archive":{},"delete":{}}}`)
	c := r.open()

	err := errors.Join(c.(host.Renamer).Rename(t.Context(), "polly"), r.driver.Archive(t.Context(), r.spec), r.driver.Delete(t.Context(), r.spec))

	noted, _ := os.ReadFile(r.path("requests"))
	want := "session/set_title {\"sessionId\":\"s\",\"title\":\"polly\"}\nsession/archive {\"sessionId\":\"s\"}\nsession/delete {\"sessionId\":\"s\"}\n"
	if err != nil || !strings.HasSuffix(string(noted), want) {
		t.Errorf("error %v and requests\n%s\nwant them to end with\n%s", err, noted, want)
	}
}

func TestInstructionsGoInTheFirstPromptOnly(t *testing.T) {
	r := newParrot(t, `{}`)
	c := r.open()

	first, second := r.run(c, newMessage("one")), r.run(c, newMessage("two"))

	if want := r.spec.Session.Instructions; !strings.Contains(first, want) || strings.Contains(second, want) {
		t.Errorf("prompts = %q and %q, want %q in the first only", first, second, want)
	}
}

func TestALongHistoryIsReadWholeAndKeptOutOfTheNextReply(t *testing.T) {
	r := newParrot(t, `{"loadSession":true}`)
	r.spec.Session.NativeID, r.spec.Session.Instructions = "s", ""
	c := r.open()

	recalled, err := c.Recall(t.Context(), "old")
	if err != nil || recalled.Reply != strings.Repeat("x", longHistory) {
		t.Errorf("Recall gave %d bytes, %v; want the turn's %d", len(recalled.Reply), err, longHistory)
	}
	message := newMessage("hello")
	if got, want := r.run(c, message), marker(message.UUID)+"\nhello"; got != want {
		t.Errorf("reply = %.80q, want %q", got, want)
	}
}

func TestAnAgentThatDiesMidTurnIsLostNotFailed(t *testing.T) {
	r := newParrot(t, `{}`)
	c := r.open()

	_, lost := c.Run(t.Context(), newMessage("die"), func(host.Progress) {})
	_, next := c.Run(t.Context(), newMessage("hello"), func(host.Progress) {})

	if lost == nil || errors.Is(lost, host.ErrNotSent) || !strings.Contains(lost.Error(), "out of seed") {
		t.Errorf("Run as it dies = %v, want an error of unknown outcome with its last words", lost)
	}
	if !errors.Is(next, host.ErrNotSent) {
		t.Errorf("Run after its death = %v, want not sent", next)
	}
}

func TestAProvidersWordsNameTheProblem(t *testing.T) {
	for wire, want := range map[string]core.Problem{
		`{"code":-32603,"message":"Internal error","data":{"details":"401 nope"}}`:   core.ProblemAuthMissing,
		`{"code":-32603,"message":"Internal error: Incorrect API key provided"}`:     core.ProblemAuthMissing,
		`{"code":-32000,"message":"Authentication required"}`:                        core.ProblemAuthMissing,
		`{"code":-32603,"message":"Internal error: Rate limit for this API key"}`:    core.ProblemRateLimited,
		`{"code":-32603,"message":"Internal error","data":"429"}`:                    core.ProblemRateLimited,
		`{"code":-32603,"message":"Internal error: the prompt has 14290 tokens"}`:    "",
		`{"code":-32000,"message":"The disk is full","data":{"service":"sessions"}}`: "",
	} {
		var answer sdk.RequestError
		if err := json.Unmarshal([]byte(wire), &answer); err != nil {
			t.Fatal(err)
		}
		if got := newRefusal(&answer).problem(); got != want {
			t.Errorf("problem of %s = %q, want %q", wire, got, want)
		}
	}
}
