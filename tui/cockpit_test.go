package tui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"unicode"

	"wb/core"
	"wb/internal/api"
	"wb/internal/testbench"
	"wb/skill"
	"wb/tui/internal/tuitest"
)

// start opens the cockpit at 80x24, and waits until it is connected.
func start(t *testing.T, config Config, environ ...string) *tuitest.Screen {
	t.Helper()
	screen := tuitest.Start(t, 80, 24, func(ctx context.Context, terminal *os.File) error {
		config.Terminal, config.Environ = terminal, append([]string{"TERM=xterm-256color"}, environ...)
		return Run(ctx, config)
	})
	screen.Until("connect", regexp.MustCompile(`live|实时`).MatchString)
	return screen
}

// reportedTask gives a bench with version v1 and its task T-1, which the session parser has reported.
func reportedTask(t *testing.T, options ...func(*core.Options)) *testbench.Bench {
	t.Helper()
	bench := testbench.New(t, options...)
	parser := bench.Register("parser", core.RoleExecutor)
	testbench.Call(t, bench.Owner, api.VersionAdd, core.VersionAdd{Name: "v1"})
	testbench.Call(t, bench.Owner, api.TaskAdd, core.TaskAdd{Title: "Streaming decoder", Version: "v1", Body: "Decode as bytes arrive"})
	testbench.Call(t, parser, api.TaskClaim, core.Ref{ID: "T-1"})
	testbench.Call(t, parser, api.TaskReport, core.TaskReport{ID: "T-1", Summary: "It streams"})
	return bench
}

func TestEmptyTabsSayWhatToDoInBothLanguages(t *testing.T) {
	t.Parallel()
	bench := testbench.New(t)
	for locale, want := range map[string][4]string{
		"en_US.UTF-8": {"start a session in Chat", "Start one with `wb up`", "No decisions", "No event matches"},
		"zh_CN.UTF-8": {"这里还是空的", "请用 `wb up` 启动", "暂无决策", "没有匹配的事件"},
	} {
		screen := start(t, Config{Client: bench.Owner}, "LANG="+locale)
		for i, keys := range []string{"1", "4", "5", "6/zzz\r"} {
			screen.Type(keys)
			screen.See(want[i])
		}
	}
}

func TestOverviewAnswersInOrderAndJumps(t *testing.T) {
	t.Parallel()
	bench := reportedTask(t)
	screen := start(t, Config{Client: bench.Owner})
	screen.Until("answer in order", regexp.MustCompile(
		`(?s)Needs you 1.*T-1.*done, not yet accepted.*Since you last looked.*reported.*Versions.*0 of 1 accepted.*ETA unknown.*Who is doing what.*parser.*Problems none known`).MatchString)
	screen.Type(tuitest.Enter)
	screen.Gone("Needs you")
	screen.See("T-1", "Streaming decoder")
}

func TestLeavingOverviewMarksItsChangesAsSeen(t *testing.T) {
	t.Parallel()
	bench := reportedTask(t)
	screen := start(t, Config{Client: bench.Owner})
	screen.See("reported")
	screen.Click("Decisions")
	screen.See("No decisions")
	screen.Type("1")
	screen.See("Since you last looked nothing", "Needs you 1")
}

func TestACrowdedOverviewKeepsAllFiveAnswersOnScreen(t *testing.T) {
	t.Parallel()
	bench := testbench.New(t)
	worker := bench.Register("worker", core.RoleExecutor)
	for i := range 25 {
		id := testbench.Call(t, worker, api.TaskAdd, core.TaskAdd{Title: fmt.Sprint("Job ", i)}).ID.String()
		testbench.Call(t, worker, api.TaskClaim, core.Ref{ID: id})
		testbench.Call(t, worker, api.TaskReport, core.TaskReport{ID: id, Summary: "done"})
	}
	screen := start(t, Config{Client: bench.Owner})
	screen.See("Needs you 25", "Since you last looked", "Versions", "Who is doing what", "Problems")
	screen.Click("more…")
	screen.Type(tuitest.Enter)
	screen.See("fit to the screen")
	screen.Gone("Problems")
}

func TestItSaysWhenItIsStaleAndCatchesUpByItself(t *testing.T) {
	t.Parallel()
	bench := reportedTask(t)
	screen := start(t, Config{Client: bench.Owner})
	screen.See("Streaming decoder")
	bench.Stop()
	screen.See("stale", "Not updated since", "Streaming decoder")
	bench.Start()
	testbench.Call(t, bench.Owner, api.VersionAdd, core.VersionAdd{Name: "v2-later"})
	screen.See("live", "v2-later")
	screen.Gone("Not updated since")
}

