package httpserver_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"wb/core"
	"wb/internal/acpwire"
	"wb/internal/api"
	"wb/internal/testbench"
)

func TestACPOnlyHealthIsOpenAndNothingIsRateLimited(t *testing.T) {
	r := newACPRig(t)
	r.expect("GET /health", "", 200, `{"status":"ok","version":"test","uptime":"<number>"}`, "Authorization", "")
	for _, route := range []string{
		"GET /ping", "GET /agents", "GET /agents/parrot", "GET /health/agents", "DELETE /sessions/parrot/1", "POST /runs", "GET /runs/1", "GET /runs/1/events",
		"POST /runs/1/cancel", "POST /files", "GET /files", "GET /files/a/download", "DELETE /files/a", "POST /jobs", "GET /jobs", "GET /jobs/download",
		"GET /jobs/1/result", "POST /pipelines", "GET /pipelines", "GET /pipelines/1", "POST /pipelines/1/pause",
	} {
		for _, credential := range []string{"", "Bearer wrong", "Bearer "} {
			r.expect(route, "", 401, `{"error":"unauthorized","detail":"<any>"}`, "Authorization", credential)
		}
	}
	viewer := "Bearer " + testbench.Call(t, r.bench.Owner, api.TokenCreate, core.TokenCreate{Name: "wall"}).Secret
	r.expect("POST /runs", runBody("parrot", "hi", ""), 403, `{"error":"forbidden","detail":"<any>"}`, "Authorization", viewer)
	r.expect("POST /runs", runBody("parrot", strings.Repeat("x", 3<<20), ""), 413, `{"error":"payload_too_large","detail":"~3 MiB"}`)

	// Client behaviour 5: a 429 would send the script from agent to agent without end.
	reply := r.call("GET /ping", "", "X-Request-Id", "trace-7")
	if reply.status != 200 || reply.body != "{}" || reply.header.Get("X-Request-Id") != "trace-7" {
		t.Errorf("a ping after more than 60 requests = %+v, want {} with its trace id", reply)
	}
}

func TestACPAgentsAndStickySessions(t *testing.T) {
	r := newACPRig(t)
	agent := func(name string) string {
		return fmt.Sprintf(`{"name":%q,"description":"<any>","metadata":{},"input_content_types":["text/plain"],"output_content_types":["text/plain"]}`, name)
	}
	r.expect("GET /agents", "", 200, `{"agents":[`+strings.Join([]string{agent("broken"), agent("gated"), agent("parrot"), agent("where")}, ",")+`]}`)
	r.expect("GET /agents/parrot", "", 200, agent("parrot"))
	r.expect("GET /agents/kiro", "", 404, errorShape("not_found", "~kiro"))

	r.call("POST /runs", runBody("parrot", "one", ""))
	r.call("POST /runs", runBody("parrot", "two", ""))
	health := func(sessions ...string) string {
		return fmt.Sprintf(`{"version":"test","agents":["<any>","<any>",{"name":"parrot","mode":"acp","alive_sessions":%d,"healthy":true,"sessions":[%s]},"<any>"]}`,
			len(sessions), strings.Join(sessions, ","))
	}
	r.expect("GET /health/agents", "", 200, health(`{"session_id":"`+acpSession+`","alive":true,"idle":"<number>"}`))
	other := "Bearer " + testbench.Call(t, r.bench.Owner, api.TokenCreate, core.TokenCreate{Name: "bot", Kind: "owner"}).Secret
	r.expect("GET /health/agents", "", 200, health(), "Authorization", other)
	if chat := testbench.Call(t, r.bench.Owner, api.SessionHistory, core.SessionHistory{ID: "ask-parrot"}).Items; len(chat) != 2 || chat[1].Reply != "two" {
		t.Errorf("Chat shows %+v, want both turns", chat)
	}
	r.expect("DELETE /sessions/parrot/"+acpSession, "", 200, `{"status":"closed","agent":"parrot","session_id":"`+acpSession+`"}`)
	r.expect("GET /health/agents", "", 200, health())
}

