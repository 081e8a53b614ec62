package bridge

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/config"
	"wb/internal/secret"
)

// gitRig is a rig whose project has a first commit on main, and whose executors do nothing: the test does their work.
type gitRig struct{ *rig }

func newGitRig(t *testing.T, repo config.Repo) gitRig {
	t.Helper()
	t.Parallel()
	r := gitRig{newCommandRig(t, "cat >/dev/null")}
	r.setup.Settings.Repos = config.Repos{"app": repo}
	r.git(r.project, "switch", "--quiet", "--create", "main")
	r.commit(r.project, "price.txt", "1\n")
	call(r.rig, api.VersionAdd, core.VersionAdd{Name: "v1"})
	return r
}

func (r gitRig) git(dir string, args ...string) string {
	r.t.Helper()
	out, err := r.machine.Command(dir, "git", append([]string{"-c", "user.name=test", "-c", "user.email=test@localhost"}, args...)...).CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (r gitRig) write(dir, name, text string) {
	r.t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		r.t.Fatal(err)
	}
}

func (r gitRig) commit(dir, name, text string) {
	r.t.Helper()
	r.write(dir, name, text)
	r.git(dir, "add", "--all")
	r.git(dir, "commit", "--quiet", "--message", "Write "+name)
}

// begin starts a new task of v1, and gives its id and its worktree.
func (r gitRig) begin(check string) (id, dir string) {
	r.t.Helper()
	id = call(r.rig, api.TaskAdd, core.TaskAdd{Title: "work", Version: "v1", Check: check}).ID.String()
	call(r.rig, api.TaskStart, core.TaskStart{ID: id, Host: r.host})
	return id, r.reviewed(id, "its executor", func(v core.Review) bool { return v.Status == core.TaskDoing }).Worktree.Directory
}

func (r gitRig) reviewed(id, what string, want func(core.Review) bool) core.Review {
	r.t.Helper()
	return await(r.rig, api.TaskReview, core.Ref{ID: id}, what, want)
}

// stands waits for all that the bridge has to do for a task, and checks where that leaves it.
func (r gitRig) stands(id string, proof core.Proof) core.Review {
	r.t.Helper()
	review := r.reviewed(id, "the bridge's last word", func(v core.Review) bool {
		return v.Proof != core.ProofChecking && v.Proof != core.ProofPending && (v.Diff == nil || v.Diff.Status != core.DiffReading) &&
			(v.Worktree == nil || v.Worktree.Status != core.WorktreeRemoving)
	})
	if review.Proof != proof {
		r.t.Fatalf("%s is %q, want %q; its runs are %+v", id, review.Proof, proof, review.Checks)
	}
	return review
}

func (r gitRig) report(id string, proof core.Proof) core.Review {
	r.t.Helper()
	call(r.rig, api.TaskReport, core.TaskReport{ID: id, Summary: "done"})
	return r.stands(id, proof)
}

func (r gitRig) accept(id string) {
	r.t.Helper()
	call(r.rig, api.TaskAccept, core.TaskAccept{ID: id, AcceptTerms: core.AcceptTerms{Evidence: "read it"}})
}

// runs counts the checks that have begun, each of which adds a line to a file.
func (r gitRig) runs() int {
	text, _ := os.ReadFile(filepath.Join(r.machine.Home, "runs"))
	return strings.Count(string(text), "\n")
}

func (r gitRig) awaitRuns(want int) {
	r.t.Helper()
	for deadline := time.Now().Add(patience); r.runs() < want; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("%d checks have begun, want %d", r.runs(), want)
		}
	}
}

