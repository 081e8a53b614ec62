package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"wb/core"
)

func saved(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAConfigReadsTheSameHoweverItWasSaved(t *testing.T) {
	t.Setenv("HOME", "/home/me")
	const text = "directories = ['~/项目/']\nport = 9000\n[hosts.codex]\ncommand = '~/bin/codex'\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	want := Config{Bind: DefaultBind, Port: 9000, Web: true, Bridge: Bridge{Directories: []string{"/home/me/项目"}, Hosts: map[string]Host{"codex": {Command: "/home/me/bin/codex"}}}}
	for name, form := range map[string]string{"plain": text, "bom": "\ufeff" + text, "crlf": strings.ReplaceAll(text, "\n", "\r\n"), "utf-16": utf16} {
		got, err := Load(saved(t, form))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: error %v, difference:\n%s", name, err, diff)
		}
	}
}

func TestAFaultIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"port = 1\n\nprot = 2":             `:3: unknown key "prot"`,
		"[hosts.codex]\ncmd = 'x'":         `:2: unknown key "hosts.codex.cmd"`,
		"\nport = 'many'":                  ":2: this key takes a whole number",
		"port =\u00a01":                    `the line is "port =\u00a01"`,
		"bind = '0.0.0.0'":                 "never a wildcard",
		"bind = '192.0.2.1'":               "never a wildcard or public",
		"bind = 'fd00::1'":                 "private IPv4",
		"directories = ['src']":            `directories holds "src"`,
		"language = 'fr'":                  "use en or zh",
		"[hosts.codex]\ncommand = ''":      "hosts.codex needs a command",
		"hostname = 'login1.example:8796'": "no scheme or port",
		"hostname = 'caf\xe9'":             "UTF-8",
	} {
		if _, err := Load(saved(t, text)); core.CodeOf(err) != core.Invalid || !strings.Contains(err.Error(), want) {
			t.Errorf("Load(%q) = %v, want an invalid that says %s", text, err, want)
		}
	}
}

func TestEveryLengthOfTimeIsReadAlike(t *testing.T) {
	const text = "turn_timeout = '%s'\nidle_release = 'Never'\n[patience]\nperson = '%[1]s'\n[cluster]\ndown_after = '%[1]s'\n"
	for _, spelled := range []string{"36h", "1d 12H", " 1.5 days", "2160 minutes"} {
		c, err := Load(saved(t, fmt.Sprintf(text, spelled)))
		if err != nil {
			t.Fatal(err)
		}
		const want = 36 * time.Hour
		got := []time.Duration{c.TurnTimeoutOn("codex"), c.Patience.Core().Person, c.Cluster.DownAfter.Or(0), c.IdleLimit()}
		if diff := cmp.Diff([]time.Duration{want, want, want, 0}, got); diff != "" {
			t.Errorf("%q: %s", spelled, diff)
		}
	}
	for _, spelled := range []string{"90", "0s", "-1h", "soon"} {
		_, err := Load(saved(t, fmt.Sprintf(text, spelled)))
		if err == nil || strings.Count(err.Error(), "write a length of time") != 3 {
			t.Errorf("%q gave %v, want all three keys refused", spelled, err)
		}
	}
}

func TestSetKeepsWhatThePersonWrote(t *testing.T) {
	path := saved(t, "# Mine.\nprojects = [\n  '/a',\n] # Two lines.\nport = 1 # Low.\n\n[hosts.codex]\ncommand = 'x'\n")

	if err := Set(path, map[string]any{"projects": []string{"/a", "/it's"}, "hostname": "login1"}); err != nil {
		t.Fatal(err)
	}
	if err := Set(path, map[string]any{"port": -1}); core.CodeOf(err) != core.Invalid {
		t.Errorf("Set of a bad port = %v, want invalid", err)
	}

	got, _ := os.ReadFile(path)
	want := "# Mine.\nprojects = ['/a', \"/it's\"] # Two lines.\nport = 1 # Low.\nhostname = 'login1'\n\n[hosts.codex]\ncommand = 'x'\n"
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyThisMachinesAddressCanBeBound(t *testing.T) {
	if err := CheckBind("127.0.0.1"); err != nil {
		t.Errorf("loopback: %v", err)
	}
	// No machine has the broadcast address of a private range as its own.
	if err := CheckBind("10.255.255.255"); core.CodeOf(err) != core.Invalid || !strings.Contains(err.Error(), "not an address of this machine") {
		t.Errorf("another's private address: %v", err)
	}
}

func TestATypedValueGoesIntoItsTable(t *testing.T) {
	path := saved(t, "port = 1\n\n[patience] # Mine.\n\n[hosts.codex]\ncommand = 'x' # Old.\n")

	for _, setting := range [][2]string{
		{"port", "9000"}, {"hostname", "10"}, {"patience.person", "1H 30m"}, {"hosts.codex.command", "/opt/it's\nport = 2"},
		{"remote.url", "ssh://login1"}, {"remote.name", `"laptop"`}, {"directories", "['/a', '/b']"},
	} {
		if err := setTyped(path, setting[0], setting[1]); err != nil {
			t.Fatalf("set %q: %v", setting, err)
		}
	}
	for key, want := range map[string]string{"patience.persn": "the keys of [patience] are deputy, controller", "patience.deputy": "such as '90s'", "a = 1\nb": "is not a key"} {
		if err := setTyped(path, key, "soon"); core.CodeOf(err) != core.Invalid || !strings.Contains(err.Error(), want) {
			t.Errorf("set %q = %v, want an invalid that says %s", key, err, want)
		}
	}

	got, _ := os.ReadFile(path)
	want := "port = 9000\nhostname = '10'\ndirectories = ['/a', '/b']\n\n[patience] # Mine.\nperson = '1H 30m'\n\n" +
		"[hosts.codex]\ncommand = \"/opt/it's\\nport = 2\" # Old.\n\n[remote]\nurl = 'ssh://login1'\nname = 'laptop'\n"
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Error(diff)
	}
	if c, err := Load(path); err != nil || c.Patience.Core() != (core.Patience{Person: 90 * time.Minute}) {
		t.Errorf("patience = %+v, %v; want 90 minutes for the person alone", c.Patience.Core(), err)
	}
}

func TestARemoteAddressCannotBeAnOptionOrHoldASecret(t *testing.T) {
	for text, want := range map[string]string{
		"login1": "ssh://login1", "SSH://me@login1:22/papers/": "ssh://me@login1:22/papers", "https://[::1]:8796/": "https://[::1]:8796",
		"ssh://-oProxyCommand=x": "", "ssh://-l@login1": "", "ssh://a;b": "", "ssh://$(id)@login1": "", "ssh://": "",
		"ssh://me:secret@login1": "", "http://login1?token=secret": "", "ftp://login1": "",
	} {
		got, err := ParseRemote(" " + text + "\n")
		if want == "" && (err == nil || strings.Contains(err.Error(), "secret")) || want != "" && (err != nil || got.String() != want) {
			t.Errorf("ParseRemote(%q) = %v, %v; want %q", text, got, err, want)
		}
	}
}

func setTyped(path, key, typed string) error {
	text, err := WithTyped(path, key, typed)
	if err != nil {
		return err
	}
	return Save(path, text)
}