func TestACPSyncRuns(t *testing.T) {
	r := newACPRig(t)
	// Client behaviours 1 and 2: one merged part, named text.
	body := "\ufeff" + `{"agent_name":"parrot","session_id":"` + acpSession + `","novel":1,"input":[{"parts":[{"content":"a\n\n"},{"content":"b"}]},{"parts":[{"content":"你好"}]}]}`
	done := runShape("parrot", "completed", "["+messageShape("parrot", "a\n\nb你好")+"]", "null")
	reply := r.call("POST /runs", body)
	id, _ := r.hasShape("the run", reply.body, done)["run_id"].(string)
	if reply.status != 200 || reply.header.Get("Run-ID") != id {
		t.Errorf("status %d and Run-ID %q, want 200 and %q", reply.status, reply.header.Get("Run-ID"), id)
	}
	r.expect("GET /runs/"+id, "", 200, done)
	r.expect("GET /runs/"+id+"/events", "", 200, `{"events":["<any>","<any>","<any>",{"type":"message.part","part":"<any>"},"<any>",{"type":"run.completed","run":`+done+`}]}`)
	r.expect("POST /runs/"+id+"/cancel", "", 403, errorShape("invalid_input", "~completed"))
	r.expect("GET /runs/"+acpSession, "", 404, errorShape("not_found", "~no run"))

	// Client behaviours 3 and 6: a failure is 200 and failed, never a completed text.
	r.expect("POST /runs", runBody("broken", "hi", ""), 200, runShape("broken", "failed", "[]", errorShape("server_error", "~out of credit")))

	// The script's own default agent is a host that is not installed, which it must be able to say.
	r.expect("POST /runs", runBody("kiro", "hi", ""), 200, runShape("kiro", "failed", "[]", errorShape("server_error", "~kiro is not available")))

	r.expect("POST /runs", runBody("nobody", "hi", ""), 404, errorShape("not_found", "~are: broken, gated"))
	r.expect("POST /runs", strings.Replace(runBody("parrot", "hi", ""), acpSession, "mine", 1), 422, errorShape("invalid_input", "~UUID"))
	r.expect("POST /runs", runBody("parrot", "", ""), 422, errorShape("invalid_input", "~blank"))
	r.expect("POST /runs", runBody("parrot", "hi", `,"mode":"later"`), 422, errorShape("invalid_input", "~mode"))
	r.expect("POST /runs", `{"agent_name":`, 422, errorShape("invalid_input", "~cannot be read"))

	sub := filepath.Join(r.project, "sub")
	if err := os.Mkdir(sub, 0o700); err != nil {
		t.Fatal(err)
	}
	in := func(directory string) string {
		return runShape("where", "completed", "["+messageShape("where", directory)+"]", "null")
	}
	r.expect("POST /runs", runBody("where", "?", `,"cwd":"`+t.TempDir()+`"`), 200, runShape("where", "failed", "[]", errorShape("server_error", "~may not run in")))
	r.expect("POST /runs", runBody("where", "?", `,"cwd":"`+sub+`"`), 200, in(sub))
	r.expect("POST /runs", runBody("where", "?", ""), 200, in(r.project), "X-ACP-Cwd", r.project)
}

// begin opens a stream of the gated agent, and reads it up to its first part.
func (r *acpRig) begin() (response *http.Response, head string, rest *bufio.Reader) {
	r.t.Helper()
	response, err := r.open("POST /runs", runBody("gated", "go", `,"mode":"stream"`))
	if err != nil {
		r.t.Fatal(err)
	}
	for rest = bufio.NewReader(response.Body); !strings.Contains(head, "message.part"); {
		line, err := rest.ReadString('\n')
		if head += line; err != nil {
			r.t.Fatalf("the stream ended with %v after %s", err, head)
		}
	}
	return response, head, rest
}

func TestACPAStreamGivesParagraphsAndARetryJoinsItsTurn(t *testing.T) {
	r := newACPRig(t)
	first, _, _ := r.begin()
	_ = first.Body.Close()
	// Client behaviour 3: the script posts again when its connection breaks.
	second, head, rest := r.begin()
	defer func() { _ = second.Body.Close() }()
	r.openGate()
	tail, err := io.ReadAll(rest)
	if err != nil || second.Header.Get("Content-Type") != "text/event-stream" {
		t.Errorf("the stream is %s and ends with %v, want events that end cleanly", second.Header.Get("Content-Type"), err)
	}
	whole := messageShape("gated", "Hello\n\nworld")
	r.hasShape("the stream", eventsOf(head+string(tail)), `[
		{"type":"run.created","run":`+runShape("gated", "created", "[]", "null")+`},
		{"type":"run.in-progress","run":`+runShape("gated", "in-progress", "[]", "null")+`},
		{"type":"message.created","message":{"role":"agent/gated","parts":[],"created_at":"<time>","completed_at":null}},
		{"type":"message.part","part":`+partShape("Hello")+`},
		{"type":"message.part","part":`+partShape("\n\nworld")+`},
		{"type":"message.completed","message":`+whole+`},
		{"type":"run.completed","run":`+runShape("gated", "completed", "["+whole+"]", "null")+`}]`)
	if starts, _ := os.ReadFile(filepath.Join(r.project, "starts")); len(starts) != 1 {
		t.Errorf("the agent was started %d times, want once", len(starts))
	}
}