func TestACheckSeesTheMergeAndNoCredentialAndRunsAgainOnlyIfTheTipMoved(t *testing.T) {
	r := newGitRig(t, config.Repo{Setup: "echo set up > $HOME/setup", Checks: map[string]string{
		"one": `echo run >> $HOME/runs; env; cat $HOME/setup; ! { [ -e a ] && [ -e b ]; }`,
	}})
	r.setup.Env = append(r.setup.Env, "DEPLOY_PLACE=moon")
	r.runBridge()
	a, aDir := r.begin("ONE")
	b, bDir := r.begin("one")

	r.write(aDir, "a", "a\n")
	r.report(a, core.ProofSentBack)
	r.commit(aDir, "a", "a\n")
	r.commit(bDir, "b", "b\n")
	r.write(aDir, "notes.txt", "mine")
	review := r.report(a, core.ProofCheckPassed)
	if run := review.Checks[0]; strings.Contains(run.Output, "moon") || !strings.Contains(run.Output, "PATH=") || *run.ExitCode != 0 || run.Commit != r.git(aDir, "rev-parse", "HEAD") {
		t.Errorf("the run = %+v, want a pass of the worktree's HEAD, with PATH and none of the bridge's other variables", run)
	}
	if !slices.Equal(review.Diff.Uncommitted, []string{"notes.txt"}) {
		t.Errorf("uncommitted = %q, want notes.txt", review.Diff.Uncommitted)
	}
	r.report(b, core.ProofCheckPassed)

	r.accept(a)
	r.accept(b)
	if w := r.stands(a, core.ProofChecked).Worktree; w.Status != core.WorktreeKept || !strings.Contains(w.Why, "notes.txt") {
		t.Errorf("a worktree with an uncommitted file = %+v, want it kept", w)
	}
	if run := r.stands(b, core.ProofSentBack).Checks[0]; !run.Integrating || run.Status != core.CheckFailed {
		t.Errorf("work that passes alone and not after the other = %+v, want a failed integration", run)
	}
	if runs := r.runs(); runs != 3 {
		t.Errorf("the check ran %d times, want once for each report and once for the moved tip", runs)
	}
	if files := r.git(r.project, "ls-tree", "--name-only", "wb/v1"); files != "a\nprice.txt" {
		t.Errorf("wb/v1 holds %q, want only the first task's file", files)
	}

	call(r.rig, api.TaskCancel, core.TaskReason{ID: b})
	if w := r.stands(b, "").Worktree; w.Status != core.WorktreeKept || !strings.Contains(w.Why, "not in wb/v1") {
		t.Errorf("a worktree with an unmerged commit = %+v, want it kept", w)
	}
	if list := r.git(r.project, "worktree", "list"); strings.Count(list, "\n") != 2 {
		t.Errorf("worktrees:\n%s\nwant the checkout and the two that are kept", list)
	}
}

func TestAfterACrashTheBranchDecides(t *testing.T) {
	r := newGitRig(t, config.Repo{Checks: map[string]string{"unit": `echo run >> $HOME/runs; while [ -e $HOME/hold ]; do sleep 0.1; done`}})
	kill := r.spawnBridge()
	id, dir := r.begin("unit")
	r.commit(dir, "a", "a\n")
	r.report(id, core.ProofCheckPassed)

	// The branch moves, so the integration checks again; the bridge dies in that check, and the branch moves once more under the next.
	advance := func(name string) {
		r.commit(r.project, name, "x\n")
		r.git(r.project, "branch", "--force", "wb/v1", "main")
	}
	advance("first")
	r.write(r.machine.Home, "hold", "")
	r.accept(id)
	r.awaitRuns(2)
	kill()
	r.awaitBridge(core.BridgeOffline)
	if files := r.git(r.project, "ls-tree", "--name-only", "wb/v1"); files != "first\nprice.txt" {
		t.Fatalf("after a crash in the check wb/v1 holds %q, want nothing of the task", files)
	}
	r.runBridge()
	r.awaitRuns(3)
	advance("second")
	if err := os.Remove(filepath.Join(r.machine.Home, "hold")); err != nil {
		t.Fatal(err)
	}
	review := r.stands(id, core.ProofChecked)
	tip := r.git(r.project, "rev-parse", "wb/v1")
	if files := r.git(r.project, "ls-tree", "--name-only", tip); files != "a\nfirst\nprice.txt\nsecond" || review.Integration.Commit != tip || r.runs() != 4 {
		t.Errorf("wb/v1 holds %q at %s after %d checks, and the record says %+v; want all the work, checked once more", files, tip, r.runs(), review.Integration)
	}
	if list := r.git(r.project, "worktree", "list"); strings.Contains(list, "\n") {
		t.Errorf("worktrees:\n%s\nwant only the checkout", list)
	}

	// A bridge that died just after moving the branch gets the order again.
	again := &bridge{Config: r.setup.config(t.Output()), baseMasker: secret.New(), journal: journal{filepath.Join(r.setup.Home, "bridge", "journal")}}
	order := core.Order{ID: "again", Git: &core.GitOrder{Action: core.GitIntegrate, Task: review.ID, Branch: "wb/v1", Check: "unit", Commit: review.Report.Commit}}
	var result core.OrderResult
	if err := again.operateGit(&job{Order: order, ctx: t.Context()}, &result); err != nil {
		t.Fatal(err)
	}
	if outcome := result.Details.Git.Check; outcome.Status != core.CheckMerged || outcome.Merge != tip || r.git(r.project, "rev-parse", "wb/v1") != tip || r.runs() != 4 {
		t.Errorf("the repeated order = %+v after %d checks, want the same merge and no new check", outcome, r.runs())
	}
}

