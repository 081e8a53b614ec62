package core_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"wb/core"
)

// A text is refused by name, or gives a plan that reads the same when it is written as JSON.
func FuzzPlan(f *testing.F) {
	f.Add("versions:\n- name: &v 1.10\n  due: 2027-01-30\ntasks:\n- {key: 007, title: True, version: *v, priority: 0, eta: '17:30', labels: [1e3, no]}\n")
	f.Add("tasks:\n- title: 评测 😀\n  body: |\n    a\n      b\n  needs: 007\n  paths:\n---\n# Empty.\n---\ntasks: [{title: !!str b, <<: {repo: r}}]\n")
	f.Add(`{"tasks":[{"title":"\u8bc4 \ud83d\ude00 <\"\\>","body":"a\n\tb","needs":["007"],"parent":null}]}`)
	f.Add("tasks:\n\t- title: Fix: the parser")
	f.Add("tasks: !x x")
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		plan, err := core.ParsePlan("plan", text)
		if err != nil {
			if core.CodeOf(err) == core.Internal || !strings.HasPrefix(err.Error(), "plan") {
				t.Fatalf("ParsePlan = %v (%s), want a refusal that names the file", err, core.CodeOf(err))
			}
			return
		}
		written, err := json.Marshal(plan)
		if err != nil {
			t.Fatal(err)
		}
		again, err := core.ParsePlan("plan", string(written))
		if diff := cmp.Diff(plan, again, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Fatalf("%s reads differently (%v):\n%s", written, err, diff)
		}
	})
}
