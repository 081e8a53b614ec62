package config

import (
	"strings"
	"testing"
)

func TestATaskWithNoRepositoryGetsTheProjectsSettings(t *testing.T) {
	t.Parallel()
	c, err := Parse("config.toml", `directories = ["/src/shop"]
[repos.api]
path = "/src/api"
[repos.Shop]
path = "/src/shop/"
checks.Unit = "make test"
`)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"", "shop"} {
		repo, err := c.Repo(name)
		if command, _ := repo.Check("unit"); err != nil || repo.Path != "/src/shop" || command != "make test" {
			t.Errorf("Repo(%q) = %+v, %v; want the project, with its check", name, repo, err)
		}
	}
}

func TestARepositorysFaultsAreNamed(t *testing.T) {
	t.Parallel()
	for text, says := range map[string]string{
		"[repos.a]\npath = 'src'":                      "repos.a.path",
		"[repos.a]\ntimeout = '10'":                    "repos.a.timeout",
		"[repos.a.checks]\nunit = ' '":                 "would always pass",
		"[repos.a.checks]\nunit = 'x'\nUnit = 'y'":     "letter case",
		"[repos.a]\nbase = 'x'\n[repos.b]\nbase = 'y'": "same directory",
		"[repos.a]\ncheck = 'x'":                       "path, base, setup, checks, timeout",
	} {
		if _, err := Parse("config.toml", text); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("Parse(%q) = %v, want an error that says %q", text, err, says)
		}
	}
}
