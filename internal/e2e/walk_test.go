package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wb/internal/agenttest"
	"wb/internal/fakemodel"
)

// A walk, in testdata/walks, runs the commands that some pages show on a new machine, where each
// must succeed. To cover another page, name it in a walk and add its steps. A walk's lines are:
//
//	pages: GLOB...         the pages that it must cover
//	person: COMMAND        run by the person
//	terminal: COMMAND      run by the person in a terminal, until the cockpit shows; then quit
//	make: COMMAND          its make target or Go package must exist; it is not run, since it may run this test
//	cluster: COMMAND       run by the person, once a login node with Slurm is behind ssh://login1
//	NAME: COMMAND          run inside the agent conversation NAME
//	S-N: COMMAND           run with the token that the bridge gave the managed session S-N
//	> TEXT                 the last command printed TEXT
//	! TEXT                 it did not print TEXT
//
// A command that ends in "..." stands for the one command on the pages that starts that way, so
// that it is run as it is written there.
type walk struct {
	t       *testing.T
	machine *agenttest.Machine
	project string
	pages   []page
	ran     []string
	output  string
}

func TestEveryCommandOnThePagesRuns(t *testing.T) {
	scripts, _ := filepath.Glob("testdata/walks/*")
	var covered []string
	for _, script := range scripts {
		text, err := os.ReadFile(script)
		if err != nil {
			t.Fatal(err)
		}
		_, patterns, _ := strings.Cut("\n"+string(text), "\npages:")
		patterns, steps, _ := strings.Cut(patterns, "\n")
		pages := readPages(t, strings.Fields(patterns)...)
		for _, p := range pages {
			covered = append(covered, p.path)
		}
		t.Run(filepath.Base(script), func(t *testing.T) { newWalk(t, pages).follow(steps) })
	}
	for _, p := range append(skillPages(t), readPages(t, "README*.md")...) {
		if !slices.Contains(covered, p.path) {
			t.Errorf("no walk covers %s; name it in one under testdata/walks", p.path)
		}
	}
}

func skillPages(t *testing.T) []page {
	t.Helper()
	return readPages(t, "skill/*/*.md", "skill/*/*/*.md")
}

func newWalk(t *testing.T, pages []page) *walk {
	machine := agenttest.NewMachine(t)
	machine.Install(t, "wb", binary(t))
	machine.InstallCodex(t, fakemodel.Start(t))
	w := &walk{t: t, machine: machine, project: machine.Project(t, "app"), pages: pages}
	t.Cleanup(func() { _ = machine.Command(w.project, "wb", "down").Run() })
	for _, p := range pages {
		for name, content := range p.files {
			if err := os.WriteFile(filepath.Join(w.project, name), []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	return w
}

func (w *walk) follow(steps string) {
	for line := range strings.Lines(steps) {
		line = strings.TrimSpace(line)
		if want, ok := strings.CutPrefix(line, "> "); ok {
			if !strings.Contains(w.output, want) {
				w.t.Fatalf("`%s` did not print %q, but:\n%s", w.ran[len(w.ran)-1], want, w.output)
			}
		} else if unwanted, ok := strings.CutPrefix(line, "! "); ok {
			if strings.Contains(w.output, unwanted) {
				w.t.Fatalf("`%s` printed %q:\n%s", w.ran[len(w.ran)-1], unwanted, w.output)
			}
		} else if line != "" && line[0] != '#' {
			who, command, _ := strings.Cut(line, ": ")
			w.run(who, w.asShown(command))
		}
	}
	for _, p := range w.pages {
		for _, command := range p.uncovered(w.ran) {
			w.t.Errorf("%s shows `%s`, which this walk does not run", p.path, command)
		}
	}
}

func (w *walk) asShown(command string) string {
	start, ok := strings.CutSuffix(command, " ...")
	if !ok {
		return command
	}
	var shown []string
	for _, p := range w.pages {
		shown = append(shown, p.commands...)
	}
	if shown = startingWith(start, shown); len(shown) != 1 {
		w.t.Fatalf("`%s` must stand for one command on the pages; it matches %q", command, shown)
	}
	return shown[0]
}

func (w *walk) identity(who string) []string {
	if !strings.HasPrefix(who, "S-") {
		return []string{"CODEX_THREAD_ID=" + who}
	}
	tokens, _ := filepath.Glob(filepath.Join(w.machine.Home, ".local/state/wb/*/bridge/tokens", who))
	if len(tokens) != 1 {
		w.t.Fatalf("the token files of %s are %q, want one", who, tokens)
	}
	return []string{"WB_SESSION=" + who, "WB_TOKEN_FILE=" + tokens[0]}
}

func (w *walk) run(who, command string) {
	w.ran = append(w.ran, command)
	// The machine's wb was built from that package.
	shown := strings.NewReplacer("go run ./cmd/wb", "wb", "SSH_CONFIG", `"$(echo "$HOME"/.local/state/wb/*/ssh_config)"`)
	cmd := w.machine.Command(w.project, "sh", "-c", "exec "+shown.Replace(command))
	switch who {
	case "person":
	case "cluster":
		startLoginNode(w.t, w.machine)
	case "terminal":
		term := openTerminal(w.t, cmd, 100, 30)
		w.output = term.waitUntil("the cockpit", func(s screen) bool { return s.fullScreen && s.row("Overview", "Tasks") != "" }).text
		term.press("\x03")
		if err := cmd.Wait(); err != nil {
			w.t.Fatalf("%s: %v", command, err)
		}
		return
	case "make":
		if pkg, ok := strings.CutPrefix(command, "go install "); ok {
			cmd = exec.Command(agenttest.Require(w.t, "grep"), "-rqx", "package main", filepath.Join("../..", pkg))
			break
		}
		cmd = exec.Command(agenttest.Require(w.t, "make"), "--dry-run", "-C", "../..", strings.TrimPrefix(command, "make "))
	default:
		cmd.Env = append(cmd.Env, w.identity(who)...)
	}
	output, err := cmd.CombinedOutput()
	if w.output = string(output); err != nil {
		w.t.Fatalf("%s: %s: %v\n%s", who, command, err, output)
	}
	w.t.Logf("%s: %s\n%s", who, command, output)
}
