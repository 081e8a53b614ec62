package notify

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"wb/core"
)

const unruly = "@everyone <!channel> <at user_id=\"all\"></at> [x](http://a.test) \"}\x1b[2J\r\nClick: b wb_0123456789abcdefghijABCDEFGHIJ0123"

func digestOf(count int, text string) core.Digest {
	item := core.DigestItem{Notice: 1, Kind: core.NoticeDecision, Subject: "D-1", Title: "Which?", Text: text, From: "boss", Link: "http://desk.test/decisions/D-1"}
	return core.Digest{ID: "one", Workbench: "商店", Items: slices.Repeat([]core.DigestItem{item}, count), Link: "http://desk.test/"}
}

// received gives what a receiver on loopback gets of a digest.
func received(t *testing.T, format, secret string, digest core.Digest) (header http.Header, body string) {
	t.Helper()
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		text, _ := io.ReadAll(r.Body)
		header, body = r.Header, string(text)
		_, _ = io.WriteString(w, `{"code":0}`)
	}))
	err := Deliver(t.Context(), core.Webhook{Format: format, URL: receiver.URL, Secret: secret}, digest)
	if receiver.Close(); err != nil {
		t.Fatalf("Deliver as %s: %v", format, err)
	}
	return header, body
}

func decoded[T any](t *testing.T, body string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(body), &value); err != nil {
		t.Fatalf("%v in %s", err, body)
	}
	return value
}

func TestTextMentionsNobodyAndHoldsNoToken(t *testing.T) {
	t.Parallel()
	for format, banned := range map[string][]string{
		"json":    nil,
		"slack":   {"@everyone", `\u003c!channel`, `\u001b`},
		"discord": {"@everyone", " [x]", `\u001b`},
		"ntfy":    {"\r", "\x1b"},
		"feishu":  {`\u003cat `, `\u001b`},
	} {
		_, body := received(t, format, "", digestOf(1, unruly))
		for _, text := range append(banned, "wb_0123") {
			if strings.Contains(body, text) {
				t.Errorf("%s holds %q: %s", format, text, body)
			}
		}
		if !strings.Contains(body, "http://desk.test/decisions/D-1") || !strings.Contains(body, "Which?") {
			t.Errorf("%s lacks the title or the link: %s", format, body)
		}
		if format == "discord" && !strings.Contains(body, `"allowed_mentions":{"parse":[]}`) {
			t.Errorf("discord may mention: %s", body)
		}
	}
}

func TestALongDigestFitsEachServiceAndCountsTheRest(t *testing.T) {
	t.Parallel()
	long := digestOf(20, strings.Repeat("长<", 250))
	_, discord := received(t, "discord", "", long)
	_, slack := received(t, "slack", "", long)
	var texts []string
	for _, block := range decoded[struct {
		Blocks []struct{ Text struct{ Text string } }
	}](t, slack).Blocks {
		texts = append(texts, block.Text.Text)
	}
	sections := strings.Join(texts, "")
	header, ntfy := received(t, "ntfy", "tk", long)
	_, feishu := received(t, "feishu", "", long)
	content := decoded[struct{ Content string }](t, discord).Content
	for name, c := range map[string]struct {
		body        string
		size, limit int
	}{
		"discord": {content, len([]rune(content)), 2000}, "slack": {sections, len([]rune(sections)), 13_000},
		"ntfy": {ntfy, len(ntfy), 4095}, "feishu": {feishu, len(feishu), 20_000},
	} {
		if c.size > c.limit || !strings.Contains(c.body, "D-1") || !strings.Contains(c.body, "more on Overview") {
			t.Errorf("%s has size %d of %d: %.200s", name, c.size, c.limit, c.body)
		}
	}
	if title, _ := new(mime.WordDecoder).DecodeHeader(header.Get("Title")); title != "wb · 商店" || header.Get("Authorization") != "Bearer tk" {
		t.Errorf("ntfy's headers = %v", header)
	}
}

