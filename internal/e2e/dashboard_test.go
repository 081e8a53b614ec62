package e2e

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"regexp"
	"strings"

	"wb/core"
)

// browser is a logged-in visitor to the dashboard. It runs no script; webui/e2e does that.
type browser struct {
	*desk
	client      http.Client
	url, secret string
}

// openDashboard logs in with the code that `wb web` prints, and loads the page and all that it names.
func (d *desk) openDashboard() *browser {
	d.t.Helper()
	invitation := ask[struct{ URL, Code string }](d, "web")
	jar, _ := cookiejar.New(nil) // It never fails.
	b := &browser{desk: d, client: http.Client{Jar: jar, Timeout: patience}, url: invitation.URL}
	page := b.fetch(http.MethodGet, "/tasks", "")
	if !strings.Contains(page, "<script") {
		d.t.Fatalf("the dashboard's page has no script:\n%s", page)
	}
	for _, named := range regexp.MustCompile(`(?:src|href)="(/[^"]+)"`).FindAllStringSubmatch(page, -1) {
		b.fetch(http.MethodGet, named[1], "")
	}
	var login struct{ Secret string }
	b.decode(b.fetch(http.MethodPost, "/web/login", `{"credential":"`+invitation.Code+`"}`), &login)
	b.secret = login.Secret
	return b
}

func (b *browser) task(id string) (task core.TaskDetail) {
	b.t.Helper()
	b.decode(b.fetch(http.MethodGet, "/api/v1/tasks/"+id, ""), &task)
	return task
}

func (b *browser) fetch(method, path, body string) string {
	b.t.Helper()
	request, err := http.NewRequestWithContext(b.t.Context(), method, b.url+path, strings.NewReader(body))
	if err != nil {
		b.t.Fatal(err)
	}
	request.Header.Set("Wb-Browser", b.secret)
	response, err := b.client.Do(request)
	if err != nil {
		b.t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		b.t.Fatalf("%s %s = %s, %v: %.300s", method, path, response.Status, err, answer)
	}
	return string(answer)
}

func (b *browser) decode(answer string, into any) {
	b.t.Helper()
	if err := json.Unmarshal([]byte(answer), into); err != nil {
		b.t.Fatalf("decode %.300q: %v", answer, err)
	}
}
