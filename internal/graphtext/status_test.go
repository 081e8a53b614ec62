package graphtext_test

import (
	"testing"

	"wb/core"
	"wb/internal/i18n"
	"wb/internal/term"
)

func TestAStatusKeepsWhatItRestsOnHoweverNarrow(t *testing.T) {
	accepted := func(proof core.Proof, flags ...core.TaskFlag) core.TaskBrief {
		return core.TaskBrief{Status: core.TaskAccepted, Version: "v1", Merged: proof != "", Proof: proof, Flags: flags}
	}
	for _, c := range []struct {
		task core.TaskBrief
		want [3]string
	}{
		{accepted(core.ProofChecked), [3]string{"● accepted into v1 · checked by wb", "● accepted · checked by wb", "● checked"}},
		{accepted(core.ProofStated), [3]string{"● accepted into v1 · stated by the acceptor", "● accepted · stated", "● stated"}},
		{accepted("", core.FlagImported), [3]string{"● accepted · imported, unverified", "● imported, unverified", "● imported"}},
		{core.TaskBrief{Status: core.TaskDone, Proof: core.ProofPending}, [3]string{"◉ done, not yet accepted · integration pending", "◉ integration pending", "◉ pending"}},
	} {
		for i, width := range []int{60, 26, 11} {
			if got := painter(term.Options{Plain: true}, i18n.English, width).Status(c.task, width); got != c.want[i] {
				t.Errorf("in %d columns the status is %q, want %q", width, got, c.want[i])
			}
		}
	}
}