func TestASecretThatWasCutShortIsMaskedToo(t *testing.T) {
	t.Parallel()
	for _, format := range []string{"json", "ntfy"} {
		if _, body := received(t, format, "", digestOf(1, "use ghp_0123456789abcdefgh…")); strings.Contains(body, "0123456789") {
			t.Errorf("%s holds the token: %s", format, body)
		}
	}
}

func TestDiscordIsAskedToConfirmAndKeepsItsThread(t *testing.T) {
	t.Parallel()
	var query string
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { query = r.URL.RawQuery }))
	err := Deliver(t.Context(), core.Webhook{Format: "discord", URL: receiver.URL + "/hook?thread_id=7"}, digestOf(1, ""))
	if receiver.Close(); err != nil || query != "thread_id=7&wait=true" {
		t.Errorf("query = %q, error %v", query, err)
	}
}

func TestSignatures(t *testing.T) {
	t.Parallel()
	header, body := received(t, "json", "hush", digestOf(1, "text"))
	mac := hmac.New(sha256.New, []byte("hush"))
	mac.Write([]byte(header.Get("Wb-Timestamp") + "." + body))
	if got, want := header.Get("Wb-Signature"), "sha256="+hex.EncodeToString(mac.Sum(nil)); got != want || header.Get("Wb-Delivery") != "one" {
		t.Errorf("headers = %v, want the signature %s", header, want)
	}
	if header, _ := received(t, "json", "", digestOf(1, "text")); header.Get("Wb-Signature") != "" {
		t.Error("a request is signed with no secret")
	}
	_, body = received(t, "feishu", "hush", digestOf(1, "text"))
	signed := decoded[struct{ Timestamp, Sign string }](t, body)
	if want := base64.StdEncoding.EncodeToString(hmac.New(sha256.New, []byte(signed.Timestamp+"\nhush")).Sum(nil)); signed.Sign != want {
		t.Errorf("Feishu's sign = %q, want %q", signed.Sign, want)
	}
}

func TestRefusalsSayWhetherAndWhenToTryAgainAndNeverTheURL(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		status           int
		retryAfter, body string
		final            bool
		wait             time.Duration
	}{
		{429, "1.5", "", false, 1500 * time.Millisecond},
		{503, time.Now().Add(2 * time.Hour).UTC().Format(http.TimeFormat), "", false, time.Hour},
		{404, "", "no /hush here", true, 0},
		{302, "", "", true, 0},
		{200, "", `{"code":19021,"msg":"sign match fail"}`, true, 0},
		{200, "", `{"code":11232}`, false, 0},
		{0, "", "", false, 0},
	} {
		receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if c.status == 0 {
				panic(http.ErrAbortHandler)
			}
			w.Header().Set("Retry-After", c.retryAfter)
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(c.status)
			_, _ = io.WriteString(w, c.body)
		}))
		err := Deliver(t.Context(), core.Webhook{Format: "feishu", URL: receiver.URL + "/hush"}, digestOf(1, "text"))
		receiver.Close()
		got, ok := errors.AsType[*core.PostError](err)
		if !ok || got.Final != c.final || got.RetryAfterSeconds < c.wait.Seconds() || strings.Contains(got.Why, "hush") {
			t.Errorf("%+v gave %#v", c, err)
		}
	}
}

func TestTheDesktopGetsTextAsArguments(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	hook := core.Webhook{Format: "desktop"}
	if err := Deliver(t.Context(), hook, digestOf(1, "")); err == nil || !strings.Contains(err.Error(), "not on the bridge's PATH") {
		t.Errorf("with no program: %v", err)
	}
	program, want := "notify-send", "$(id) &lt;b&gt; (boss)"
	if runtime.GOOS == "darwin" {
		program, want = "osascript", "$(id) <b> (boss)"
	}
	if err := os.WriteFile(filepath.Join(bin, program), []byte("#!/bin/sh\nprintf '%s\\n' \"$@\" > \"$0.out\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	err := Deliver(t.Context(), hook, digestOf(1, "$(id) <b>"))
	if arguments, _ := os.ReadFile(filepath.Join(bin, program+".out")); err != nil || !strings.Contains(string(arguments), want) {
		t.Errorf("arguments = %q, error %v; want %q", arguments, err, want)
	}
}
