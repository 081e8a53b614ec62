package httpserver_test

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/testbench"
)

// Who may call a route.
const (
	person   = "owner"
	judges   = person + " controller"
	planners = judges + " deputy"
	workers  = planners + " executor"
	team     = workers + " liaison"
	readers  = team + " viewer"
	bridges  = "bridge"
	anyone   = readers + " bridge consult unattached"
)

// rights has a row for every route. A row may end in the id and the body to call it with: by
// default an id that names nothing, and an empty object. The ids peer, held and done stand for a new
// executor and for tasks of its; D-1 is the consult's own choice. Rows run in order, and the consult's
// token ends with D-1, so the rows that close it come last.
func rights(t *testing.T) string {
	t.Helper()
	rows, err := os.ReadFile("testdata/rights")
	if err != nil {
		t.Fatal(err)
	}
	return string(rows)
}

func holders(group string) []string {
	return strings.Fields(map[string]string{
		"person": person, "judges": judges, "planners": planners, "workers": workers, "team": team, "readers": readers,
		"bridges": bridges, "anyone": anyone, "attachers": team + " unattached", "downloaders": readers + " bridge",
		"readersAndConsult": readers + " consult", "revisers": judges + " consult", "relayers": "controller liaison",
	}[group])
}

// callers gives the headers by which each role is known.
func callers(t *testing.T, b *testbench.Bench) map[string]http.Header {
	t.Helper()
	bearer := func(secret string, more ...string) http.Header {
		header := http.Header{"Authorization": {"Bearer " + secret}}
		for i := 0; i < len(more); i += 2 {
			header.Set(more[i], more[i+1])
		}
		return header
	}
	all := map[string]http.Header{
		"owner": bearer(b.OwnerSecret), "bridge": bearer(b.BridgeSecret),
		"viewer":     bearer(testbench.Call(t, b.Owner, api.TokenCreate, core.TokenCreate{Name: "wall"}).Secret),
		"unattached": bearer(b.OwnerSecret, api.HeaderHost, "codex"),
	}
	for _, role := range []core.Role{core.RoleController, core.RoleDeputy, core.RoleExecutor, core.RoleLiaison} {
		b.Register(string(role), role)
		all[string(role)] = bearer(b.OwnerSecret, api.HeaderSession, string(role))
	}
	bridge, err := b.Workbench.Tokens.Authenticate(t.Context(), core.Credentials{Secret: b.BridgeSecret})
	if err == nil {
		_, err = b.Workbench.Bridges.Connect(t.Context(), bridge, core.BridgeHello{Hosts: []core.Host{{Name: "codex", Available: true}}})
	}
	if err != nil {
		t.Fatal(err)
	}
	testbench.Call(t, b.Owner, api.DecisionAdd, core.DecisionAdd{Card: core.Card{Title: "Which?", Options: []core.Option{{Label: "A"}, {Label: "B"}}}})
	consult := testbench.Call(t, b.Owner, api.DecisionConsult, core.DecisionConsult{ID: "D-1", Text: "why?"}).Session
	all["consult"] = bearer(testbench.Call(t, b.Bridge, api.SessionToken, core.Ref{ID: consult}).Secret)
	return all
}

// subject makes what a row's id stands for, anew for each call, since a call may use it up.
func subject(t *testing.T, b *testbench.Bench, id string, serial int) string {
	t.Helper()
	if id != "peer" && id != "held" && id != "done" {
		return strings.Replace(id, "nothing", "999999", 1)
	}
	name := fmt.Sprint("peer-", serial)
	peer := b.Register(name, core.RoleExecutor)
	if id == "peer" {
		return name
	}
	task := testbench.Call(t, peer, api.TaskAdd, core.TaskAdd{Title: name}).ID.String()
	testbench.Call(t, peer, api.TaskClaim, core.Ref{ID: task})
	if id == "done" {
		testbench.Call(t, peer, api.TaskReport, core.TaskReport{ID: task, Summary: "done"})
	}
	return task
}

// statusOf does not read the body, which for a stream has no end.
func statusOf(t *testing.T, header http.Header, method, url, body string) int {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	request.Header = header
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	_ = response.Body.Close()
	return response.StatusCode
}

func TestEveryRoleAgainstEveryRoute(t *testing.T) {
	t.Parallel()
	b := testbench.New(t)
	headers, covered, serial := callers(t, b), map[string]bool{}, 0
	// The owner comes last, and the withdrawal is the last row, since that ends the consult's token.
	roles := strings.Fields("unattached consult bridge viewer liaison executor deputy controller owner")
	for line := range strings.Lines(rights(t)) {
		row := strings.Fields(line)
		if len(row) == 0 {
			continue
		}
		row = append(row, []string{"nothing", "{}"}[len(row)-3:]...)
		method, path, allowed, id, body := row[0], api.Prefix+row[1], holders(row[2]), row[3], row[4]
		if row[1] == "/metrics" {
			path = row[1]
		}
		covered[method+" "+strings.ReplaceAll(path, "{id}", "1")] = true
		if method == http.MethodGet {
			body = ""
		}
		for _, role := range roles {
			serial++
			got := statusOf(t, headers[role], method, b.URL+strings.Replace(path, "{id}", subject(t, b, id, serial), 1), body)
			may := slices.Contains(allowed, role)
			if may == (got == http.StatusForbidden) || got == http.StatusUnauthorized || got == http.StatusInternalServerError {
				t.Errorf("%s as %s = %d, want it allowed: %v", strings.TrimSpace(line), role, got, may)
			}
		}
	}
	for _, op := range operations(t, b) {
		if !covered[op.method+" "+op.path] {
			t.Errorf("%s %s has no row in the table of rights", op.method, op.path)
		}
	}
}
