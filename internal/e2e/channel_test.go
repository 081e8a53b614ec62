package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"wb/core"
	"wb/internal/fakemodel"
	"wb/internal/feishutest"
)

// switchboard is a webhook's receiver, and a proxy that lets nothing through. It keeps what it was asked.
type switchboard struct {
	mutex sync.Mutex
	asked []string
}

func (s *switchboard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.asked = append(s.asked, fmt.Sprint(r.Method, " ", r.RequestURI, " ", string(body)))
	if r.Method == http.MethodConnect {
		w.WriteHeader(http.StatusForbidden)
	}
}

func (s *switchboard) saw(start, part string) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.ContainsFunc(s.asked, func(request string) bool { return strings.HasPrefix(request, start) && strings.Contains(request, part) })
}

func TestThePersonRunsAnAgentFromFeishuAndHearsOfItByWebhook(t *testing.T) {
	t.Parallel()
	const person, stranger = "ou_person", "ou_stranger"
	chat, hooks := feishutest.Start(t), &switchboard{}
	receiver := httptest.NewServer(hooks)
	t.Cleanup(receiver.Close)
	d := newDesk(t)
	d.machine.Setenv("HTTPS_PROXY", receiver.URL)
	d.wb("init", "--port", "0")
	secretFile := filepath.Join(d.machine.Home, "feishu-secret")
	homes, _ := filepath.Glob(filepath.Join(d.machine.Home, ".local/state/wb/*/config.toml"))
	config, err := os.ReadFile(homes[0])
	if err == nil {
		err = os.WriteFile(secretFile, []byte("\ufeff"+chat.Secret+"\r\n"), 0o600)
	}
	if err == nil {
		err = os.WriteFile(homes[0], fmt.Appendf(config, `
[[notify]]
url = "%[1]s/direct"
[[notify]]
url = "%[1]s/bridged"
format = "slack"
via = "bridge"
[[notify]]
name = "proxied"
url = "https://hooks.invalid/private"
[feishu]
app_id = %[2]q
app_secret_file = "~/feishu-secret"
domain = %[3]q
users = { person = %[4]q }
deciders = ["person"]
`, receiver.URL, feishutest.AppID, chat.URL, person), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	d.startUp()
	d.waitUntil("the bridge", func() bool { return strings.Contains(d.wb("status", "--json"), `"online"`) })

	// A stranger is refused, and told their id.
	chat.Card(chat.Say(stranger, "", "@bot /codex a stranger's wish"), stranger)
	trials, err := d.try("notify", "test")
	if err == nil || strings.Count(trials, "passed") != 4 || strings.Contains(trials, "private") || !hooks.saw("CONNECT hooks.invalid:443", "") {
		t.Errorf("wb notify test = %v, want only the proxied channel to fail, at the proxy:\n%s", err, trials)
	}

	// A mention starts a session, whose card shows progress and becomes the answer. The event counts once.
	gate := fakemodel.NewGate()
	d.model.On("plan the cart", fakemodel.Hold(gate, "First the totals. ", "Then the tax."))
	topic := chat.Say(person, "", "@bot /codex plan the cart")
	chat.Repeat()
	card := chat.Card(topic, "working", "First the totals.")
	gate.Open()
	chat.Card(card.ID, "answered", "Then the tax.")

	// After a reconnect a reply goes on with the conversation, and a long answer arrives whole.
	chat.Disconnect()
	d.model.On("at length", fakemodel.Say(strings.Repeat("一行很长的回答。\n", 4000)+"The end."))
	chat.PutFile("file_1", []byte("prices"))
	chat.Post(person, feishutest.Group, topic, "post", map[string]any{"content": [][]map[string]string{
		{{"tag": "text", "text": "say it at length"}, {"tag": "media", "file_key": "file_1", "file_name": "prices.csv"}},
	}})
	// The working card shows the answer's tail too, so the end does not tell that every page has come.
	lines := 0
	d.waitUntil("every page of the answer", func() bool {
		lines = 0
		for _, m := range chat.Messages() {
			lines += strings.Count(m.Text, "一行很长的回答。")
		}
		return lines >= 4000
	})
	chat.Card(topic, "The end.")
	requests := d.model.Requests()
	if last := requests[len(requests)-1].Body; lines != 4000 || !strings.Contains(last, "Then the tax.") || !strings.Contains(last, "prices.csv") {
		t.Errorf("%d lines arrived, want 4000, from a turn that had the history and the file", lines)
	}

	// The button stops a turn.
	d.model.On("never end", fakemodel.Hold(fakemodel.NewGate(), "Thinking on. ", "Unsaid."))
	chat.Say(person, topic, "never end")
	card = chat.Card(topic, "working", "Thinking on.")
	chat.Press(person, card, "Stop")
	chat.Card(card.ID, "cancelled")

	// The host's prompt goes out by webhook, and is answered by card.
	d.model.On("make the file", fakemodel.Escalate("touch allowed.txt"), fakemodel.Say("It is made."))
	chat.Say(person, topic, "make the file")
	card = chat.Card(topic, "D-1", "touch allowed.txt")
	d.waitUntil("both webhooks", func() bool {
		return hooks.saw("POST /direct", "/decisions/D-1") && hooks.saw("POST /bridged", "/decisions/D-1")
	})
	chat.Press(stranger, card, "Approve")
	chat.Press(person, card, "Approve")
	chat.Card(topic, "It is made.")
	chat.Card(person, "D-1", "feishu:person: approved")
	if _, err := os.Stat(filepath.Join(d.project, "allowed.txt")); err != nil {
		t.Errorf("the approved command did not run: %v", err)
	}

	// A comment in a spec's document wakes its author, whose answer is posted as a reply.
	url := chat.PutDocument("doc1", "# Cart\nPrices are in cents.")
	d.wb("spec", "add", "cart", "draft", "--as", "codex")
	d.wb("spec", "link", "cart", url, "--as", "codex")
	d.model.On(`On "in cents": Why not euros?`, fakemodel.Say("Cents do not round."))
	chat.Answer("doc1", chat.Comment(person, "doc1", "in cents", "Why not euros?"), "Cents do not round.")

	if once, never := d.model.Seen("plan the cart"), d.model.Seen("a stranger's wish"); once != 1 || never != 0 {
		t.Errorf("the model saw the repeated event %d times and the stranger's %d, want 1 and 0", once, never)
	}
	if sessions := ask[core.List[core.Session]](d, "session", "list"); sessions.Total != 1 {
		t.Errorf("sessions = %+v, want the topic's one", sessions.Items)
	}
	databases, _ := filepath.Glob(filepath.Join(filepath.Dir(homes[0]), "*.db*"))
	texts := []string{d.wb("logs"), d.wb("config", "show")}
	for _, path := range databases {
		text, _ := os.ReadFile(path)
		texts = append(texts, string(text))
	}
	kept := strings.Join(texts, "\n")
	if len(databases) == 0 || strings.Contains(kept, chat.Secret) || strings.Contains(kept, "/bridged") {
		t.Errorf("a credential is in the log, the shown config or %v", databases)
	}
}

func TestFeishuWorksThroughAProxyAndAfterAKill(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("only on Linux does SSL_CERT_FILE make wb trust the stand-in")
	}
	const person, password = "ou_person", "the-proxys-password"
	chat, d := feishutest.Start(t), newDesk(t)
	proxy, certificate := chat.Proxy(password)
	d.machine.WriteFile(t, "trusted.pem", certificate)
	d.machine.Setenv("HTTPS_PROXY", proxy)
	d.machine.Setenv("SSL_CERT_FILE", filepath.Join(d.machine.Home, "trusted.pem"))
	d.machine.Setenv("APP_SECRET", chat.Secret)
	d.appendTo(filepath.Join(filepath.Dir(strings.TrimSpace(d.wb("init", "--port", "0"))), "config.toml"), fmt.Sprintf(`
[feishu]
app_id = %q
app_secret_env = "APP_SECRET"
domain = "https://%s"
users = { person = %q }
deciders = ["person"]
`, feishutest.AppID, feishutest.ProxiedHost, person))
	d.wb("up", "--no-bridge")
	chat.Card(chat.Say(person, "", "@bot /status"), "Workbench shop")
	d.wb("notify", "test")

	// A decision that could not be sent before the kill is sent after it, and answered over the new connection.
	chat.SetDown(true)
	d.wb("session", "register", "boss", "--role", "controller")
	d.wb("decision", "add", "Which?", "--option", "A", "--option", "B", "--as", "boss")
	server, err := os.FindProcess(ask[core.Status](d, "status").PID)
	if err != nil || server.Kill() != nil {
		t.Fatalf("the server was not killed: %v", err)
	}
	chat.SetDown(false)
	d.waitUntil("a new server", func() bool {
		_, err := d.try("up", "--no-bridge")
		return err == nil
	})
	chat.Press(person, chat.Card(person, "D-1"), "2. B")
	chat.Card(person, "feishu:person: 2. B")

	if logs := d.wb("logs") + d.wb("notify", "list"); strings.Contains(logs, password) || strings.Contains(logs, chat.Secret) {
		t.Errorf("a credential is shown:\n%s", logs)
	}
}
