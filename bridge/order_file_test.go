package bridge

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/config"
)

func TestTheBridgesConfigSaysWhatMayBeDoneWithFiles(t *testing.T) {
	t.Parallel()
	r := newCommandRig(t, `echo "first $MODEL_KEY" >key; echo first >notes`)
	r.setup.Env, r.setup.Home = append(r.setup.Env, "MODEL_KEY=Q7Z9-of-no-known-shape"), filepath.Join(r.project, "home")
	r.setup.DataDir = filepath.Join(r.project, "data")
	private := []string{"data/logins.json", ".wb/agents/a/mcp.json", "config/wb/agents/a/mcp.json", "codex.toml"}
	for _, name := range append(private, "codex/auth.json") {
		path := filepath.Join(r.project, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte("{}"), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink("../codex.toml", filepath.Join(r.project, "codex", "config.toml")); err != nil {
		t.Fatal(err)
	}
	r.setup.Env = override(r.setup.Env, map[string]string{"CODEX_HOME": filepath.Join(r.project, "codex"), "XDG_CONFIG_HOME": filepath.Join(r.project, "config")})
	edit := r.runBridgeOnLiveSettings()
	r.newSession("lead")
	r.settled(r.send("lead", "write"), core.MessageAnswered)
	notes := core.FileRef{ID: "lead", Path: "notes"}
	save := core.FileSave{FileRef: notes, Text: "second\n", Revision: call(r, api.FileShow, notes).Revision}
	wantRefusal := func(err error, code core.Code, says string) {
		t.Helper()
		if core.CodeOf(err) != code || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %s saying %q", err, code, says)
		}
	}
	saving := func() error { _, err := client.Call(t.Context(), r.owner, api.FileSave, save); return err }
	showing := func(path string) error {
		_, err := client.Call(t.Context(), r.owner, api.FileShow, core.FileRef{ID: "lead", Path: path})
		return err
	}

	wantRefusal(saving(), core.Forbidden, "editing is off")
	edit(func(c *config.Bridge) { c.Files.Access = "edit" })
	call(r, api.FileSave, save)
	save.Text = "third\n"
	wantRefusal(saving(), core.Conflict, "has changed")
	if text := must(os.ReadFile(filepath.Join(r.project, "notes")))(t); string(text) != "second\n" {
		t.Errorf("notes = %q, want the first save", text)
	}
	for _, name := range append(private, "home/bridge") {
		wantRefusal(showing(name), core.Forbidden, name+" belongs to")
	}
	if key := call(r, api.FileShow, core.FileRef{ID: "lead", Path: "key"}); key.Editable || r.wire.count(toServer, "Q7Z9") > 0 {
		t.Errorf("key = %+v, want it masked and not editable", key)
	}
	edit(func(c *config.Bridge) { c.Files.Access = "off" })
	wantRefusal(showing(""), core.Forbidden, "shows no files")
	edit(func(c *config.Bridge) { c.Files.Access, c.Directories = "edit", []string{t.TempDir()} })
	wantRefusal(showing(""), core.Forbidden, "may not run in")
}

func TestCodexsTokensSpendABudgetAndItsCostIsUnknown(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.runBridge()
	r.startSession("lead")
	call(r, api.BudgetSet, core.BudgetSet{Tokens: "1"})

	r.converse("lead", "hello")
	task := call(r, api.TaskAdd, core.TaskAdd{Title: "Held back", Assignee: "lead"})

	report := call(r, api.UsageShow, core.UsageQuery{})
	budget, session := report.Budgets[0], r.session("lead")
	if report.Total.Turns != 1 || report.Total.TokensText() == "" || report.Total.Cost != nil || budget.Status != core.BudgetSpent || session.InFlight != 0 || session.Notices != 1 {
		t.Fatalf("usage = %+v and session = %+v, want one turn with tokens and no cost, and a held notice", report, session)
	}
	call(r, api.DecisionAnswer, core.DecisionAnswer{ID: budget.Decision.String(), Response: core.Response{Verdict: core.VerdictApprove}})
	await(r, api.UsageShow, core.UsageQuery{}, "the held turn", func(report core.UsageReport) bool { return report.Total.Turns == 2 })
	r.wantSeen(task.Title, 1)
}
