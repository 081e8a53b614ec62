package i18n

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

// verbs maps each argument of a format, by number, to the verb that prints it.
func verbs(format string) map[int]string {
	found, next := map[int]string{}, 1
	for _, match := range regexp.MustCompile(`%[-+# 0-9.]*(?:\[(\d+)\])?(.?)`).FindAllStringSubmatch(format, -1) {
		if match[2] == "%" {
			continue
		}
		if match[1] != "" {
			next, _ = strconv.Atoi(match[1])
		}
		found[next] = match[2]
		next++
	}
	return found
}

func TestBothLanguagesAreCompleteAndTakeTheSameArguments(t *testing.T) {
	seen := map[string]bool{}
	for _, table := range catalogue() {
		for _, e := range table {
			if seen[e.key] {
				t.Errorf("%s is defined twice", e.key)
			}
			seen[e.key] = true
			if e.english == "" || e.chinese == "" {
				t.Errorf("%s lacks a language: %q, %q", e.key, e.english, e.chinese)
			}
			if !maps.Equal(verbs(e.english), verbs(e.chinese)) {
				t.Errorf("%s takes %v in English and %v in Chinese", e.key, verbs(e.english), verbs(e.chinese))
			}
		}
	}
}

func TestEveryKeyInTheSourceIsInTheCatalogue(t *testing.T) {
	formats, uses := Export(English), 0
	call := regexp.MustCompile(`(?:\.[TN]\(|Label: +)"([a-z_]+\.[a-z_.0-9]+)"[,)}]`)
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.Name() == "node_modules" || entry.Name() == ".git" && entry.IsDir()) {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path)
		for _, match := range call.FindAllSubmatch(source, -1) {
			if uses++; formats[string(match[1])] == "" {
				t.Errorf("%s uses %s, which is not in the catalogue", path, match[1])
			}
		}
		return err
	})
	if err != nil || uses == 0 {
		t.Fatalf("found %d uses, error %v", uses, err)
	}
}

func TestDetect(t *testing.T) {
	for _, c := range []struct {
		configured string
		env        map[string]string
		want       Language
	}{
		{"", nil, English},
		{"", map[string]string{"LANG": "zh_CN.UTF-8"}, Chinese},
		{"auto", map[string]string{"LANG": "en_GB", "LC_MESSAGES": "zh_CN"}, Chinese},
		{"", map[string]string{"LANG": "zh_CN", "LC_ALL": "C"}, English},
		{"en", map[string]string{"LC_ALL": "zh_CN"}, English},
		{"zh", map[string]string{"LANG": "de_DE"}, Chinese},
	} {
		if got := Detect(c.configured, func(name string) string { return c.env[name] }); got != c.want {
			t.Errorf("Detect(%q, %v) = %s, want %s", c.configured, c.env, got, c.want)
		}
	}
}

func TestTimesAndNames(t *testing.T) {
	now := time.Date(2026, 12, 25, 1, 30, 0, 0, time.FixedZone("", 8*3600))
	en, zh := New(English), New(Chinese)
	for _, c := range [][2]string{
		{en.Time(now.Add(-time.Hour).UTC(), now), "00:30"},
		{en.Time(now.Add(-2*time.Hour), now), "24 Dec"},
		{en.Time(time.Time{}, now), "time not recorded"},
		{zh.Moment(now.AddDate(-1, 0, 0), now), "2025年12月25日 01:30"},
		{zh.Date("2026-12-30", now), "12月30日"},
		{en.Age(now.Add(-59*time.Second), now), "just now"},
		{zh.Age(now.Add(-3*time.Hour), now), "3小时前"},
		{zh.Event("task.accepted"), "验收"},
		{en.Event("comet.seen"), "comet.seen"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
