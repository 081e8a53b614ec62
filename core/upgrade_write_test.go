package core_test

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/config"
	"wb/internal/home"
	"wb/internal/outbox"
)

const keptCheckedTask, keptClaimedTask = "T-2", "T-3"

func keptTask() core.TaskAdd {
	return core.TaskAdd{
		Title: "评测脚本 😀", Body: "Two\nlines", Criteria: "It runs", Version: "v1", Labels: []string{"evals"}, Priority: new(1),
		Repo: "shop", Paths: []string{"evals/**"},
	}
}

const keptConfig = `projects = ['/srv/shop']
directories = ['/srv/shop']
data_dir = '/var/lib/wb'
bind = '127.0.0.1'
port = 8800
hostname = 'login1.example'
web = true
language = 'en'
ascii = false
permission = 'edit'
max_turns = 4
turn_timeout = '1h'
idle_release = 'never'
trust_project_mcp = false

[patience]
deputy = '5m'
controller = '30m'
person = '2h'
out_of_contact = '20m'

[hosts]
codex = { command = '/opt/codex/bin/codex', turn_timeout = '6h', permission = 'ask', env = { NAME = 'value' } }
gemini = { disabled = true }
summary = { kind = 'command', command = 'llm', args = ['--short'] }

[repos.shop]
path = '/srv/shop'
base = 'main'
setup = 'go mod download'
timeout = '1h'
checks.unit = 'go test ./...'

[mcp_servers.docs]
command = '/opt/docs/server'
args = ['--stdio']

[cluster]
disk_limit = 90
down_after = '5m'
slurm = { enabled = true, allow_cancel = true }
machines = [{ host = 'gpu01', name = 'first' }]
mounts = [{ path = '/scratch', limit = 95 }]
collectors = [{ name = 'quota', command = ['quota'] }]

[acp_bridge]
callback_urls = ['https://bots.example/hooks']

[[notify]]
url = 'https://ntfy.example/topic'
format = 'ntfy'

[feishu]
app_id = 'cli_example'
app_secret_file = '/etc/wb/feishu-secret'
users = { me = 'ou_example' }
deciders = ['me']
`

// writeHome fills every table, and leaves work at each stage.
func writeHome(t *testing.T, dir string) {
	c := &crew{world: openWorld(t), running: map[string]core.Order{}}
	var err error
	c.secret, err = home.ReadSecret(keptToken)
	c.ok(err)
	c.Workbench, err = core.Open(c.ctx, core.Options{
		Storage: c.store, Now: c.clock.Now, Channels: core.ChannelOptions{Webhooks: []core.Webhook{{Name: "hook"}}},
		Cluster: &scriptedCluster{queued: []core.Job{{ID: "7", Name: "train", Status: core.JobRunning, SubmittedAt: c.clock.Now()}}},
	})
	c.ok(err)
	c.ok(errors.Join(c.Tokens.Adopt(c.ctx, core.OwnerTokenName, c.secret), c.Tokens.Adopt(c.ctx, core.BridgeTokenName, c.secret+"-of-the-bridge")))
	c.owner = c.as("")
	c.bridge, err = c.Tokens.Authenticate(c.ctx, core.Credentials{Secret: c.secret + "-of-the-bridge"})
	c.ok(err)
	c.define(definedAgent(core.ScopeProject, core.Persona{Name: "critic", Host: "codex"}))
	c.boss, c.ann, c.bob = c.manage("boss", ""), c.manage("ann", ""), c.manage("bob", "")

	c.keepTasks()
	c.keepAutomation()
	c.keepChatRecords()
	c.restart()

	for _, table := range textsOf(c.world, "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite%'") {
		if textsOf(c.world, "SELECT count(*) FROM "+table)[0] == "0" {
			t.Errorf("the table %s has no row; give it one in writeHome", table)
		}
	}
	answers, err := json.Marshal(keptAnswers{c.clock.Now(), c.answers()})
	c.ok(errors.Join(err, os.RemoveAll(dir), os.MkdirAll(dir, 0o700)))
	c.ok(os.WriteFile(filepath.Join(dir, "answers.json"), append(answers, '\n'), 0o600))
	c.ok(c.store.Snapshot(c.ctx, filepath.Join(dir, "wb.db")))
	c.ok(config.Save(filepath.Join(dir, "config.toml"), keptConfig))
	c.keepOutbox(outbox.At(dir))
}