func TestACPEveryBadEndOfAStreamIsAFailedRun(t *testing.T) {
	r := newACPRig(t)
	// Client behaviour 4: the script shows nothing of a JSON body.
	for _, c := range []struct {
		agent, credential string
		status            int
		want              string
	}{
		{"nobody", r.bench.OwnerSecret, 404, errorShape("not_found", "~nobody")},
		{"parrot", "wrong", 401, errorShape("unauthorized", "~token")},
		{"broken", r.bench.OwnerSecret, 200, errorShape("server_error", "~out of credit")},
	} {
		reply := r.call("POST /runs", runBody(c.agent, "hi", `,"mode":"stream"`), "Accept", "text/event-stream", "Authorization", "Bearer "+c.credential)
		var events []struct {
			Type string
			Run  struct{ Error json.RawMessage }
		}
		if err := json.Unmarshal([]byte(eventsOf(reply.body)), &events); err != nil || len(events) == 0 || events[len(events)-1].Type != "run.failed" || reply.status != c.status {
			t.Fatalf("a stream of %s = %d %s, want %d and run.failed", c.agent, reply.status, reply.body, c.status)
		}
		r.hasShape("its error", string(events[len(events)-1].Run.Error), c.want)
	}

	stream, _, rest := r.begin()
	defer func() { _ = stream.Body.Close() }()
	run := "/runs/" + stream.Header.Get("Run-ID")
	r.expect("POST "+run+"/cancel", "", 202, runShape("gated", "cancelling", `"<any>"`, "null"))
	if tail, _ := io.ReadAll(rest); !strings.Contains(string(tail), `"type":"run.failed"`) || !strings.Contains(string(tail), "cancelled: the turn was stopped") {
		t.Errorf("a cancelled stream ends with %s, want run.failed", tail)
	}
	r.expect("GET "+run, "", 200, runShape("gated", "cancelled", `"<any>"`, "null"))
	if events := r.call("GET "+run+"/events", "").body; !strings.Contains(events, `"type":"run.cancelled"`) {
		t.Errorf("the events of a cancelled run = %s, want run.cancelled", events)
	}

	if reply := r.call("POST /runs", runBody("gated", "go", `,"mode":"async"`)); reply.status != 202 {
		t.Errorf("an async run = %+v, want 202", reply)
	}
	stream, _, rest = r.begin()
	defer func() { _ = stream.Body.Close() }()
	r.stop()
	if tail, err := io.ReadAll(rest); err == nil {
		t.Errorf("the server stopped, and the stream ended cleanly with %q, which passes for the whole answer", tail)
	}
}

func TestACPAStreamMarksToolsAndKeepsTheAgentsWordsApartFromMarks(t *testing.T) {
	t.Parallel()
	stream, tool := acpwire.Stream{Describe: acpwire.EndOf}, core.Step{Title: "go\ntest"}
	failed := core.Step{Title: tool.Title, Failed: true, EndedAt: time.Unix(1, 0)}
	var parts []string
	for _, run := range []core.Run{
		{Status: core.RunRunning, Reply: "[status] fi"},
		{Status: core.RunRunning, Reply: "[status] fine\n\n```\na", Steps: []core.Step{tool}},
		{Status: core.RunRunning, Reply: "[status] fine\n\n```\na\n\nb", Steps: []core.Step{failed}},
		{Status: core.RunRunning},
		{Status: core.RunCompleted, Reply: "[status] fine\n\n```\na\n\nb\n```", Steps: []core.Step{failed}},
	} {
		for _, event := range stream.Next(run) {
			if event.Part != nil {
				parts = append(parts, event.Part.Content)
			}
		}
	}
	want := []string{"[tool.start] go test (in_progress)\n", " [status] fine", "[tool.done] go test (failed)\n", "\n\n```\na\n\nb\n```"}
	if fmt.Sprintf("%q", parts) != fmt.Sprintf("%q", want) {
		t.Errorf("parts = %q, want %q", parts, want)
	}
}
