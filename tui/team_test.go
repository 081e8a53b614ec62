package tui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/definition"
	"wb/internal/testbench"
	"wb/tui/internal/tuitest"
)

// nextTurn answers the orders that start and release sessions, up to one that delivers a message.
func (c *chatBench) nextTurn() core.Order {
	c.t.Helper()
	for {
		order := c.next("")
		if order.Kind == core.OrderDeliver {
			return order
		}
		c.answer(order, core.OrderResult{Outcome: core.OrderDone, NativeID: order.ID})
	}
}

func TestAPipelineIsFollowedLiveSteeredAndRerun(t *testing.T) {
	t.Parallel()
	c := openChat(t)
	c.Type("]")
	c.See("No pipelines")
	c.Type("n\r\tWrite it\tdraft\t\tReview {{draft}}")
	c.See("Review {{draft}}")
	c.Type(tuitest.Esc)
	c.Gone("Review {{draft}}")
	c.Type("n\r")
	c.See("Write it", "Review {{draft}}")
	c.Type(tuitest.Enter)

	first := c.nextTurn()
	c.answer(first, core.OrderResult{Outcome: core.OrderDelivered})
	testbench.Call(t, c.Bridge, api.OrderText, core.OrderText{ID: first.ID, Text: "写到一半" + retitle})
	c.See("Started P-1", "写到一半", "not started", "p pause")
	c.Type("p")
	c.See("‖ paused", "p resume")
	c.answer(first, core.OrderResult{Outcome: core.OrderDone, Reply: "the draft"})
	c.Type("ibe brief\r")
	c.See("Injected into P-1", "completed")
	c.Type("p")
	second := c.nextTurn()
	if text := second.Message.Text; !strings.Contains(text, "Review the draft") || !strings.Contains(text, "be brief") {
		t.Errorf("the second step got %q, want the first's result and the injected words", text)
	}
	c.answer(second, core.OrderResult{Outcome: core.OrderFailed, Why: "out of quota"})
	c.See("! failed", "out of quota", "r rerun")

	c.Type("r\r")
	c.See("Started P-2", "Rerun of   P-1", "from the earlier run", "x cancel")
	c.Type("x\r")
	c.See("✕ cancelled")
	requireHarmless(t, c.Screen)
}

func TestDefinitionsShowTheirFaultsAndStartSessions(t *testing.T) {
	t.Parallel()
	c := openChat(t)
	agent := func(name, text string) definition.Folder {
		return definition.Folder{Kind: core.DefinitionAgent, Scope: core.ScopeProject, Name: name, Dir: "/p/" + name, Files: map[string]string{"AGENT.md": text}}
	}
	testbench.Call(t, c.Bridge, api.DefinitionShare, definition.Library{}.Share([]definition.Folder{
		agent("critic", "---\ndescription: Finds faults\n---\nBe strict."+retitle),
		agent("wrong", "---\ndescription: Has none\nrole: king\n---\nRule."),
	}))
	// A cockpit that starts now has the agents from its first look.
	c.Screen = start(t, Config{Client: c.Owner})
	c.Type("4[")
	c.See("Finds faults", "AGENT.md:3", "s start a session")
	c.Type(tuitest.Enter)
	c.See("4  Be strict.")
	c.Type("s\r")
	c.See("Press enter to write to critic")
	if s := testbench.Call(t, c.Owner, api.SessionShow, core.Ref{ID: "critic"}); s.Agent != "critic" {
		t.Errorf("the session's agent = %q, want critic", s.Agent)
	}
	c.Type("n")
	c.See("critic (codex)")
	c.Type("second\t", tuitest.Right, tuitest.Enter)
	c.See("Message second")
	if s := testbench.Call(t, c.Owner, api.SessionShow, core.Ref{ID: "second"}); s.Agent != "critic" {
		t.Errorf("the agent chosen for a new session = %q, want critic", s.Agent)
	}
	requireHarmless(t, c.Screen)
}

