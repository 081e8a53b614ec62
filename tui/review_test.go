package tui

import (
	"context"
	"encoding/base64"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/testbench"
	"wb/tui/internal/tuitest"
)

// retitle would change the terminal's title, if it were sent as it is.
const retitle = "\x1b]0;owned\a"

func requireHarmless(t *testing.T, screen *tuitest.Screen) {
	t.Helper()
	if strings.Contains(screen.Output(), retitle) {
		t.Error("an agent's escape sequence reached the terminal")
	}
}

func (c *chatBench) git(result core.GitResult) {
	c.t.Helper()
	c.done(core.OrderGit, core.OrderDetails{Git: &result})
}

// reportedCommit has T-1 reported with a commit, whose diff the bridge has read and whose check it is running.
func reportedCommit(t *testing.T, options ...func(*core.Options)) *chatBench {
	t.Helper()
	c := openChatOn(t, testbench.New(t, options...))
	worker := c.Register("worker", core.RoleExecutor)
	log, err := worker.Upload(t.Context(), "run.log", []byte("loss 0.12\n"+retitle))
	if err != nil {
		t.Fatal(err)
	}
	testbench.Call(t, c.Owner, api.VersionAdd, core.VersionAdd{Name: "v1"})
	testbench.Call(t, c.Owner, api.TaskAdd, core.TaskAdd{Title: "Decode", Version: "v1", Criteria: "It streams", Check: "unit"})
	testbench.Call(t, worker, api.TaskClaim, core.Ref{ID: "T-1"})
	testbench.Call(t, worker, api.TaskReport, core.TaskReport{ID: "T-1", Summary: "All tests pass", Commit: "abcdef1234", Attachments: []core.Attachment{log}})
	c.git(core.GitResult{Diff: &core.Diff{Status: core.DiffReady, Commit: "abcdef1234", FilesTotal: 2, Uncommitted: []string{"notes.txt"}, Files: []core.DiffFile{
		{Path: "a.go", Added: 40, Removed: 1, Patch: "@@ -7,1 +7,40 @@\n-old\r\n+" + retitle + "\n" + strings.Repeat("+filler\n", 39)},
		{Path: "解码.go", Added: 30, Patch: "@@ -0,0 +1,30 @@\n+" + strings.Repeat("长", 40) + "尾\n" + strings.Repeat("+more\n", 29), Cut: true},
	}}})
	return c
}