func TestAChangeThatIsNotShownWritesNothing(t *testing.T) {
	t.Parallel()
	bench := reportedTask(t)
	screen := start(t, Config{Client: bench.Owner})
	screen.See("Needs you", "mark changes as seen", "◉1", "▲1")
	screen.Type("5")
	screen.See("No decisions")
	screen.Gone("mark changes as seen")
	before := len(screen.Output())
	for range 20 {
		testbench.Call(t, bench.Owner, api.TaskNote, core.TaskNote{ID: "T-1", Text: "unseen"})
	}
	// Accepting changes only the header, and its arrival shows that the notes have been handled.
	testbench.Call(t, bench.Owner, api.TaskAccept, core.TaskAccept{ID: "T-1", AcceptTerms: core.AcceptTerms{Evidence: "ran it"}})
	screen.Gone("◉ 1")
	if written := screen.Output()[before:]; len(written) > 1000 || strings.Contains(written, "decisions") {
		t.Errorf("21 events wrote %d bytes, want only the header: %q", len(written), written)
	}
}

func TestAViewerSeesNoControlsAndSampleDataIsLabelled(t *testing.T) {
	t.Parallel()
	bench := reportedTask(t, func(o *core.Options) { o.About.Sample = true })
	viewer := bench.Client(testbench.Call(t, bench.Owner, api.TokenCreate, core.TokenCreate{Name: "guest"}).Secret, "")
	screen := start(t, Config{Client: viewer})
	for i, sign := range []string{"Needs you", "◇ v1", "no sample", "No messages yet", "No decisions", "All events"} {
		screen.Type(fmt.Sprint(i + 1))
		screen.See(sign, "sample data", "read-only")
	}
	screen.Type("4nxe:")
	if shown := screen.See("Commands", "its events"); regexp.MustCompile(`new session|write|edit`).MatchString(shown) {
		t.Errorf("a viewer is offered a control:\n%s", shown)
	}
}

func TestAnyonesTextStaysText(t *testing.T) {
	t.Parallel()
	bench := testbench.New(t)
	worker := bench.Register("worker", core.RoleExecutor)
	const odd = "x\x1b]0;title\a\u202ey"
	testbench.Call(t, worker, api.TaskAdd, core.TaskAdd{Title: odd})
	testbench.Call(t, bench.Owner, api.MessageSend, core.MessageSend{Session: "worker", Text: odd})
	screen := start(t, Config{Client: bench.Owner})
	for _, tab := range [][2]string{{"1", "Needs you"}, {"4", "M-1"}, {"6", "All events"}} {
		screen.Type(tab[0])
		screen.See(tab[1], `x\x1b]0;title`)
	}
	if output := screen.Output(); strings.Contains(output, "\x1b]0;title") || strings.Contains(output, "\u202e") {
		t.Errorf("control characters reached the terminal: %q", output)
	}
}

func TestASCIIAndNoColor(t *testing.T) {
	t.Parallel()
	screen := start(t, Config{Client: reportedTask(t).Owner}, "LANG=C", "NO_COLOR=1")
	for _, step := range [][2]string{{"1", "Needs you"}, {"4", "No messages yet"}, {"6", "reported"}, {"?", "Everywhere"}, {"qf", "Filter the log"}} {
		screen.Type(step[0])
		screen.See(step[1])
	}
	output := screen.Output()
	if i := strings.IndexFunc(output, func(r rune) bool { return r > unicode.MaxASCII }); i >= 0 {
		t.Errorf("wrote %q, want only 7-bit characters", output[i:min(i+40, len(output))])
	}
	if colour := regexp.MustCompile(`[\[;][34]8;5;`).FindString(output); colour != "" {
		t.Errorf("wrote the colour %q under NO_COLOR", colour)
	}
}

func TestPaletteRunsActionsAndGoesToIDs(t *testing.T) {
	t.Parallel()
	screen := start(t, Config{Client: reportedTask(t).Owner})
	screen.Type(":s-1\r")
	screen.See("parser", "No messages yet")
	screen.Type(":language\r")
	screen.See("总览", "还没有消息")
	screen.Type(":quit\r")
	<-screen.Ended()
}

func TestResize(t *testing.T) {
	t.Parallel()
	screen := start(t, Config{Client: reportedTask(t).Owner})
	screen.Resize(39, 10)
	screen.See("at least 40x12")
	screen.Resize(160, 48)
	screen.Until("fill the terminal", func(shown string) bool {
		lines := strings.Split(shown, "\n")
		return len(lines) == 48 && strings.Contains(lines[47], "? help") && lines[46] == strings.Repeat("─", 160)
	})
}