func TestARejectionEndsTheCheckThatIsRunning(t *testing.T) {
	r := newGitRig(t, config.Repo{Checks: map[string]string{"endless": `echo $$ > $HOME/pid; echo run >> $HOME/runs; exec sleep 3600`}})
	r.runBridge()
	id, dir := r.begin("endless")
	r.commit(dir, "a", "a\n")
	call(r.rig, api.TaskReport, core.TaskReport{ID: id, Summary: "done"})
	r.awaitRuns(1)
	pid := must(strconv.Atoi(strings.TrimSpace(string(must(os.ReadFile(filepath.Join(r.machine.Home, "pid")))(t)))))(t)

	call(r.rig, api.TaskReject, core.TaskReason{ID: id, Why: "wrong approach"})

	for deadline := time.Now().Add(patience); syscall.Kill(pid, 0) == nil; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the check still runs")
		}
	}
	if run := r.stands(id, "").Checks[0]; run.Status != core.CheckWithdrawn {
		t.Errorf("the run = %+v, want it withdrawn, with no verdict", run)
	}
}

func TestANewBridgeRemovesTheScratchWorktreesOfAKilledOne(t *testing.T) {
	r := newGitRig(t, config.Repo{Checks: map[string]string{"endless": `echo run >> $HOME/runs; exec sleep 3600`}})
	kill := r.spawnBridge()
	id, dir := r.begin("endless")
	r.commit(dir, "a", "a\n")
	r.write(dir, "notes.txt", "mine")
	call(r.rig, api.TaskReport, core.TaskReport{ID: id, Summary: "done"})
	r.awaitRuns(1)
	kill()
	r.awaitBridge(core.BridgeOffline)
	// With the report rejected, no check runs again.
	call(r.rig, api.TaskReject, core.TaskReason{ID: id, Why: "wrong approach"})
	scratch := filepath.Join(r.setup.Home, "bridge", "checks")
	if err := os.Mkdir(filepath.Join(scratch, "half made"), 0o700); err != nil {
		t.Fatal(err)
	}

	r.runBridge()
	r.awaitBridge(core.BridgeOnline)

	if left, list := must(os.ReadDir(scratch))(t), r.git(r.project, "worktree", "list"); len(left) > 0 || strings.Count(list, "\n") != 1 {
		t.Errorf("%v are left, and the worktrees are:\n%s\nwant only the checkout and the task's", left, list)
	}
	if status := r.git(dir, "status", "--short"); status != "?? notes.txt" {
		t.Errorf("the task's worktree has %q, want its uncommitted file", status)
	}
}

func TestWorkInAWorktreeIsNotTakenForMergedOnceItsRepositoryIsGone(t *testing.T) {
	r := newGitRig(t, config.Repo{})
	r.runBridge()
	id, dir := r.begin("")
	r.commit(dir, "a", "a\n")
	r.report(id, "")
	if err := os.Rename(filepath.Join(r.project, ".git"), filepath.Join(t.TempDir(), "moved")); err != nil {
		t.Fatal(err)
	}

	r.accept(id)

	if run := r.stands(id, core.ProofNotIntegrated).Checks[0]; !strings.Contains(run.Why, "no longer in a git repository") {
		t.Errorf("the run = %+v, want it to say that the repository is gone", run)
	}
}

