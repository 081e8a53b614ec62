package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"wb/core"
)

// toolClient is an MCP client of a real `wb mcp`, which calls as a Codex thread if it has one.
type toolClient struct {
	t       *testing.T
	session *mcp.ClientSession
	thread  string
}

func (m machine) startMCP(env ...string) toolClient {
	m.t.Helper()
	cmd := m.command("mcp")
	cmd.Env = append(cmd.Env, env...)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(m.t.Context(), &mcp.CommandTransport{Command: cmd}, nil)
	if err != nil {
		m.t.Fatal(err)
	}
	m.t.Cleanup(func() { _ = session.Close() })
	return toolClient{t: m.t, session: session}
}

func (c toolClient) in(thread string) toolClient {
	c.thread = thread
	return c
}

func (c toolClient) expect(ok bool, tool, arguments, want string) {
	c.t.Helper()
	params := &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)}
	if c.thread != "" {
		params.Meta = mcp.Meta{"threadId": c.thread}
	}
	result, err := c.session.CallTool(c.t.Context(), params)
	if err != nil {
		c.t.Fatalf("%s %.200s: %v", tool, arguments, err)
	}
	if text := result.Content[0].(*mcp.TextContent).Text; result.IsError == ok || !strings.Contains(text, want) {
		c.t.Fatalf("%s %.200s = %q (error: %v), want %q (error: %v)", tool, arguments, text, result.IsError, want, !ok)
	}
}

func (c toolClient) does(tool, arguments, want string) {
	c.t.Helper()
	c.expect(true, tool, arguments, want)
}

func (c toolClient) refuses(tool, arguments, want string) {
	c.t.Helper()
	c.expect(false, tool, arguments, want)
}

func TestOneMCPServerActsAsEachThreadThatCallsIt(t *testing.T) {
	t.Parallel()
	m := newWorkbench(t)
	nobody := m.startMCP()
	lead, worker := nobody.in("thread-1"), nobody.in("thread-2")

	lead.refuses("brief", `{}`, "not attached")
	lead.does("session", `{"verb":"attach","name":"lead"}`, "controller")
	worker.does("session", `{"verb":"attach","name":"worker"}`, "executor")
	lead.does("version", `{"verb":"add","name":"v1","goal":"Export"}`, "v1")
	lead.does("task", `{"verb":"add","title":"--json","version":"v1","priority":0,"body":"-"}`, "P0")
	worker.does("task", `{"verb":"claim"}`, "T-1")
	long := strings.Repeat("x", 300_000)
	worker.does("task", `{"verb":"report","id":"T-1","summary":"`+long+`"}`, "done")
	worker.refuses("task", `{"verb":"accept","id":"T-1","evidence":"mine"}`, "worker (executor) may not")
	worker.refuses("wb", `{"args":["task","accept","T-1","--evidence","mine","--as","lead"]}`, "cannot act as")
	nobody.refuses("task", `{"verb":"accept","id":"T-1","evidence":"as the person"}`, "not attached")
	lead.does("inbox", `{}`, "report")
	lead.does("inbox", `{"verb":"ack"}`, "1 handled")
	lead.does("task", `{"verb":"accept","id":"T-1","evidence":"Ran it"}`, "accepted")
	worker.does("send", `{"session":"lead","text":"-"}`, "worker to lead")
	worker.does("escalate", `{"kind":"scope","text":"More is needed"}`, "to lead")

	task := object[core.TaskDetail](m, "task", "show", "1")
	if task.Title != "--json" || task.Body != "-" || task.Report.Summary != long || task.Report.By != "worker" || task.Acceptance.By != "lead" {
		t.Errorf("title %q, body %q, reported by %s in %d bytes, accepted by %s; want each as it was sent",
			task.Title, task.Body, task.Report.By, len(task.Report.Summary), task.Acceptance.By)
	}
}

func TestToolsRunOnlyAgentVerbs(t *testing.T) {
	t.Parallel()
	m := newWorkbench(t)
	lead := m.startMCP("CLAUDE_CODE_SESSION_ID=c-1")
	lead.does("session", `{"verb":"attach","name":"lead"}`, "claude")
	for _, args := range []string{`[]`, `["down"]`, `["token","create","x"]`, `["session","new","x"]`, `["decision","choose","1","1"]`, `["mcp"]`} {
		lead.refuses("wb", `{"args":`+args+`}`, "not an agent verb")
	}
	lead.refuses("wb", `{"args":["events","--follow"]}`, "cannot --follow")
	lead.refuses("wb", `{"args":["apply","-"]}`, "no stdin")
	lead.refuses("task", `{"verb":"finish","id":"1"}`, `"finish" is not a command`)
	lead.does("wb", `{"args":["wb","status"]}`, "lead (S-1, controller)")
}

func TestTheDecisionToolKeepsEachOptionWithItsQuestion(t *testing.T) {
	t.Parallel()
	m := newWorkbench(t)
	m.must("session", "register", "lead", "--role", "controller")
	lead := m.startMCP("WB_SESSION=lead")
	lead.does("decision", `{"verb":"add","title":"Which?","options":[{"label":"A, or so"},{"label":"B","consequence":"Slow"}],"recommend":2}`, "choice")
	lead.does("decision", `{"verb":"add","title":"Two","questions":[{"prompt":"Name?"},{"prompt":"Size?","options":[{"label":"S"},{"label":"L"}],"recommend":1}]}`, "question")
	lead.does("decision", `{"verb":"revise","id":"D-1","title":"Which one?","editorial":true}`, "Which one?")

	choice := object[core.Decision](m, "decision", "show", "1")
	if want := []core.Option{{Label: "A, or so"}, {Label: "B", Consequence: "Slow"}}; !slices.Equal(choice.Options, want) || choice.Recommended != 2 {
		t.Errorf("choice = %+v, want %+v with 2 recommended", choice.Card, want)
	}
	if q := object[core.Decision](m, "decision", "show", "2").Questions; len(q) != 2 || len(q[0].Options) != 0 || len(q[1].Options) != 2 || q[1].Recommended != 1 {
		t.Errorf("questions = %+v, want the options on the second", q)
	}
}

