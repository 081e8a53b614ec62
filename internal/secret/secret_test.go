package secret

import (
	"strings"
	"testing"

	"wb/core"
)

// filler is the secret part of every made-up credential here.
const filler = "Q7Z9Q7Z9Q7Z9Q7Z9Q7Z9Q7Z9Q7Z9Q7Z9Q7Z9Q7Z9"

func TestNoPartOfASecretPassesWholeOrStreamed(t *testing.T) {
	t.Parallel()
	m := New().With([]string{"PROVIDER_API_KEY=own" + filler})
	for _, credential := range []string{
		"sk-ant-api03-" + filler, "ghp_" + filler, "github_pat_" + filler, "AKIA" + filler[:16], "AIza" + filler,
		"xoxb-1-" + filler, "hf_" + filler, "eyJ" + filler + "." + filler + "." + filler, "Bearer " + filler,
		`DB_PASSWORD="` + filler + `"`, "postgres://app:" + filler + "@db/shop", "own" + filler,
		"-----BEGIN OPENSSH PRIVATE KEY-----\n" + filler + "\nQ7Z9==\n-----END OPENSSH PRIVATE KEY-----",
	} {
		text := "密钥是 " + credential + " and so on"
		if got := m.Text(text); strings.Contains(got, "Q7") || !strings.HasPrefix(got, "密钥是 ") || !strings.HasSuffix(got, " and so on") {
			t.Errorf("Text(%q) = %q, want only the secret masked", text, got)
		}
		for n := range text {
			if got := m.Unfinished(text[:n]); strings.Contains(got, "Q") && !strings.Contains(got, Mark) || strings.Contains(got, "Q7") {
				t.Errorf("Unfinished(%q) = %q", text[:n], got)
			}
		}
	}
	if token := core.NewSecret(); m.Text(token) != Mark {
		t.Errorf("a wb token became %q", m.Text(token))
	}
}

func TestOrdinaryTextIsLeftAlone(t *testing.T) {
	t.Parallel()
	m := New().With([]string{"FAKE_KEY=dummy", "SSH_KEY=/home/someone/.ssh/id"})
	for _, text := range []string{
		"a dummy task-with-a-very-long-hyphenated-name uses sk-learn and hf_hub_download",
		"see http://localhost:8796/tasks, ssh://git@host:22/x or /home/someone/.ssh/id",
		"open http://localhost:8796", "at (http://localhost:8796).", "commit 45b45ed45b45ed45b45ed45b45ed45b45ed45b45e",
		"export API_KEY=$API_KEY; Bearer tokens; ASIA; MAX_TOKEN=4096",
		"echo -----BEGIN PRIVATE KEY-----\nrm -r build",
	} {
		if got := m.Text(text); got != text {
			t.Errorf("Text(%q) = %q", text, got)
		}
	}
}

func BenchmarkUnfinished(b *testing.B) {
	m, text := New(), strings.Repeat("The task-list parser reads http://localhost:8796/x next. ", 1<<10)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		m.Unfinished(text)
	}
}
