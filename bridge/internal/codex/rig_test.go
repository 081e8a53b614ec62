package codex

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/agenttest"
	"wb/internal/fakemodel"
)

func TestMain(m *testing.M) { os.Exit(agenttest.Isolate(m)) }

const patience = 2 * time.Minute

// rig is the real Codex on a scratch machine, with a project to work in.
type rig struct {
	t       *testing.T
	ctx     context.Context
	model   *fakemodel.Server
	machine *agenttest.Machine
	spec    host.Spec
}

func newRig(t *testing.T) *rig {
	t.Helper()
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	r := &rig{t: t, ctx: ctx, model: fakemodel.Start(t), machine: agenttest.NewMachine(t)}
	r.machine.InstallCodex(t, &fakemodel.Server{URL: r.front()})
	// The scratch home is under the temp folder, which the sandbox would leave writable.
	r.machine.ConfigureCodex(t, "[sandbox_workspace_write]\nexclude_slash_tmp = true\nexclude_tmpdir_env_var = true")
	r.spec = host.Spec{
		Session: core.OrderSession{Name: "lead", Directory: r.machine.Project(t, "app")},
		Command: []string{filepath.Join(r.machine.Bin, "codex")}, Env: r.machine.Env(), Version: "test",
		Ask: func(_ context.Context, p host.Prompt) host.Answer {
			t.Errorf("Codex asked %+v, want no prompt", p)
			return host.Answer{}
		},
	}
	return r
}

// The prompts that meet a usage limit, which the headers describe or only the body does.
const (
	limitInHeaders = "meet the limit in headers"
	limitInBody    = "meet the limit in the body"
	limitEnds      = 4102489830
)

// front stands before the model to play what only Codex knows: its usage
// limit, and its own tools, which scripts call as if they were wb's.
func (r *rig) front() string {
	proxy := httputil.NewSingleHostReverseProxy(must(url.Parse(r.model.URL))(r.t))
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) {}
	tools := strings.NewReplacer(
		`"name":"update_plan","namespace":"mcp__wb"`, `"name":"update_plan"`,
		`"name":"spawn_agent","namespace":"mcp__wb"`, `"name":"spawn_agent","namespace":"multi_agent_v1"`)
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		request.Body = io.NopCloser(bytes.NewReader(body))
		if bytes.Contains(body, []byte(limitInHeaders)) {
			w.Header().Set("x-codex-primary-used-percent", "100")
			w.Header().Set("x-codex-primary-reset-at", fmt.Sprint(limitEnds))
		} else if !bytes.Contains(body, []byte(limitInBody)) {
			proxy.ServeHTTP(rewriter{w, tools}, request)
			return
		}
		w.WriteHeader(http.StatusTooManyRequests)
		fmt.Fprintf(w, `{"error":{"type":"usage_limit_reached","resets_at":%d}}`, limitEnds)
	}))
	r.t.Cleanup(func() {
		front.CloseClientConnections()
		front.Close()
	})
	return front.URL
}

type rewriter struct {
	http.ResponseWriter
	*strings.Replacer
}

func (w rewriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w rewriter) Write(data []byte) (int, error) {
	_, err := io.WriteString(w.ResponseWriter, w.Replace(string(data)))
	return len(data), err
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func (r *rig) ok(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// on is the rig's spec for a conversation.
func (r *rig) on(id string) host.Spec {
	spec := r.spec
	spec.Session.NativeID = id
	return spec
}

// open starts a conversation, or resumes one.
func (r *rig) open(id string) *thread {
	r.t.Helper()
	c := must(open(r.ctx, r.on(id)))(r.t)
	r.t.Cleanup(c.Close)
	return c.(*thread)
}

func message(text string) core.OrderMessage {
	return core.OrderMessage{UUID: uuid.NewString(), Text: text}
}

// ending is how a turn ended, with its last report.
type ending struct {
	core.OrderResult
	last host.Progress
	uuid string
}

// start runs a turn in the background.
func (r *rig) start(ctx context.Context, c *thread, text string, files ...host.File) <-chan ending {
	ended, m := make(chan ending, 1), message(text)
	go func() {
		e := ending{uuid: m.UUID}
		var err error
		if e.OrderResult, err = c.RunWithFiles(ctx, m, files, func(p host.Progress) { e.last = p }); err != nil {
			e.Why = "lost: " + err.Error()
		}
		ended <- e
	}()
	return ended
}

// say runs a turn that must complete.
func (r *rig) say(c *thread, text string, files ...host.File) ending {
	r.t.Helper()
	e := <-r.start(r.ctx, c, text, files...)
	if e.Outcome != core.OrderDone {
		r.t.Fatalf("the turn for %q ended %s (%s), want done", text, e.Outcome, e.Why)
	}
	return e
}

func (r *rig) lastRequest() fakemodel.Request {
	requests := r.model.Requests()
	return requests[len(requests)-1]
}

func (r *rig) await(what string, happened <-chan struct{}) {
	r.t.Helper()
	select {
	case <-happened:
	case <-r.ctx.Done():
		r.t.Fatalf("never saw %s", what)
	}
}

// until reads a state that Codex gives no sign of, until it is as wanted.
func until[T any](r *rig, what string, read func() (T, error), wanted func(T) bool) T {
	r.t.Helper()
	var last T
	for {
		got, err := read()
		if err != nil {
			r.t.Fatalf("waiting for %s: %v; last saw %+v", what, err, last)
		}
		if last = got; wanted(got) {
			return got
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// filter passes Codex's input through a sed script, to make it act like another version.
func (r *rig) filter(script string) {
	r.machine.Install(r.t, "sed", agenttest.Require(r.t, "sed"))
	r.spec.Command = []string{filepath.Join(r.machine.Bin, "sh"), "-c", `sed -u "$0" | codex "$@"`, script}
}

// mcpServer answers the tool ping with its own WB_SESSION.
const mcpServer = `while read -r line; do id=${line#*\"id\":}; case "$line" in
*'"initialize"'*) result='{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"wb","version":"1"}}';;
*tools/list*) result='{"tools":[{"name":"ping","inputSchema":{"type":"object"}}]}';;
*tools/call*) result='{"content":[{"type":"text","text":"pong '$WB_SESSION'"}]}';;
*) continue;; esac; echo '{"jsonrpc":"2.0","id":'${id%%,*}',"result":'"$result}"; done`
