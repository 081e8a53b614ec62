package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/fakemodel"
	"wb/skill"
)

func TestTheMainJobRunsWithOnlyClaudeCodeAndRaisesNoCard(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "claude")
	planning, work := fakemodel.NewGate(), filepath.Join(d.project, "coupons.txt")
	d.model.On("coupon codes",
		fakemodel.Reply{Chunks: []string{"I will **plan** ", "this."}, Gate: planning, Command: "wb brief"}.Step(),
		fakemodel.ClaudeTool("Skill", map[string]any{"skill": skill.Name}),
	)
	// Claude Code gives the model a skill's page as a new prompt.
	d.model.On("Base directory for this skill",
		fakemodel.ClaudeTool("Read", map[string]any{"file_path": filepath.Join(d.machine.Home, ".claude", "skills", skill.Name, "references", "controller.md")}),
		fakemodel.Run(`wb version add v1 --goal "Coupons at checkout"`),
		fakemodel.Run(`wb task add "Parse coupons" --version v1 --criteria "SAVE10 takes a tenth off"`),
		fakemodel.Run(`wb task add "结账页 shows the discount" --version v1 --needs T-1`),
		fakemodel.Call("task", map[string]any{"verb": "claim", "id": "T-1"}),
		fakemodel.Write(work, "SAVE10\n"),
		fakemodel.Run(`wb task report T-1 --summary "Wrote coupons.txt"`),
		fakemodel.Run(`wb task accept T-1 --evidence "Trust me"`),
		fakemodel.Say("The parser is ready for your review."),
	)

	term := d.openCockpit(120, 36)
	term.waitFor("Welcome to wb", "claude")
	term.press(enter)
	term.waitFor("No sessions yet", "live")
	term.press("n")
	term.waitFor("Start a session", "claude")
	term.press("builder", enter)
	term.waitFor("Message builder")
	term.press("Please add coupon codes", enter)
	term.waitFor("I will plan", "replying")
	planning.Open()
	term.waitFor("The parser is ready for your review.", "answered")

	term.leaveChatFor("2")
	term.waitForRow("T-2", "结账页 shows the discount", "waits for T-1")
	if s := term.waitForRow("T-1", "done, not yet accepted", "builder"); strings.Contains(s.text, merge) {
		t.Fatalf("a merge is drawn before the person accepted:\n%s", s.text)
	}
	term.press(":", "T-1")
	term.waitFor("go to T-1")
	term.press(enter)
	term.waitUntil("T-1 ready to be accepted", func(s screen) bool { return s.row("a accept") != "" && s.row("go to T-1") == "" })
	term.press("a")
	term.waitFor("Accept T-1", "Wrote coupons.txt", "Evidence")
	term.press("I read coupons.txt", enter)
	term.waitForRow(merge, "T-1", "accepted into v1")

	if written, err := os.ReadFile(work); string(written) != "SAVE10\n" {
		t.Errorf("the agent's work = %q, %v; want it in the project", written, err)
	}
	if cards := ask[core.List[core.Decision]](d, "decision", "list", "--all"); cards.Total != 0 {
		t.Errorf("cards = %+v, want none", cards.Items)
	}
	if s := ask[core.Session](d, "session", "show", "builder"); s.Host != "claude" || s.Problem != "" || !s.Facts.Verified.Holds {
		t.Errorf("session = %+v, want Claude Code, verified, with no problem", s)
	}
}

func TestAnOpenClaudeCodeAttachesAndTalksBothWays(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "claude")
	d.machine.TrustClaude(t, d.project)
	d.setUp()
	d.model.On("join the workbench", fakemodel.Run("wb session attach lead"), fakemodel.Say("I have joined."))
	d.model.On("how is it going", fakemodel.Say("All is well."))
	d.model.On("make a repository",
		fakemodel.Reply{Reasoning: "private thought", Chunks: []string{"Making it."}, Command: "git init sub"}.Step(), fakemodel.Say("Made."))
	history := func() []core.Message { return ask[core.List[core.Message]](d, "session", "history", "lead").Items }
	ui := d.machine.OpenClaudeUI(t, d.project, "--allowedTools=Bash(wb session attach *)")
	ui.Say("from before")
	ui.WaitFor("echo: from before")

	ui.Say("join the workbench")
	ui.WaitFor("I have joined.")
	if sent := ask[core.Message](d, "send", "lead", "how is it going", "--wait"); sent.Status != core.MessageAnswered || sent.Reply != "All is well." {
		t.Errorf("wb's message = %+v, want it answered", sent)
	}
	ui.WaitFor("how is it going")

	ui.Say("make a repository")
	d.waitUntil("the session need the person", func() bool {
		return ask[core.Session](d, "session", "show", "lead").Activity == core.ActivityNeedsYou
	})
	d.waitUntil("the person's turn mirrored", func() bool {
		ui.Press("Enter") // The dialog ignores keys for its first moments.
		return slices.ContainsFunc(history(), func(m core.Message) bool { return m.Mirrored && m.Status == core.MessageAnswered && m.Text != "" })
	})
	d.wb("restart")
	if test := ask[core.LinkTest](d, "session", "test", "lead"); test.Status != "passed" {
		t.Errorf("the link test = %+v", test)
	}

	var mirrored []string
	for _, m := range history() {
		if m.Mirrored {
			mirrored = append(mirrored, m.Text+" > "+m.Reply)
		}
	}
	slices.Sort(mirrored)
	if want := []string{" > I have joined.", "make a repository > Making it.\n\nMade."}; !slices.Equal(mirrored, want) {
		t.Errorf("mirrored = %q, want %q", mirrored, want)
	}
	if seen := d.model.Seen("how is it going"); seen != 1 {
		t.Errorf("the model saw wb's message %d times, want once", seen)
	}
}