func (c *crew) keepTasks() {
	w, keyed := c.world, c.owner
	keyed.Key = "kept"
	do(w, c.Versions.Add, c.owner, core.VersionAdd{Name: "v1", Goal: "Coupons", Due: "2027-01-30"})
	do(w, c.Tasks.Add, keyed, keptTask())
	do(w, c.Tasks.Claim, c.ann, core.Ref{ID: "1"})
	plot := do(w, c.Messages.Upload, c.ann, core.Upload{MediaType: "text/plain", Data: []byte("a plot")})
	do(w, c.Tasks.Report, c.ann, core.TaskReport{ID: "1", Summary: "It runs", Attachments: []core.Attachment{{ID: plot.ID, Name: "plot.txt"}}})
	do(w, c.Tasks.Accept, c.owner, accepting("1"))
	equal(w, "the checked task", c.passed(c.ann), keptCheckedTask)
	equal(w, "the claimed task", c.hold(c.bob, "parser/**"), keptClaimedTask)
	do(w, c.Tasks.Edit, c.owner, core.TaskEdit{ID: keptClaimedTask, Version: new("v1")})
	do(w, c.Jobs.Link, c.bob, core.JobLink{ID: "7", Task: keptClaimedTask})
	waiting := c.add("Ship it", keptClaimedTask)
	c.open(c.boss, core.DecisionAdd{Tasks: []string{waiting}, Card: core.Card{Title: "Which store?", Options: []core.Option{{Label: "SQLite"}, {Label: "Files"}}}})
	c.approval(c.boss)
	plan := c.submitSpec(c.boss, "steps", planText(twoPlannedTasks))
	do(w, c.Specs.Comment, c.owner, core.SpecCommentAdd{ID: "steps", Text: "Why two?"})
	c.signOff(plan)
	c.raise("nfs-slow")
	do(w, c.Tokens.Create, c.owner, core.TokenCreate{Name: "wall"})
	c.settle()
}

func (c *crew) keepAutomation() {
	w := c.world
	do(w, c.Usage.SetBudget, c.owner, core.BudgetSet{Cost: "100"})
	c.spends("bob", core.OrderResult{Outcome: core.OrderDone, Reply: "Done", Usage: &core.TurnUsage{InputTokens: new(int64(900)), Cost: new(0.25)}})
	c.addSchedule(c.owner, hourlySchedule())
	c.pass(time.Hour)
	c.settle()
	c.send("ann", "Still under way")
	c.dispatch(c.boss, "bob", "Read the log")
	do(w, c.Messages.Send, c.ann, core.MessageSend{Session: "bob", Text: "The parser is yours"})
	do(w, c.Runs.Start, c.owner, core.RunStart{Agent: "critic", Text: "Is it sound?"})
	do(w, c.Pipelines.Run, c.owner, core.PipelineRun{Steps: []core.PlannedStep{{Agent: "codex", Prompt: "Write", OutputAs: "draft"}, {Agent: "claude", Prompt: "Read {{draft}}"}}})
}

// keepChatRecords stores directly what only Feishu or a bridge would bring about.
func (c *crew) keepChatRecords() {
	place := core.ChatPlace{Topic: "om_example", Chat: "oc_example"}
	plot := c.task("1").Report.Attachments[0]
	c.ok(c.store.Write(c.ctx, func(tables core.Tables) error {
		return errors.Join(
			tables.Topics.Put(&core.Topic{Place: place, Session: c.boss.SessionID}),
			tables.Topics.Link("T-1", place.Topic),
			tables.Topics.InsertCard(&core.TopicCard{Subject: "D-1", Place: place, UUID: "card", Revision: 1}),
			tables.Channels.Put(core.Channel{ID: "hook"}),
			tables.Runs.PutSharedFile(&core.SharedFile{Name: plot.Name, Path: "/srv/shop/plot.txt", Bridge: core.BridgeTokenName, Size: plot.Size, Upload: plot.ID}),
		)
	}))
}

func (c *crew) keepOutbox(box outbox.Outbox) {
	away := client.New(client.Config{
		Dial:   func(context.Context) (net.Conn, error) { return nil, errors.New("the server is away") },
		Secret: func() (string, error) { return c.secret, nil },
	})
	box.RememberEpoch(c.Epoch())
	s := outbox.Sender{Outbox: box, Via: away, Author: outbox.Author{TokenFile: keptToken, Session: "bob"}}
	keepEntry(c.world, s, api.TaskProgress, core.TaskProgress{ID: keptClaimedTask, Text: "Halfway", ETA: "2h"})
	keepEntry(c.world, s, api.TaskBlock, core.TaskReason{ID: keptClaimedTask, Why: "No spec"})
	keepEntry(c.world, s, api.Escalate, core.Escalate{Kind: "scope", Task: keptClaimedTask, Text: "It is larger"})
	keepEntry(c.world, s, api.TaskReport, core.TaskReport{ID: keptClaimedTask, Summary: "Written while the server was away"})
}

func keepEntry[In, Out any](w *world, s outbox.Sender, endpoint api.Endpoint[In, Out], in In) {
	w.t.Helper()
	if _, stored, err := outbox.Send(w.ctx, s, endpoint, in); stored == nil {
		w.t.Fatalf("%s was not stored: %v", endpoint.Path, err)
	}
}