func TestAReviewShowsWhatWBSawAndAcceptanceWaitsForTheMerge(t *testing.T) {
	t.Parallel()
	c := reportedCommit(t)
	c.Type("1")
	c.git(core.GitResult{Check: &core.CheckOutcome{Status: core.CheckPassed, ExitCode: new(0), Seconds: new(1.5), Output: "ok" + retitle}})
	c.See("w review")
	c.Type("w")
	c.See("not yet accepted · check passed", "It streams", "All tests pass", "passed · check unit · exit 0 · 1.5 s", "not in the commit: notes.txt")
	c.Type(tuitest.Tab)
	c.See(`- old\x0d`, `7 + \x1b]0;owned\x07`, "8 + filler")
	c.Type("nn")
	c.See("解码.go +30 -0", "尾")
	c.Type("G")
	c.See("left out for its size")

	c.Type(tuitest.Tab, tuitest.Tab)
	c.See("loss 0.12", "s save the file")
	taken := filepath.Join(t.TempDir(), "taken")
	if err := os.WriteFile(taken, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	c.Type("s\x15", taken, "\r")
	c.See("exists")
	c.Type("2\r")
	c.See("Saved")
	if saved, err := os.ReadFile(taken + "2"); string(saved) != "loss 0.12\n"+retitle {
		t.Errorf("the saved attachment = %q, %v; want its bytes", saved, err)
	}

	c.Type("aread it\r")
	c.See("T-1 is not accepted yet", "not yet accepted · integration pending")
	c.git(core.GitResult{Check: &core.CheckOutcome{Status: core.CheckMerged, Branch: "wb/v1", Merge: "0123456789"}})
	c.See("accepted into v1 · checked by wb")
	requireHarmless(t, c.Screen)
}

func TestAFailedCheckIsShownAndItsOverrideIsNeverCalledChecked(t *testing.T) {
	t.Parallel()
	c := reportedCommit(t)
	c.git(core.GitResult{Check: &core.CheckOutcome{Status: core.CheckFailed, ExitCode: new(3), Output: "FAIL TestStream"}})
	c.Type("2")
	c.See("sent back by wb", "w review")
	c.Type("w")
	c.See("All tests pass", "failed · check unit · exit 3", "│ FAIL TestStream")
	c.Type("a")
	c.See(`"accept" is not available`)
	c.Type("O")
	c.See("without its check")
	c.Type("the test is wrong\r")
	c.git(core.GitResult{Check: &core.CheckOutcome{Status: core.CheckMerged, Branch: "wb/v1", Merge: "0123456789"}})
	if shown := c.See("accepted into v1 · check overridden by the person"); strings.Contains(shown, "checked by wb") {
		t.Errorf("an overridden check reads as one that passed:\n%s", shown)
	}
}

func TestAViewerReviewsWithNoVerdictOnOffer(t *testing.T) {
	t.Parallel()
	bench := reportedTask(t)
	viewer := bench.Client(testbench.Call(t, bench.Owner, api.TokenCreate, core.TokenCreate{Name: "guest"}).Secret, "")
	screen := start(t, Config{Client: viewer})
	screen.Type("2")
	screen.See("w review")
	screen.Type("w")
	if shown := screen.See("It streams", "wb has run none", "there is no diff", "esc back"); strings.Contains(shown, "a accept") {
		t.Errorf("a viewer is offered a verdict:\n%s", shown)
	}
}

// oneJob is a scheduler whose queue holds one job.
type oneJob struct {
	core.ClusterWatcher
	job core.Job
}

func (s oneJob) Queued(context.Context, string) ([]core.Job, error) { return []core.Job{s.job}, nil }

func (oneJob) PermitCancel() error { return nil }

func (oneJob) Watch(ctx context.Context, _ bool) core.Cluster {
	<-ctx.Done()
	return core.Cluster{}
}

func TestAReviewShowsLinkedJobsAndRunsTheCheckAgain(t *testing.T) {
	t.Parallel()
	c := reportedCommit(t, func(o *core.Options) {
		o.Cluster = oneJob{job: core.Job{ID: "8812", Name: "train" + retitle, Status: core.JobRunning, State: "RUNNING", Nodes: "gpu07"}}
	})
	c.git(core.GitResult{Check: &core.CheckOutcome{Status: core.CheckPassed, ExitCode: new(0)}})
	testbench.Call(t, c.Owner, api.JobLink, core.JobLink{ID: "8812", Task: "T-1"})
	c.Type("2")
	c.See("check passed", "w review")
	c.Type("w")
	c.See("passed · check unit")
	c.Type("G")
	c.See("8812", "train", "running · gpu07")

	c.Type("gy")
	c.See("The check of T-1 is ")
	c.git(core.GitResult{Diff: &core.Diff{Status: core.DiffReady, Commit: "abcdef1234"}})
	c.git(core.GitResult{Check: &core.CheckOutcome{Status: core.CheckFailed, ExitCode: new(3)}})
	c.See("sent back by wb", "failed · check unit · exit 3")
	requireHarmless(t, c.Screen)
}

func TestReleaseNotesAreCopiedAsMarkdown(t *testing.T) {
	t.Parallel()
	bench := reportedTask(t)
	testbench.Call(t, bench.Owner, api.TaskAccept, core.TaskAccept{ID: "T-1", AcceptTerms: core.AcceptTerms{Evidence: "ran it"}})
	screen := start(t, Config{Client: bench.Owner})
	screen.Type("2")
	screen.See("◇ v1", "R release")
	screen.Type(tuitest.Enter)
	screen.See("Accepted work", "c copy notes")
	screen.Type("c")
	screen.See("Asked the terminal to copy the release notes of v1")
	notes := testbench.Call(t, bench.Owner, api.VersionShow, core.Ref{ID: "v1"}).Notes
	clipboard := "\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte(notes))
	screen.Until("get the notes for its clipboard", func(string) bool { return strings.Contains(screen.Output(), clipboard) })
}