func TestTheScheduleAndSpecToolsKeepTextAsText(t *testing.T) {
	t.Parallel()
	m := newWorkbench(t)
	m.must("session", "register", "lead", "--role", "controller")
	lead := m.startMCP("WB_SESSION=lead")
	lead.refuses("schedule", `{"verb":"add","text":"Look","cron":"0 25 * * *"}`, "cannot be read")
	lead.does("schedule", `{"verb":"add","text":"--json","cron":"0 9 * * *","zone":"Asia/Shanghai"}`, "to lead  --json")
	lead.does("schedule", `{"verb":"edit","id":"SC-1","text":"-","every":"2h","missed":"skip","tell":"person"}`, "every 2h  to lead  - (")
	lead.does("schedule", `{"verb":"run","id":"SC-1"}`, "run 1 pending")
	lead.does("schedule", `{"verb":"pause","id":"SC-1"}`, "paused")
	lead.does("schedule", `{"verb":"logs","id":"SC-1"}`, "cancelled")
	lead.does("schedule", `{"verb":"resume","id":"SC-1"}`, "active")
	lead.does("schedule", `{"verb":"remove","id":"SC-1"}`, "removed")

	lead.does("spec", `{"verb":"add","name":"export","text":"- One row for each order","submit":true}`, "sign-off D-1 open")
	m.must("spec", "comment", "export", "And refunds?")
	lead.does("spec", `{"verb":"comment","name":"export","text":"Left out","reply_to":1}`, "Comment 2")
	lead.refuses("decision", `{"verb":"approve","id":"D-1"}`, "not an agent verb")
	lead.does("spec", `{"verb":"show","name":"export"}`, "- One row for each order")
}

func TestTheDispatchToolGivesAReceiptAndCountsARepeatOnce(t *testing.T) {
	t.Parallel()
	m := newWorkbench(t)
	directory := m.shellHost()
	m.must("up")
	// Held, the first dispatch is still running when it is repeated.
	m.must("pause")
	lead := m.startMCP().in("thread-1")
	lead.does("session", `{"verb":"attach","name":"lead"}`, "controller")
	lead.in("thread-2").does("session", `{"verb":"attach","name":"worker"}`, "executor")
	// The name is also a verb of wb dispatch.
	m.must("session", "new", "list", "--host", "shell", "--cwd", directory)
	for range 2 {
		lead.does("dispatch", `{"agent":"list","text":"--help","expect":"A list","spec":true,"rounds":3}`, "X-1")
	}
	lead.refuses("dispatch", `{"agent":"lead","text":"Do it"}`, "cannot dispatch to itself")
	lead.in("thread-2").refuses("dispatch", `{"agent":"lead","text":"Do it"}`, "worker (executor) may not")

	if d := object[core.Dispatch](m, "dispatch", "show", "X-1"); d.To != "list" || d.Text != "--help" || d.Expect != "A list" || !d.NeedsSpec || d.Rounds != 3 {
		t.Errorf("X-1 = %+v, want each field as it was sent", d)
	}
}

func TestAToolsReportWaitsInTheOutbox(t *testing.T) {
	t.Parallel()
	m := newWorkbench(t)
	worker := m.startMCP().in("thread-1")
	worker.does("session", `{"verb":"attach","name":"worker","role":"executor"}`, "executor")
	m.must("task", "add", "Encode")
	worker.does("task", `{"verb":"claim"}`, "T-1")
	m.must("down")

	worker.does("task", `{"verb":"report","id":"T-1","summary":"Done"}`, "stored but not yet delivered")
	m.must("up", "--no-bridge")
	worker.does("task", `{"verb":"note","id":"T-1","text":"Afterwards"}`, "noted")

	m.wantHistory("T-1", "added by owner", "claimed by worker", "reported by worker: Done", "note by worker: Afterwards")
}

func TestEveryFieldOfAToolIsKnownToItsCommand(t *testing.T) {
	t.Parallel()
	tools, err := newMachine(t).startMCP().session.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	listing, _ := json.Marshal(tools)
	if len(tools.Tools) == 0 || len(listing) > 7500 {
		t.Errorf("%d tools in %d bytes, want some in under 7,500, since a model reads them in every turn", len(tools.Tools), len(listing))
	}
	notFlags := []string{"verb", "id", "ids", "name", "text", "session", "agent", "options", "questions"}
	for _, tool := range tools.Tools {
		if tool.Name == "wb" {
			continue
		}
		cmd, _, err := new(app).rootCommand().Find([]string{tool.Name})
		if err != nil || cmd.Name() != tool.Name {
			t.Fatalf("the tool %s has no command (%v)", tool.Name, err)
		}
		fields, _ := tool.InputSchema.(map[string]any)["properties"].(map[string]any)
		for field := range fields {
			known := slices.Contains(notFlags, field)
			for _, verb := range everyCommand(cmd) {
				known = known || verb.Flags().Lookup(strings.ReplaceAll(field, "_", "-")) != nil
			}
			if !known {
				t.Errorf("the tool %s has the field %s, which no verb of `%s` takes", tool.Name, field, cmd.CommandPath())
			}
		}
	}
}
