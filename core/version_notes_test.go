package core_test

import (
	"testing"

	"wb/core"
)

func TestReleaseNotesHoldAcceptedWorkAndItsDecisionsAsPlainText(t *testing.T) {
	c := newCrew(t)
	do(c.world, c.Versions.Add, c.owner, core.VersionAdd{Name: "v1", Goal: "Keep\n# reports"})
	for _, title := range []string{"Store <b>reports</b> [here](x)", "Try a cache", "Given up"} {
		do(c.world, c.Tasks.Add, c.owner, core.TaskAdd{Title: title, Version: "v1"})
	}
	notes := func() string { return do(c.world, c.Versions.Show, c.ann, core.Ref{ID: "v1"}).Notes }
	equal(c.world, "notes with nothing accepted", notes(), "")
	c.open(c.boss, twoOptions("T-3"))
	choice := c.open(c.boss, twoOptions("T-1"))
	c.answer(choice, core.Response{Option: 1, Text: "one *file*"})
	do(c.world, c.Decisions.Accept, c.boss, core.DecisionReason{ID: choice})
	c.report(c.ann, "T-1")
	c.report(c.ann, "T-2")
	do(c.world, c.Tasks.Accept, c.boss, accepting("T-1"))
	c.says(notes(), "Not released yet: 1 of 3 tasks accepted.")
	unmerged := accepting("T-2")
	unmerged.NoMerge = true
	do(c.world, c.Tasks.Accept, c.boss, unmerged)
	do(c.world, c.Tasks.Cancel, c.boss, core.TaskReason{ID: "T-3"})

	do(c.world, c.Versions.Release, c.boss, core.Ref{ID: "v1"})

	equal(c.world, "notes", notes(), `# v1

Released on 2026-12-01.

Goal: Keep # reports

## Accepted work

- **Store \<b\>reports\</b\> \[here\](x)** (T-1, stated by the acceptor)
  Reported: it works
- **Try a cache** (T-2, stated by the acceptor, not merged)
  Reported: it works

## Decisions

- **Which store?** (D-2, for T-1)
  Chosen: SQLite: one \*file\*`)
}
