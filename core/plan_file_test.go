package core_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"wb/core"
)

func TestAPlansValuesKeepTheirSpelling(t *testing.T) {
	want := core.Plan{
		Versions: []core.VersionAdd{{Name: "1.10", Due: "2027-01-30"}},
		Tasks: []core.PlanTask{
			{Key: "007", TaskAdd: core.TaskAdd{Title: "True", Version: "1.10", Priority: new(0), ETA: "17:30", Labels: []string{"1e3", "no"}}},
			{TaskAdd: core.TaskAdd{Title: "评测 😀", Body: "a\n  b\n", Needs: []string{"007"}}},
		},
	}
	for name, text := range map[string]string{
		"yaml": "versions:\n- name: &v 1.10\n  due: 2027-01-30\ntasks:\n- {key: 007, title: True, version: *v, priority: 0, eta: '17:30', labels: [1e3, no]}\n" +
			"- title: 评测 😀\n  body: |\n    a\n      b\n  needs: 007\n  priority:\n  paths:\n",
		"documents": "versions: [{name: 1.10, due: 2027-01-30}]\n---\ntasks:\n- key: 007\n  title: True\n  version: !!str 1.10\n  priority: 0\n  eta: 17:30\n  labels:\n  - 1e3\n  - no\n" +
			"---\n# An empty one.\n\n---\ntasks: [{title: 评测 😀, body: \"a\\n  b\\n\", needs: [007]}]\n",
		"json": "{\n\t\"versions\":[{\"name\":1.10,\"due\":\"2027-01-30\"}],\n\t\"tasks\":[" +
			`{"key":"007","title":"True","version":"1.10","priority":0,"eta":"17:30","labels":["1e3","no"]},` +
			`{"title":"\u8bc4\u6d4b \ud83d\ude00","body":"a\n  b\n","needs":["007"],"parent":null}]}`,
	} {
		got, err := core.ParsePlan("plan", text)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: error %v, difference:\n%s", name, err, diff)
		}
	}
}

func TestAPlansFaultIsNamedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                       "plan holds nothing to apply",
		"task:\n- title: A":                      `plan:1: unknown field "task"`,
		"tasks:\n- title: A\n  status: accepted": `plan:3: unknown field "status"`,
		"tasks:\n- title: A\n  title: B":         "plan:3: ",
		"tasks:\n- title: A\n  priority: 1.5":    `plan:3: priority "1.5"`,
		"tasks:\n- title: [urgent]":              "plan:2: one value is expected",
		"tasks:\n- title: A\n  needs: {a: b}":    "plan:3: one value is expected",
		"tasks:\n- title: Fix: the parser":       "plan:2: ",
		"tasks:\n\t- title: A":                   `the line is "\t- title: A"`,
		"- title: A":                             "a plan has versions",
	} {
		if _, err := core.ParsePlan("plan", text); core.CodeOf(err) != core.Invalid || !strings.Contains(err.Error(), want) {
			t.Errorf("ParsePlan(%q) = %v, want an invalid that says %s", text, err, want)
		}
	}
}
