package demo

import (
	"bytes"
	"encoding/json"
	"io"

	"wb/core"
)

const similarSpec = `# Similar papers

Each result gets a **Similar** link, which lists ten papers close to it in meaning.

- A paper is never similar to another version of itself.
- Chinese and English papers are mixed, by score alone.
- The list comes in under 100 ms, from vectors that are already stored.

Not in scope: suggestions from what a person has read.`

const alertsPlan = `# Alerts for new papers

A person saves a query, and hears once a week of new papers that match it.

` + "```yaml tasks" + `
tasks:
  - {key: save, title: Save a query, version: v1.1}
  - {key: digest, title: Send the weekly digest, version: v1.1, needs: [save]}
` + "```"

// writeSpecs leaves a spec that is approved, after a comment, and a plan that waits for its sign-off.
func (s *stage) writeSpecs() {
	spec := act(s, s.wb.Specs.Add, s.actors[planner], core.SpecAdd{Name: "similar-papers", Text: similarSpec, Submit: true})
	asked := act(s, s.wb.Specs.Comment, s.actors[person], core.SpecCommentAdd{ID: spec.Name, Text: "Does a preprint count as another version?"})
	act(s, s.wb.Specs.Comment, s.actors[planner], core.SpecCommentAdd{ID: spec.Name, Text: "Yes, where the two share a DOI or an arXiv id.", ReplyTo: asked.Number})
	act(s, s.wb.Decisions.Answer, s.actors[person], core.DecisionAnswer{ID: spec.Signoff.String(), Response: core.Response{Verdict: core.VerdictApprove}})
	act(s, s.wb.Specs.Add, s.actors[planner], core.SpecAdd{Name: "alerts", Text: alertsPlan, Submit: true})
}

// addSchedules leaves one that has run once, and one that is paused.
func (s *stage) addSchedules() {
	s.rest()
	nightly := act(s, s.wb.Schedules.Add, s.actors[person], core.ScheduleAdd{
		Text: "Run make eval, and say if nDCG@10 moved by more than 0.01.", ScheduleTarget: core.ScheduleTarget{Session: evals},
		ScheduleTiming: core.ScheduleTiming{Cron: "0 2 * * *", Zone: "Asia/Shanghai"},
	})
	act(s, s.wb.Schedules.Run, s.actors[person], core.Ref{ID: nightly.ID.String()})
	s.turn(nil, "nDCG@10 is **0.71** over 150 English queries: unchanged.")
	disk := act(s, s.wb.Schedules.Add, s.actors[person], core.ScheduleAdd{
		Text: "检查索引磁盘的剩余空间", ScheduleTarget: core.ScheduleTarget{Session: indexer}, ScheduleTiming: core.ScheduleTiming{Every: "6h"}, Missed: "skip",
	})
	act(s, s.wb.Schedules.Pause, s.actors[person], core.Ref{ID: disk.ID.String()})
}

// importOldWork brings in a closed task from another tracker, and an open one that needs it.
func (s *stage) importOldWork() {
	var lines bytes.Buffer
	for _, row := range []core.ForeignRow{
		{Origin: core.Origin{ID: "ps-4f2"}, State: "closed", Title: "Crawl the lab's shared drive"},
		{Origin: core.Origin{ID: "ps-9c1"}, State: "open", Title: "Skip duplicate PDFs in the crawl", Needs: []string{"ps-4f2"}},
	} {
		if row.Origin.Source, row.Kind = "beads", "task"; s.err == nil {
			s.err = json.NewEncoder(&lines).Encode(core.TransferRow{Foreign: &row})
		}
	}
	act[io.Reader](s, s.wb.Transfers.Import, s.actors[person], &lines)
}
