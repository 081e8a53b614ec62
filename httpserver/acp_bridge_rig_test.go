package httpserver_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"wb/bridge"
	"wb/core"
	"wb/httpserver"
	"wb/internal/acpwire"
	"wb/internal/agenttest"
	"wb/internal/config"
	"wb/internal/testbench"
)

// acpRig is a server with a real bridge, whose hosts are shell commands: parrot repeats its prompt,
// broken fails, and gated begins a reply, counts its start in the file starts, and ends once the
// file gate exists.
type acpRig struct {
	t       *testing.T
	bench   *testbench.Bench
	url     string
	project string
	// stop ends the server that answers at url, and no more.
	stop func()
	// hook receives callbacks into posts.
	hook  *httptest.Server
	posts chan acpPost
}

type acpPost struct {
	path   string
	header http.Header
	body   string
	// status is sent back.
	status chan int
}

func newACPRig(t *testing.T) *acpRig {
	t.Helper()
	t.Parallel()
	machine := agenttest.NewMachine(t)
	r := &acpRig{t: t, project: machine.Home, posts: make(chan acpPost)}
	r.hook = httptest.NewServer(http.HandlerFunc(r.receive))
	t.Cleanup(r.hook.Close)
	callbacks := acpwire.Callbacks{Allowed: []string{r.hook.URL + "/hooks"}, Webhook: r.hook.URL + "/default", Token: func() (string, error) { return "hook-token", nil }}
	r.bench = testbench.New(t, func(o *core.Options) { o.Channels.Callback = callbacks.Sender() })

	script := func(text string) config.Host {
		return config.Host{Kind: config.KindCommand, Command: "sh", Args: []string{"-c", text}}
	}
	settings := config.Bridge{Directories: []string{r.project}, Hosts: map[string]config.Host{
		"parrot": script("cat"), "broken": script("echo out of credit >&2; exit 3"), "where": script("pwd"),
		"gated": script(`echo >>"$HOME/starts"; printf 'Hel'; printf 'lo\n\nwor'; until test -e "$HOME/gate"; do sleep 0.05; done; printf ld`),
	}}
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	r.url = "http://" + listener.Addr().String() + "/acp-bridge"
	serving, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	r.stop = stop
	running.Go(func() {
		_ = httpserver.Serve(serving, httpserver.Config{Workbench: r.bench.Workbench, Listeners: []net.Listener{listener}, ACPBridge: httpserver.ACPBridge{Callbacks: callbacks}})
	})
	running.Go(func() {
		_ = bridge.Run(t.Context(), bridge.Config{
			Client: r.bench.Bridge, Home: filepath.Join(machine.Home, "wb"), Env: machine.Env(), Settings: func() (config.Bridge, error) { return settings, nil },
		})
	})
	r.until("/agents", `"parrot"`)
	return r
}

func (r *acpRig) receive(w http.ResponseWriter, request *http.Request) {
	body, _ := io.ReadAll(request.Body)
	post := acpPost{request.URL.Path, request.Header, string(body), make(chan int, 1)}
	select {
	case r.posts <- post:
		w.WriteHeader(<-post.status)
	case <-r.t.Context().Done():
	}
}

// callback waits for the next one, and answers it with a status.
func (r *acpRig) callback(status int) acpPost {
	r.t.Helper()
	select {
	case post := <-r.posts:
		post.status <- status
		return post
	case <-time.After(time.Minute):
		r.t.Fatal("no callback came")
		return acpPost{}
	}
}

// open sends "METHOD /path" with the owner's token, and headers as name and value.
func (r *acpRig) open(route, body string, headers ...string) (*http.Response, error) {
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(r.t.Context(), method, r.url+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+r.bench.OwnerSecret)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	return http.DefaultClient.Do(request)
}

type acpReply struct {
	status int
	header http.Header
	body   string
}

func (r *acpRig) call(route, body string, headers ...string) acpReply {
	r.t.Helper()
	response, err := r.open(route, body, headers...)
	if err != nil {
		r.t.Fatalf("%s: %v", route, err)
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		r.t.Fatalf("%s: %v", route, err)
	}
	return acpReply{response.StatusCode, response.Header, string(text)}
}