func TestAConversationIsStartedFromItsForm(t *testing.T) {
	t.Parallel()
	c := openChat(t)
	c.Type("]")
	c.See("No pipelines")
	c.Type("n5\r")
	c.See("Speaker 2", "Turn limit")
	c.Type("Tabs or spaces?\t\t\tx\r")
	c.See("must be a whole number")
	c.Type("\x7f2\t90s\tl\tl\r")
	for _, reply := range []string{"Tabs align", "Spaces never move"} {
		turn := c.nextTurn()
		if !strings.Contains(turn.Message.Text, "Tabs or spaces?") {
			t.Errorf("a speaker got %q, want the topic", turn.Message.Text)
		}
		c.answer(turn, core.OrderResult{Outcome: core.OrderDone, Reply: reply})
	}
	c.See("2 of at most 2", "the turn limit was reached")
	talk := testbench.Call(t, c.Owner, api.PipelineShow, core.Ref{ID: "P-1"}).Talk
	if want := []core.Stop{core.StopMaxTurns, core.StopConsensus}; !slices.Equal(talk.StopConditions, want) || talk.TurnTimeoutSeconds != 90 {
		t.Errorf("the conversation stops on %v and times out in %d s, want %v and 90", talk.StopConditions, talk.TurnTimeoutSeconds, want)
	}
}

// changeDefinition carries out the next order on library, as a bridge does.
func (c *chatBench) changeDefinition(library definition.Library) {
	c.t.Helper()
	order := c.next(core.OrderDefinition)
	changed, err := library.Change(*order.Definition)
	if err != nil {
		c.t.Fatal(err)
	}
	testbench.Call(c.t, c.Bridge, api.DefinitionShare, library.Share(library.Folders()))
	c.answer(order, core.OrderResult{Outcome: core.OrderDone, Details: &core.OrderDetails{Definition: &core.DefinitionResult{Definition: &changed}}})
}

func TestADefinitionIsCreatedEditedAndDeleted(t *testing.T) {
	t.Parallel()
	c, shelf := openChat(t), t.TempDir()
	library, file := definition.Library{Shelves: []definition.Shelf{{Scope: core.ScopeProject, Dir: shelf}}}, filepath.Join(shelf, "agents", "critic", "AGENT.md")
	c.Screen = start(t, Config{Client: c.Owner}, "EDITOR=test -t 1 && echo 严格一点 >>", "TMPDIR="+t.TempDir())
	c.Type("4[")
	c.See("No definitions")
	c.Type("ncritic\t\tFinds faults\r")
	c.changeDefinition(library)
	c.See("Added critic", "description: ", "Finds faults", "e edit")

	c.Type("e")
	c.changeDefinition(library)
	c.See("Saved AGENT.md", "严格一点")
	if text, err := os.ReadFile(file); !strings.HasSuffix(string(text), "严格一点\n") {
		t.Errorf("the edited file = %q, %v; want the editor's line at its end", text, err)
	}

	c.Type("x\r")
	c.changeDefinition(library)
	c.See("Deleted critic", "Crews", "enter open")
	if _, err := os.Stat(file); !os.IsNotExist(err) {
		t.Errorf("after a deletion the file gives %v, want it gone", err)
	}
}

func TestADefinitionWhoseOnlyFileIsPrivateOffersNoEdit(t *testing.T) {
	t.Parallel()
	c := openChat(t)
	testbench.Call(t, c.Bridge, api.DefinitionShare, definition.Library{}.Share([]definition.Folder{{
		Kind: core.DefinitionAgent, Scope: core.ScopeUser, Name: "half", Dir: "/u/half",
		Files: map[string]string{"mcp.json": `{"mcpServers": {"notes": {"command": "notes"}}}`},
	}}))
	c.Type("[")
	if shown := c.See("mcp.json", "stays on its machine", "x delete"); strings.Contains(shown, "e edit") {
		t.Errorf("an edit is offered with no file to edit:\n%s", shown)
	}
}
