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

type answer struct {
	status int
	header http.Header
	body   string
}

// browse sends a request with headers, given as name and value in turn.
func browse(t *testing.T, b *testbench.Bench, method, path, body string, headers ...string) answer {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, b.URL+path, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	text, _ := io.ReadAll(response.Body)
	return answer{response.StatusCode, response.Header, string(text)}
}

func logIn(t *testing.T, b *testbench.Bench, credential string) answer {
	t.Helper()
	return browse(t, b, "POST", "/web/login", `{"credential":"`+credential+`"}`)
}

func TestALoginNeedsBothHalvesAndEndsOnLoggingOut(t *testing.T) {
	t.Parallel()
	b := testbench.New(t)
	login := logIn(t, b, b.OwnerSecret)
	var given struct{ Secret string }
	cookie, err := http.ParseSetCookie(login.header.Get("Set-Cookie"))
	if err != nil || json.Unmarshal([]byte(login.body), &given) != nil || !cookie.HttpOnly || cookie.SameSite != http.SameSiteStrictMode {
		t.Fatalf("login = %+v, want a secret and a strict HttpOnly cookie", login)
	}
	both := []string{"Cookie", cookie.Name + "=" + cookie.Value, "Wb-Browser", given.Secret}
	status := func(headers ...string) int { return browse(t, b, "GET", "/api/v1/tasks", "", headers...).status }

	if whole, cookieOnly, secretOnly := status(both...), status(both[:2]...), status(both[2:]...); whole != 200 || cookieOnly != 401 || secretOnly != 401 {
		t.Errorf("with both, the cookie, the secret = %d, %d, %d; want 200, 401, 401", whole, cookieOnly, secretOnly)
	}
	browse(t, b, "POST", "/web/logout", "", both...)
	if got := status(both...); got != 401 {
		t.Errorf("after logging out = %d, want 401", got)
	}
}

func TestOnlyAPersonsTokenLogsInAndFailuresAreThrottled(t *testing.T) {
	t.Parallel()
	b := testbench.New(t)
	bridge := testbench.Call(t, b.Owner, api.TokenCreate, core.TokenCreate{Name: "laptop", Kind: "bridge"})
	for i, attempt := range []struct {
		credential string
		want       int
	}{{bridge.Secret, 403}, {"", 401}, {"AAAA-AAAA", 401}, {core.NewSecret(), 401}, {`two\nlines`, 401}, {b.OwnerSecret, 429}} {
		if got := logIn(t, b, attempt.credential); got.status != attempt.want || got.header.Get("Set-Cookie") != "" {
			t.Errorf("attempt %d = %+v, want %d and no cookie", i, got, attempt.want)
		}
	}

	if got := browse(t, b, "POST", "/web/code", ""); got.status != 401 {
		t.Errorf("a code for no token = %+v, want 401", got)
	}
	var issued struct{ Code string }
	_ = json.Unmarshal([]byte(browse(t, b, "POST", "/web/code", "", "Authorization", "Bearer "+b.OwnerSecret).body), &issued)
	if got := logIn(t, b, issued.Code); got.status != 200 {
		t.Errorf("a new code while throttled = %+v, want 200", got)
	}
}

func TestHostAndOriginAllowATunnelAndNoOtherSite(t *testing.T) {
	t.Parallel()
	b := testbench.New(t)
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{"localhost:9000", "http://localhost:9000", 200},
		{"[::1]:9000", "", 200},
		{"rebound.example", "http://rebound.example", 403},
		{"localhost:9000", "http://localhost:9001", 403},
		{"localhost:9000", "null", 403},
	} {
		page := browse(t, b, "GET", "/tasks/T-1", "", "Host", c.host, "Origin", c.origin)
		login := browse(t, b, "POST", "/web/login", `{"credential":"`+b.OwnerSecret+`"}`, "Host", c.host, "Origin", c.origin)
		if page.status != c.want || login.status != c.want {
			t.Errorf("Host %s, Origin %q: page %d, login %d; want %d", c.host, c.origin, page.status, login.status, c.want)
		}
		if policy := page.header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("policy = %q, want a strict one", policy)
		}
	}
}