// expect checks a reply's status and shape, and gives its top-level fields.
func (r *acpRig) expect(route, body string, status int, shape string, headers ...string) map[string]any {
	r.t.Helper()
	reply := r.call(route, body, headers...)
	if reply.status != status {
		r.t.Errorf("%s = %d %.300s, want %d", route, reply.status, reply.body, status)
	}
	return r.hasShape(route, reply.body, shape)
}

// hasShape compares JSON with a shape, which must have exactly its keys. In a shape <uuid>, <time>,
// <number> and <any> stand for such a value, and text that starts with ~ for text that holds the rest.
func (r *acpRig) hasShape(what, text, shape string) map[string]any {
	r.t.Helper()
	var got, want any
	if err := json.Unmarshal([]byte(shape), &want); err != nil {
		r.t.Fatalf("the shape %s: %v", shape, err)
	}
	if err := json.Unmarshal([]byte(text), &got); err != nil || !fitsShape(got, want) {
		r.t.Errorf("%s =\n%.2000s\nwant\n%.2000s", what, text, shape)
	}
	fields, _ := got.(map[string]any)
	return fields
}

func fitsShape(got, shape any) bool {
	text, _ := got.(string)
	switch want := shape.(type) {
	case map[string]any:
		fields, ok := got.(map[string]any)
		for key, value := range want {
			field, has := fields[key]
			ok = ok && has && fitsShape(field, value)
		}
		return ok && len(fields) == len(want)
	case []any:
		items, ok := got.([]any)
		ok = ok && len(items) == len(want)
		for i := 0; ok && i < len(want); i++ {
			ok = fitsShape(items[i], want[i])
		}
		return ok
	case string:
		_, isNumber := got.(float64)
		_, notTime := time.Parse(time.RFC3339, text)
		if fits, known := map[string]bool{
			"<any>": true, "<number>": isNumber, "<time>": notTime == nil,
			"<uuid>": regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`).MatchString(text),
		}[want]; known {
			return fits
		}
		if part, ok := strings.CutPrefix(want, "~"); ok {
			return strings.Contains(text, part)
		}
	}
	return reflect.DeepEqual(got, shape)
}

// until gives the body of a GET once it holds some text.
func (r *acpRig) until(path, holds string) string {
	r.t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		body := r.call("GET "+path, "").body
		if strings.Contains(body, holds) {
			return body
		}
		if time.Now().After(deadline) {
			r.t.Fatalf("GET %s = %s, want it to hold %s", path, body, holds)
		}
	}
}

func (r *acpRig) openGate() {
	r.t.Helper()
	if err := os.WriteFile(filepath.Join(r.project, "gate"), nil, 0o600); err != nil {
		r.t.Fatal(err)
	}
}

const acpSession = "00000000-0000-0000-0000-000000000099"

// runBody is what the client script posts, and more.
func runBody(agent, prompt, more string) string {
	return fmt.Sprintf(`{"agent_name":%q,"session_id":%q,"input":[{"parts":[{"content":%q,"content_type":"text/plain"}]}]%s}`, agent, acpSession, prompt, more)
}

func partShape(content string) string {
	return fmt.Sprintf(`{"name":"text","content_type":"text/plain","content":%q,"content_encoding":"plain","content_url":null,"metadata":null}`, content)
}

func messageShape(agent, content string) string {
	return fmt.Sprintf(`{"role":"agent/%s","parts":[%s],"created_at":"<time>","completed_at":"<any>"}`, agent, partShape(content))
}

func runShape(agent, status, output, failure string) string {
	finished := `"<time>"`
	if status == "created" || status == "in-progress" || status == "cancelling" {
		finished = "null"
	}
	return fmt.Sprintf(`{"run_id":"<uuid>","agent_name":%q,"session_id":%q,"status":%q,"await_request":null,"output":%s,"error":%s,"created_at":"<time>","finished_at":%s}`,
		agent, acpSession, status, output, failure, finished)
}

func errorShape(code, message string) string {
	return fmt.Sprintf(`{"code":%q,"message":%q,"data":null}`, code, message)
}

// eventsOf gives as a JSON array what the client script takes from a stream.
func eventsOf(stream string) string {
	var events []string
	for line := range strings.Lines(stream) {
		if data, ok := strings.CutPrefix(line, "data: "); ok {
			events = append(events, data)
		}
	}
	return "[" + strings.Join(events, ",") + "]"
}