func TestFirstRunChangesNothingUntilEnter(t *testing.T) {
	t.Parallel()
	bench := testbench.New(t)
	var tries atomic.Int32
	config := Config{Client: bench.Owner, Setup: &Setup{
		Directory: "/src/app", Files: []string{"/home/skills/SKILL.md"}, Hosts: []core.Host{{Name: "codex", Available: true, Version: "1.2"}},
		Apply: func(context.Context) error {
			if tries.Add(1) == 1 {
				return errors.New("the disk is full")
			}
			return nil
		},
	}}
	skipped := start(t, config)
	skipped.See("codex  1.2", "/src/app", "/home/skills/SKILL.md")
	skipped.Type(tuitest.Esc)
	if skipped.See("Nothing here yet", "? help"); tries.Load() != 0 {
		t.Fatal("skipping applied the set-up")
	}
	screen := start(t, config)
	screen.Type(tuitest.Enter)
	screen.See("the disk is full")
	screen.Type(tuitest.Enter)
	screen.See("No sessions yet", "wb is set up")
}

func TestFirstRunShowsEveryChangeWithoutScrolling(t *testing.T) {
	t.Parallel()
	setup := &Setup{Directory: "/src/app", Hosts: []core.Host{{Name: "codex", Available: true, Version: "0.130.0"}}}
	for _, name := range []string{"claude", "opencode", "qwen", "gemini", "kiro"} {
		setup.Hosts = append(setup.Hosts, core.Host{Name: name, Why: "it is not on the bridge's PATH; install it with its own installer, or name it in config.toml: " + name})
	}
	user := t.TempDir()
	files, err := skill.Files(func(name string) string { return map[string]string{"HOME": user}[name] })
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		setup.Files = append(setup.Files, "/home/user"+strings.TrimPrefix(file.Path, user))
	}
	const config = "/home/user/.local/state/wb/app/config.toml"
	setup.Files = append(setup.Files, config)
	screen := start(t, Config{Client: testbench.New(t).Owner, Setup: setup})
	screen.See("codex  0.130.0", "kiro", "/src/app", "/home/user/{.claude,.codex}/skills/call-agents/SKILL.md",
		"/home/user/{.claude,.codex}/skills/project-agent-control/SKILL.md", "references/{", "/home/user/.codex/rules/wb.rules", config)
	screen.Type("G")
	screen.See("config.toml: kiro")

	bare := &Setup{Directory: setup.Directory, Files: setup.Files, Hosts: setup.Hosts[1:]}
	start(t, Config{Client: testbench.New(t).Owner, Setup: bare}).See("No agent program was found", config)

	loginNode := *bare
	loginNode.Connect = "wb connect ssh://login1/app"
	start(t, Config{Client: testbench.New(t).Owner, Setup: &loginNode}).See(loginNode.Connect)
}

func TestOverviewGivesTitlesTheRoomThatNamesDoNotNeed(t *testing.T) {
	t.Parallel()
	bench := testbench.New(t)
	worker := bench.Register("a-long-session-name", core.RoleExecutor)
	const title = "Where do we compute embeddings?"
	testbench.Call(t, bench.Owner, api.TaskAdd, core.TaskAdd{Title: title})
	testbench.Call(t, worker, api.TaskClaim, core.Ref{ID: "T-1"})
	testbench.Call(t, worker, api.TaskReport, core.TaskReport{ID: "T-1", Summary: "At home"})
	start(t, Config{Client: bench.Owner}).See("T-1  " + title)
}

func TestLogFollowsPausesFiltersAndJumps(t *testing.T) {
	t.Parallel()
	bench := reportedTask(t)
	for i := range 170 {
		testbench.Call(t, bench.Owner, api.TaskNote, core.TaskNote{ID: "T-1", Text: fmt.Sprint("note-", i)})
	}
	screen := start(t, Config{Client: bench.Owner})
	screen.Type("6")
	screen.See("following", "note-169")
	testbench.Call(t, bench.Owner, api.TaskAdd, core.TaskAdd{Title: "评测脚本"})
	screen.See("评测脚本")
	screen.Type("g")
	screen.See("paused", "note-19")
	screen.Type("g")
	screen.See("session added")
	screen.Type("G/评测\r")
	screen.Gone("note-")
	screen.See("Text 评测", "评测脚本")
	screen.Type(tuitest.Esc)
	screen.See("All events")
	screen.Type("flll\r")
	screen.See("Kind session", "session added")
	screen.Type(tuitest.Enter)
	screen.See("No messages yet")
}
