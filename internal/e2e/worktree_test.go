package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/fakemodel"
)

func (d *desk) git(dir string, args ...string) string {
	d.t.Helper()
	out, err := d.machine.Command(dir, "git", args...).CombinedOutput()
	if err != nil {
		d.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (d *desk) appendTo(path, text string) {
	d.t.Helper()
	had, _ := os.ReadFile(path)
	if err := os.WriteFile(path, append(had, text...), 0o600); err != nil {
		d.t.Fatal(err)
	}
}

// newGitDesk is a desk whose project has a first commit, and whose workbench has the config given.
func newGitDesk(t *testing.T, config string, hosts ...string) *desk {
	t.Helper()
	d := newDesk(t, hosts...)
	d.appendTo(filepath.Join(d.machine.Home, ".gitconfig"), "[user]\nname = test\nemail = test@localhost\n")
	if len(hosts) == 0 {
		// Codex's sandbox opens the temporary folder, in which the whole scratch machine lies.
		d.appendTo(filepath.Join(d.machine.Home, ".codex", "config.toml"), "\n[sandbox_workspace_write]\nexclude_slash_tmp = true\nexclude_tmpdir_env_var = true\n")
	}
	d.firstCommit(d.project)
	d.startUp()
	d.appendTo(filepath.Join(d.machine.Home, ".local", "state", "wb", "shop", "config.toml"), config)
	d.wb("version", "add", "v1")
	return d
}

func (d *desk) firstCommit(dir string) {
	d.t.Helper()
	d.git(dir, "switch", "--quiet", "--create", "main")
	d.appendTo(filepath.Join(dir, "price.txt"), "price 10\n")
	d.git(dir, "add", ".")
	d.git(dir, "commit", "--quiet", "--message", "Begin")
}

func (d *desk) waitForProof(id string, proof core.Proof) (review core.Review) {
	d.t.Helper()
	d.waitUntil(id+" become "+string(proof), func() bool {
		review = ask[core.Review](d, "task", "review", id)
		return review.Proof == proof && (proof != core.ProofChecked || review.Worktree.Status != core.WorktreeRemoving)
	})
	return review
}

// drawnMerges lists the tasks that the graph draws into the trunk.
func (d *desk) drawnMerges() (ids []string) {
	d.t.Helper()
	for line := range strings.Lines(d.wb("task", "graph", "--all")) {
		if _, rest, isTask := strings.Cut(line, "T-"); isTask && strings.Contains(line, "┣━") {
			ids = append(ids, "T-"+strings.Fields(rest)[0])
		}
	}
	return ids
}

func TestTwoExecutorsWorkSideBySideAndOnlyWhatPassesAndMergesIsAccepted(t *testing.T) {
	t.Parallel()
	d := newGitDesk(t, "\n[repos.shop.checks]\nunit = \"grep '^price [0-9]' price.txt || { echo the price is no number; exit 3; }\"\n")
	start := d.git(d.project, "rev-parse", "HEAD")
	d.appendTo(filepath.Join(d.project, "draft.txt"), "the person's own\n")
	first, second := fakemodel.NewGate(), fakemodel.NewGate()
	d.model.On("assigned T-1",
		fakemodel.Reply{Chunks: []string{"Starting."}, Gate: first, Command: "echo price free > price.txt && git commit -am 'Cut the price'"}.Step(),
		fakemodel.Run("git branch --force wb/v1 HEAD"),
		fakemodel.Run(`wb task report T-1 --summary "All tests pass"`))
	d.on("the price is no number", "echo price 8 > price.txt && git commit -am 'Make it a number'", `wb task report T-1 --summary "It is 8 now" --attach price.txt`)
	d.model.On("assigned T-2",
		fakemodel.Reply{Chunks: []string{"Starting."}, Gate: second, Command: "echo price 10 EUR > price.txt && git commit -am 'Name the currency'"}.Step(),
		fakemodel.Run(`wb task report T-2 --summary "Added EUR"`))
	resolve := fakemodel.NewGate()
	d.model.On("conflicts with wb/v1 in price.txt",
		fakemodel.Reply{Chunks: []string{"Merging."}, Gate: resolve, Command: "git merge wb/v1; echo price 8 EUR > price.txt && git commit -am 'Merge v1'"}.Step(),
		fakemodel.Run(`wb task report T-2 --summary "Merged v1"`))

	d.wb("task", "add", "Cut the price", "--version", "v1", "--check", "unit")
	d.wb("task", "add", "Name the currency", "--version", "v1", "--check", "unit")
	d.wb("task", "start", "T-1", "--host", "codex")
	d.wb("task", "start", "T-2")
	d.waitUntil("both executors in a turn at once", func() bool { return d.model.Seen("assigned T-1")+d.model.Seen("assigned T-2") == 2 })
	first.Open()
	second.Open()

	review := d.waitForProof("T-1", core.ProofCheckPassed)
	if len(review.Checks) != 2 || *review.Checks[1].ExitCode != 3 || len(review.Report.Attachments) != 1 {
		t.Fatalf("T-1's review = %+v, want a failure with exit 3, a pass and a file", review)
	}
	if text := d.wb("task", "review", "T-1"); !strings.Contains(text, "-price 10\n+price 8\n") || !strings.Contains(text, "check unit passed") {
		t.Errorf("wb task review printed:\n%s\nwant the diff and the pass", text)
	}
	if tip := d.git(d.project, "rev-parse", "wb/v1"); tip != start {
		t.Errorf("the executor moved wb/v1 to %s from its sandbox: %q", tip, d.model.Outputs("assigned T-1"))
	}
	d.waitForProof("T-2", core.ProofCheckPassed)
	d.wb("task", "verify", "T-2", "--wait")
	if merges := d.drawnMerges(); len(merges) > 0 {
		t.Errorf("before any acceptance the graph merges %v", merges)
	}

	if out := d.wb("task", "accept", "T-1", "T-2", "--evidence", "Read both diffs"); !strings.Contains(out, "integration pending") {
		t.Errorf("wb task accept printed %q, want it to say that the integration is pending", out)
	}
	worktree := d.waitForProof("T-1", core.ProofChecked).Worktree
	if _, err := os.Stat(worktree.Directory); err == nil || worktree.Status != core.WorktreeRemoved {
		t.Errorf("after acceptance the worktree is %+v, want it removed", worktree)
	}
	d.waitForProof("T-2", core.ProofSentBack)
	if merges, price := d.drawnMerges(), d.git(d.project, "show", "wb/v1:price.txt"); !slices.Equal(merges, []string{"T-1"}) || price != "price 8" {
		t.Errorf("the graph merges %v and wb/v1 has %q, want only T-1's work in both", merges, price)
	}
	if graph := d.wb("task", "graph", "--all"); !strings.Contains(graph, "checked by wb") || !strings.Contains(graph, "sent back by wb") {
		t.Errorf("wb task graph printed:\n%s\nwant what wb saw of each task", graph)
	}
	if out, err := d.try("version", "release", "v1"); err == nil {
		t.Errorf("v1 was released with a merge that failed: %s", out)
	}

	resolve.Open()
	d.waitForProof("T-2", core.ProofCheckPassed)
	d.wb("task", "accept", "T-2", "--evidence", "Read the merge")
	d.waitForProof("T-2", core.ProofChecked)
	if merges := d.drawnMerges(); len(merges) != 2 {
		t.Errorf("the graph merges %v, want both tasks", merges)
	}
	if head, status := d.git(d.project, "rev-parse", "HEAD"), d.git(d.project, "status", "--short"); head != start || status != "?? draft.txt" {
		t.Errorf("before landing the person's checkout is at %s with %q, want it as they left it", head, status)
	}
	d.wb("version", "land", "v1")
	if price, _ := os.ReadFile(filepath.Join(d.project, "price.txt")); string(price) != "price 8 EUR\n" {
		t.Errorf("after landing the checkout has %q, want both changes", price)
	}
	if branches := d.git(d.project, "branch", "--format=%(refname:short)"); branches != "main\nwb/v1" {
		t.Errorf("the branches left are %q, want main and wb/v1", branches)
	}
}

func TestAVersionSpansTwoRepositoriesAndLandsInBothOrNeither(t *testing.T) {
	t.Parallel()
	d := newGitDesk(t, "\n[repos.api]\npath = \"~/api\"\nchecks.unit = \"cat route.txt\"\n[repos.shop]\nchecks.unit = \"cat button.txt\"\n")
	api := d.machine.Project(t, "api")
	d.firstCommit(api)
	d.on("assigned T-1", "echo GET > route.txt && git add . && git commit -m 'Add the route'", `wb task report T-1 --summary "Added it"`)
	d.on("assigned T-2", "echo Buy > button.txt && git add . && git commit -m 'Add the button'", `wb task report T-2 --summary "Added it"`)
	d.wb("task", "add", "Add the route", "--version", "v1", "--repo", "api", "--check", "unit")
	d.wb("task", "add", "Add the button", "--version", "v1", "--check", "unit", "--needs", "T-1")
	if out, err := d.try("task", "start", "T-2"); err == nil || !strings.Contains(out, "waits for T-1") {
		t.Errorf("starting a task whose prerequisite is open = %q, %v; want a refusal", out, err)
	}
	for _, id := range []string{"T-1", "T-2"} {
		d.wb("task", "start", id)
		d.waitForProof(id, core.ProofCheckPassed)
		d.wb("task", "accept", id, "--evidence", "Read the diff")
		d.waitForProof(id, core.ProofChecked)
	}

	files := func() string { return d.git(api, "ls-files") + " | " + d.git(d.project, "ls-files") }
	for _, obstacle := range []struct{ file, says string }{{"price.txt", "uncommitted changes in price.txt"}, {"route.txt", "route.txt"}} {
		d.appendTo(filepath.Join(api, obstacle.file), "half done\n")
		if out, err := d.try("version", "land", "v1"); err == nil || !strings.Contains(out, obstacle.says) || files() != "price.txt | price.txt" {
			t.Errorf("landing over %s = %q, %v, leaving %q; want a refusal that moves neither checkout", obstacle.file, out, err, files())
		}
		d.git(api, "stash", "--quiet", "--include-untracked")
	}
	// Git's own dry run overlooks an ignored file, and api is the second to move.
	d.appendTo(filepath.Join(api, ".git", "info", "exclude"), "route.txt\n")
	d.appendTo(filepath.Join(api, "route.txt"), "the person's own\n")
	if out, err := d.try("version", "land", "v1"); err == nil || !strings.Contains(out, "route.txt") || files() != "price.txt | price.txt" {
		t.Errorf("landing over an ignored file = %q, %v, leaving %q; want a refusal that moves neither checkout", out, err, files())
	}
	d.git(api, "stash", "--quiet", "--all")
	d.wb("version", "land", "v1")
	if files() != "price.txt\nroute.txt | button.txt\nprice.txt" {
		t.Errorf("after landing the checkouts hold %q, want each its own task's file", files())
	}
	if out := d.wb("version", "land", "v1"); strings.Count(out, "already") != 2 {
		t.Errorf("landing again printed %q, want nothing to do in either", out)
	}
}

func TestClaudeCodeWorksInAWorktreeAndAsksOnlyToCommit(t *testing.T) {
	t.Parallel()
	d := newGitDesk(t, "\n[repos.shop.checks]\nunit = \"grep '^price 8' price.txt\"\n", "claude")
	worktree := filepath.Join(d.machine.Home, ".local", "state", "wb", "shop", "worktrees", "T-1-cut-the-price")
	d.model.On("assigned T-1",
		fakemodel.Write(filepath.Join(worktree, "why.txt"), "to sell more\n"),
		fakemodel.Run("echo price 8 > price.txt"),
		fakemodel.Run("git add . && git commit -m 'Cut the price'"),
		fakemodel.Run(`wb task report T-1 --summary "It is 8 now" --attach why.txt`))
	d.wb("task", "add", "Cut the price", "--version", "v1", "--check", "unit")
	d.wb("task", "start", "T-1", "--host", "claude")

	var cards core.List[core.Decision]
	d.waitUntil("a card", func() bool { cards = ask[core.List[core.Decision]](d, "decision", "list"); return cards.Total > 0 })
	if operation := cards.Items[0].Operation; !strings.Contains(operation, "git commit") {
		t.Fatalf("the first card is for %q, want the commit", operation)
	}
	d.wb("decision", "approve", "D-1")
	d.waitForProof("T-1", core.ProofCheckPassed)
	d.waitForRest()
	d.wb("task", "accept", "T-1", "--evidence", "Read the diff")

	if w := d.waitForProof("T-1", core.ProofChecked).Worktree; w.Status != core.WorktreeRemoved {
		t.Errorf("after acceptance the worktree is %+v, want it removed", w)
	}
	if files := d.git(d.project, "ls-tree", "--name-only", "wb/v1"); files != "price.txt\nwhy.txt" {
		t.Errorf("wb/v1 holds %q, want the executor's files", files)
	}
	if usage := ask[core.UsageReport](d, "usage"); len(usage.Versions) != 1 || usage.Versions[0].Cost == nil || usage.Tasks[0].TokensText() == "" {
		t.Errorf("usage = %+v, want the turn's tokens and cost under its task and its version", usage)
	}
}