func TestWhatStopsGitWorkIsNamed(t *testing.T) {
	r := newGitRig(t, config.Repo{Timeout: "300ms", Checks: map[string]string{"slow": "echo begun; sleep 600"}})
	plain := filepath.Join(r.machine.Home, "plain")
	if err := os.MkdirAll(filepath.Join(plain, ".git"), 0o700); err != nil {
		t.Fatal(err)
	}
	r.setup.Settings.Directories = append(r.setup.Settings.Directories, plain)
	r.setup.Settings.Repos["plain"] = config.Repo{Path: plain, Checks: map[string]string{"made": "cat made"}}
	r.setup.Settings.Repos["empty"] = config.Repo{Path: r.machine.Project(t, "empty")}
	call(r.rig, api.VersionAdd, core.VersionAdd{Name: "v0..9", Before: "v1"})
	r.runBridge()

	for says, task := range map[string]core.TaskAdd{
		"no check \"rm -rf x\"": {Check: "rm -rf x"}, "no [repos.nowhere]": {Repo: "nowhere"}, "make a first commit": {Repo: "empty"},
		"wb/v0..9": {Version: "v0..9"},
	} {
		task.Title = "refused"
		id := call(r.rig, api.TaskAdd, task).ID.String()
		_, err := client.Call(t.Context(), r.owner, api.TaskStart, core.TaskStart{ID: id, Host: r.host})
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("starting %+v = %v, want a refusal that says %q", task, err, says)
		}
	}

	slow, dir := r.begin("slow")
	r.commit(dir, "a", "a\n")
	if run := r.report(slow, core.ProofSentBack).Checks[0]; run.Status != core.CheckTimedOut || run.ExitCode != nil {
		t.Errorf("a check that hangs = %+v, want it timed out", run)
	}
	r.git(r.project, "switch", "--quiet", "wb/v1")
	call(r.rig, api.TaskAccept, core.TaskAccept{ID: slow, AcceptTerms: core.AcceptTerms{Evidence: "read it", Override: true}})
	if run := r.stands(slow, core.ProofNotIntegrated).Checks[0]; !strings.Contains(run.Why, "checked out") {
		t.Errorf("integrating into a branch that is checked out = %+v, want that refused", run)
	}

	id := call(r.rig, api.TaskAdd, core.TaskAdd{Title: "no git", Version: "v1", Repo: "plain", Check: "made"}).ID.String()
	if task := call(r.rig, api.TaskStart, core.TaskStart{ID: id, Host: r.host}); task.Worktree != nil || r.session(task.Assignee).Directory != plain {
		t.Errorf("a task outside git = %+v, want an executor in its directory, and no worktree", task)
	}
	r.report(id, core.ProofSentBack)
	r.write(plain, "made", "it")
	r.report(id, core.ProofCheckPassed)
	r.accept(id)
	if task := r.stands(id, core.ProofChecked); !task.Merged || task.Integration.Branch != "" {
		t.Errorf("its integration = %+v, want one into the version and no branch", task.Integration)
	}

	for repo, proof := range map[string]core.Proof{"plain": core.ProofOverridden, "app": core.ProofSentBack} {
		id := call(r.rig, api.TaskAdd, core.TaskAdd{Title: "no commit", Version: "v1", Repo: repo, Check: "unknown"}).ID.String()
		call(r.rig, api.TaskClaim, core.Ref{ID: id})
		r.report(id, core.ProofNotChecked)
		call(r.rig, api.TaskAccept, core.TaskAccept{ID: id, AcceptTerms: core.AcceptTerms{Evidence: "read it", Override: true}})
		r.stands(id, proof)
	}
}

func TestADiffPairsEachFileWithItsHunks(t *testing.T) {
	r := newGitRig(t, config.Repo{})
	r.write(r.project, "link", "was a file\n")
	r.commit(r.project, "old name.txt", strings.Repeat("the same\n", 20))
	r.git(r.project, "config", "color.ui", "always")
	r.runBridge()
	id, dir := r.begin("")
	r.git(dir, "mv", "old name.txt", "新\t名.txt")
	r.git(dir, "rm", "--quiet", "link")
	if err := os.Symlink("price.txt", filepath.Join(dir, "link")); err != nil {
		t.Fatal(err)
	}
	r.write(dir, "huge.js", strings.Repeat("diff --git ", 30_000)+"\n")
	r.write(dir, "plot.png", "\x89PNG\x00")
	r.commit(dir, "price.txt", "diff --git a/x b/x\n")

	got := r.report(id, "").Diff.Files
	if len(got) != 5 || !strings.Contains(got[1].Patch, "-was a file") || !strings.Contains(got[1].Patch, "+price.txt") {
		t.Fatalf("files = %.300v, want five, the second turning into a link", got)
	}
	want := []core.DiffFile{
		{Path: "huge.js", Added: 1, Patch: "@@ -0,0 +1 @@\n", Cut: true},
		got[1],
		{Path: "plot.png", Binary: true},
		{Path: "price.txt", Added: 1, Removed: 1, Patch: "@@ -1 +1 @@\n-1\n+diff --git a/x b/x\n"},
		{Path: "新\t名.txt", From: "old name.txt"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("files = %+v, want %+v", got, want)
	}
}
