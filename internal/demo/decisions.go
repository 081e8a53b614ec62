package demo

import (
	"time"

	"wb/core"
)

// chooseSegmenter takes a choice through to its implementation, which implement records.
func (s *stage) chooseSegmenter() (implement func()) {
	id := s.ask(planner, core.DecisionAdd{Tasks: []string{s.ids["segment"]}, Card: core.Card{
		Title: "中文按词还是按二元组建索引？", Context: "两种做法都能搜到中文，差别在索引大小和术语的准确度。", Recommended: 1,
		Options: []core.Option{
			{Label: "分词，加用户词典", Consequence: "术语更准；词典需要有人维护。"},
			{Label: "二元组", Consequence: "无需词典；索引约大一倍。"},
		},
	}})
	s.pass(40 * time.Minute)
	act(s, s.wb.Decisions.Answer, s.actors[person], core.DecisionAnswer{ID: id, Response: core.Response{Option: 1}})
	act(s, s.wb.Decisions.Accept, s.actors[planner], core.DecisionReason{ID: id})
	return func() {
		act(s, s.wb.Decisions.Implemented, s.actors[planner], core.DecisionReason{ID: id, Why: "T-8 已验收。"})
	}
}

// askThePerson leaves a card of each kind open, and a fault.
func (s *stage) askThePerson() {
	options := []core.Option{
		{Label: "Run a model on our own GPU", Consequence: "No paper leaves the lab. Indexing takes the GPU for two nights."},
		{Label: "Use a hosted embedding service", Consequence: "Ready in an hour. Every paper is sent to the provider."},
	}
	id := s.ask(planner, core.DecisionAdd{Tasks: []string{s.ids["vectors"]}, Card: core.Card{
		Title: "Where do we compute embeddings?", Options: options, Recommended: 1,
		Context: "**v1.1** needs a vector for each of 58,000 papers. About 900 of them are unpublished drafts.",
	}})
	act(s, s.wb.Decisions.Consult, s.actors[person], core.DecisionConsult{ID: id, Text: "Could we keep only the drafts at home?"})
	consult := s.started("consult-" + id)
	s.turn(func() {
		options = append(options, core.Option{Label: "Hosted, without the drafts", Consequence: "Drafts stay private, and are found by keyword only."})
		act(s, s.wb.Decisions.Revise, consult, core.DecisionRevise{ID: id, Options: &options, Why: "The person asked about leaving the drafts out."})
	}, "Vectors from two models cannot be compared, so the drafts would have to be **left out** of search by meaning. I added that as option 3.")

	s.ask(planner, core.DecisionAdd{Card: core.Card{Title: "Two details of the query syntax guide", Questions: []core.Question{
		{Prompt: "Which language is the guide in?", Options: []core.Option{{Label: "English"}, {Label: "Chinese"}, {Label: "Both, side by side"}}, Recommended: 3},
		{Prompt: "Where does it live?", Options: []core.Option{{Label: "Behind the ? in the search box"}, {Label: "On the lab wiki"}}, Recommended: 1},
	}}})
	s.ask(indexer, core.DecisionAdd{Card: core.Card{
		Title: "Delete the two oldest index snapshots", Operation: "rm -r index/snapshots/001 index/snapshots/002",
		Impact: "Frees 11 GB, which the new index needs.", Rollback: "None. A snapshot can be rebuilt from the PDFs in 7 minutes.",
	}})
	act(s, s.wb.Incidents.Raise, s.actors[indexer], core.IncidentRaise{Name: "staging-disk", Detail: "The index volume is 94% full."})
}

func (s *stage) ask(who string, card core.DecisionAdd) string {
	return act(s, s.wb.Decisions.Add, s.actors[who], card).ID.String()
}
