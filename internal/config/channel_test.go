package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestChannelsTakeNamesDefaultsAndSecrets(t *testing.T) {
	t.Setenv("HOOK_SECRET", "hush\n")
	path := filepath.Join(t.TempDir(), "config.toml")
	err := os.WriteFile(path, []byte(`
[[notify]]
url = " http://a.test/private "
secret_env = "HOOK_SECRET"
[[notify]]
name = "JSON"
url = "http://a.test/private"
secret_env = "HOOK_UNSET"
[[notify]]
format = "Desktop"
[feishu]
app_id = "cli_1"
app_secret_env = "HOOK_SECRET"
users = { "产品" = "ou_1", Lead = "ou_2" }
deciders = ["lead"]
`), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	c, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, hook := range c.Notify.Core("en") {
		got = append(got, fmt.Sprint(hook.Name, " ", hook.ViaBridge, " ", hook.Secret, " ", hook.Problem != ""))
	}
	if got, want := fmt.Sprint(got, c.Feishu.People()), "[json-2 false hush false json false  true desktop true  false] [{ou_2 Lead true} {ou_1 产品 false}]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if _, shown, err := Show(path); err != nil || strings.Contains(shown, "private") {
		t.Errorf("Show = %s, %v; want no URL", shown, err)
	}
}

func TestAFaultInAChannelIsNamedWithoutItsCredential(t *testing.T) {
	t.Parallel()
	const hook, app = "[[notify]]\nurl = 'http://a.test/private'\n", "[feishu]\napp_id = 'cli_1'\napp_secret_env = 'S'\n"
	for text, want := range map[string]string{
		"[[notify]]\nurl = 'a.test/private'":       "url must start with",
		hook + "format = 'teams'":                  `format "teams" is unknown`,
		hook + "[[Notify]]\nformat = 'desktop'":    "write it one way",
		hook + "via = 'ssh'":                       "use server or bridge",
		hook + "format = 'slack'\nsecret = 'x'":    "takes no secret",
		hook + "name = 'a'\n" + hook + "name='A'":  "number 2: the name",
		"[feishu]\napp_id = 'cli_1'":               "app_secret_env and app_secret_file",
		app + "app_secret = 'private'":             "unknown key",
		app + "domain = 'http://a.test'":           "starts with https://",
		app + "users = { a = 'a@a.test' }":         "starts with ou_",
		app + "users = { a = 'ou_1', b = 'ou_1' }": "of another user",
		app + "deciders = ['a']":                   "not a name in feishu.users",
	} {
		if _, err := Parse("config.toml", text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "private") {
			t.Errorf("Parse(%q) = %v, want it to say %q", text, err, want)
		}
	}
}
