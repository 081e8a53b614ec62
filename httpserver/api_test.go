package httpserver_test

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/testbench"
)

func raw(t *testing.T, b *testbench.Bench, secret, method, path, body string, headers ...string) (int, string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, b.URL+path, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	if secret != "" {
		request.Header.Set("Authorization", "Bearer "+secret)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, string(text)
}

type operation struct {
	method, path string
	body         string
}

func operations(t *testing.T, b *testbench.Bench) []operation {
	t.Helper()
	_, text := raw(t, b, b.OwnerSecret, "GET", "/api/v1/openapi.json", "")
	var document struct {
		Paths map[string]map[string]struct{ RequestBody json.RawMessage }
	}
	if err := json.Unmarshal([]byte(text), &document); err != nil || len(document.Paths) < 40 {
		t.Fatalf("the OpenAPI document has %d paths (%v): %.300s", len(document.Paths), err, text)
	}
	var all []operation
	for path, methods := range document.Paths {
		for method, described := range methods {
			all = append(all, operation{strings.ToUpper(method), strings.ReplaceAll(path, "{id}", "1"), string(described.RequestBody)})
		}
	}
	return all
}

func TestTheMainJobOverHTTP(t *testing.T) {
	t.Parallel()
	b := testbench.New(t)
	agent := b.Register("解析器", core.RoleExecutor)
	testbench.Call(t, b.Owner, api.VersionAdd, core.VersionAdd{Name: "v1.0", Due: "30 Dec 2099"})
	testbench.Call(t, agent, api.TaskAdd, core.TaskAdd{Title: "评测脚本", Version: "V1.0"})
	testbench.Call(t, agent, api.TaskAdd, core.TaskAdd{Title: "Ship", Version: "v1.0", Needs: []string{"t-1"}})
	claimed := testbench.Call(t, agent, api.TaskClaimNext, core.None{})
	testbench.Call(t, agent, api.TaskReport, core.TaskReport{ID: claimed.ID.String(), Summary: "done"})
	merges := func() (n int) {
		for _, row := range testbench.Call(t, b.Owner, api.Graph, core.GraphQuery{Selected: "1"}).Rows {
			if row.Merged {
				n++
			}
		}
		return n
	}
	if overview := testbench.Call(t, b.Owner, api.Overview, core.OverviewQuery{}); overview.NeedsYouTotal != 1 || merges() != 0 {
		t.Errorf("after the report: %d merges, overview %+v; want none, and one thing to accept", merges(), overview)
	}

	accepted := testbench.Call(t, b.Owner, api.TaskAccept, core.TaskAccept{ID: "1", AcceptTerms: core.AcceptTerms{Evidence: "ran it"}})

	if len(accepted.BecameReady) != 1 || merges() != 1 {
		t.Errorf("after accepting: ready %v, %d merges; want one of each", accepted.BecameReady, merges())
	}
	found := testbench.Call(t, b.Owner, api.TaskList, core.TaskList{Page: core.Page{Limit: new(0)}, Status: []string{"todo", "accepted"}, Search: "评测"})
	if found.Total != 1 || found.Items[0].Assignee != "解析器" {
		t.Errorf("search = %+v, want T-1 of 解析器", found)
	}
	if brief := testbench.Call(t, agent, api.Brief, core.None{}); !strings.Contains(brief.Next, "T-2") {
		t.Errorf("next step = %q, want it to name T-2", brief.Next)
	}
}

func TestEveryRouteButHealthNeedsAToken(t *testing.T) {
	t.Parallel()
	b := testbench.New(t)
	for _, op := range append(operations(t, b), operation{method: "GET", path: "/api/v1/openapi.json"}, operation{method: "GET", path: "/nowhere"}) {
		want := http.StatusUnauthorized
		if op.path == "/api/v1/health" {
			want = http.StatusOK
		}
		for _, secret := range []string{"", core.NewSecret()} {
			if got, text := raw(t, b, secret, op.method, op.path, ""); got != want {
				t.Errorf("%s %s = %d %s, want %d", op.method, op.path, got, text, want)
			}
		}
	}
}

func TestAViewerCanWriteNothing(t *testing.T) {
	t.Parallel()
	b := testbench.New(t)
	viewer := testbench.Call(t, b.Owner, api.TokenCreate, core.TokenCreate{Name: "wall"})
	for _, op := range operations(t, b) {
		if op.method == "GET" {
			continue
		}
		if got, text := raw(t, b, viewer.Secret, op.method, op.path, ""); got != http.StatusForbidden {
			t.Errorf("%s %s = %d %s, want 403", op.method, op.path, got, text)
		}
	}
	if got, _ := raw(t, b, viewer.Secret, "GET", "/api/v1/tasks", ""); got != http.StatusOK {
		t.Errorf("a viewer's read = %d, want 200", got)
	}
}

func TestNoRouteSetsAStatus(t *testing.T) {
	t.Parallel()
	b := testbench.New(t)
	testbench.Call(t, b.Owner, api.TaskAdd, core.TaskAdd{Title: "one"})
	for _, op := range operations(t, b) {
		if op.method == "GET" || op.path == api.Prefix+api.PathUploads {
			continue
		}
		if got, text := raw(t, b, b.OwnerSecret, op.method, op.path, `{"status":"accepted"}`); got != http.StatusBadRequest || !strings.Contains(text, "status") {
			t.Errorf("%s %s with a status = %d %s, want 400 naming the field", op.method, op.path, got, text)
		}
	}
}

func TestBadRequestsAreRefusedByName(t *testing.T) {
	t.Parallel()
	b := testbench.New(t)
	for _, c := range []struct {
		method, path, body string
		status             int
		says               string
	}{
		{"POST", "/tasks", "\ufeff{\"title\":\"saved with a mark\"}\r\n", 200, "saved with a mark"},
		{"POST", "/tasks", `{"title":`, 400, "invalid"},
		{"POST", "/tasks", `{"title":"a"} {"title":"b"}`, 400, "more follows"},
		{"POST", "/tasks", `{"title":"a","priority":"high"}`, 400, "priority"},
		{"POST", "/tasks", `{"title":"` + strings.Repeat("字", 501) + `"}`, 413, "500"},
		{"POST", "/tasks", `{"title":"a","body":"` + strings.Repeat("x", core.MaxTextBytes+1) + `"}`, 413, "1 MiB"},
		{"GET", "/tasks?limit=many", "", 400, "many"},
		{"GET", "/tasks?status=finished", "", 400, "accepted"},
		{"GET", "/tasks?cursor=x", "", 400, "cursor"},
		{"POST", "/tasks", `{"labels":[` + strings.Repeat(`"",`, 1_000_000) + `""]}`, 413, "1,000,000"},
		{"GET", "/tasks/T-99", "", 404, "T-99"},
		{"GET", "/tasks/banana", "", 400, "T-12"},
		{"GET", "/versions/a%2Fb", "", 404, "a/b"},
		{"POST", "/tasks/1/accept", `{"evidence":"x"}`, 409, "todo"},
	} {
		if got, text := raw(t, b, b.OwnerSecret, c.method, api.Prefix+c.path, c.body); got != c.status || !strings.Contains(text, c.says) {
			t.Errorf("%s %s %.40q = %d %.200s, want %d and %q", c.method, c.path, c.body, got, text, c.status, c.says)
		}
	}
	huge := `{"title":"` + strings.Repeat("x", core.MaxRequestBytes) + `"}`
	if got, text := raw(t, b, b.OwnerSecret, "POST", "/api/v1/tasks", huge, "Expect", "100-continue"); got != 413 || !strings.Contains(text, "16 MiB") {
		t.Errorf("a request past the limit = %d %s, want 413 naming it", got, text)
	}
}

func TestAKeyGivesTheSameAnswerOnceAcrossARestart(t *testing.T) {
	t.Parallel()
	b := testbench.New(t)
	add := func(title string) (int, string) {
		return raw(t, b, b.OwnerSecret, "POST", "/api/v1/tasks", `{"title":"`+title+`"}`, "Idempotency-Key", "k", "Connection", "close")
	}
	_, first := add("one")
	b.Stop()
	b.Start()

	if _, again := add("one"); again != first {
		t.Errorf("the repeat = %s, want %s", again, first)
	}
	if status, _ := add("two"); status != http.StatusConflict {
		t.Errorf("another request with the key = %d, want 409", status)
	}
	if total := testbench.Call(t, b.Owner, api.TaskList, core.TaskList{}).Total; total != 1 {
		t.Errorf("%d tasks, want 1", total)
	}
}
