package acp

import (
	"errors"
	"os"
	"testing"
)

func TestACommandIsAnAgentVerbOnlyIfItIsNothingMore(t *testing.T) {
	for command, want := range map[string]bool{
		`wb brief`:                         true,
		`wb task add 评测 --needs=T-1,T-2`:   true,
		`wb task note 1 'a; $(b) && wb c'`: true,
		`wb task note 1 "say \"hi\"; \$5"`: true,
		`wb task claim && wb task show 1`:  true,
		"wb task note 1 'two\nlines'":      true,
		``:                                 false,
		`wb`:                               false,
		`wb briefly`:                       false,
		`wb token add x`:                   false,
		`wb brief && wb down`:              false,
		`wb brief && rm x`:                 false,
		`wb brief; rm x`:                   false,
		"wb brief\nrm x":                   false,
		`wb brief & rm x`:                  false,
		`wb brief | sh`:                    false,
		`wb brief > x`:                     false,
		`wb task add $(rm x)`:              false,
		`wb task add "$(rm x)"`:            false,
		"wb task add \"`rm x`\"":           false,
		`wb task add "a\\"; rm x; ""`:      false,
		`wb task add <(rm x)`:              false,
		`wb task add 'open`:                false,
		`PATH=. wb brief`:                  false,
		`./wb brief`:                       false,
	} {
		if got := onlyAgentVerbs(command); got != want {
			t.Errorf("onlyAgentVerbs(%q) = %v, want %v", command, got, want)
		}
	}
}

func TestAnEditIsInsideOnlyIfItsPathLeadsThere(t *testing.T) {
	dir, elsewhere := t.TempDir(), t.TempDir()
	if err := errors.Join(os.Symlink(elsewhere, dir+"/link"), os.Symlink(elsewhere+"/new", dir+"/dangling")); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]bool{
		dir + "/a":                     true,
		dir + "/new/deep/a":            true,
		dir + "-sibling/a":             false,
		dir + "/link/a":                false,
		dir + "/link/../a":             false,
		dir + "/dangling":              false,
		dir + "/.git/hooks/pre-push":   false,
		dir + "/opencode.json":         false,
		dir + "/.wb/agents/x/AGENT.md": false,
		dir + "/.wb/scratch/run/a":     true,
		"a":                            false,
	} {
		if got := allInside(dir, []string{dir + "/b", path}); got != want {
			t.Errorf("allInside(%q) = %v, want %v", path, got, want)
		}
	}
	if allInside(dir, nil) {
		t.Error("an edit that names no path counts as inside")
	}
}
