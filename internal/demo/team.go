package demo

import (
	"wb/core"
	"wb/internal/definition"
)

// shareDefinitions gives the sample an agent and a skill of its own, beside the crew that wb ships.
func (s *stage) shareDefinitions() {
	var library definition.Library
	own := func(kind core.DefinitionKind, name, file, text string) definition.Folder {
		return definition.Folder{Kind: kind, Scope: core.ScopeProject, Name: name, Dir: directory + "/.wb/" + string(kind) + "s/" + name, Files: map[string]string{file: text}}
	}
	act(s, s.wb.Definitions.Share, s.bridge, library.Share(append([]definition.Folder{
		own(core.DefinitionAgent, "critic", "AGENT.md", `---
name: critic
description: Reads a change for what its tests cannot see
host: claude
---
Try the change on Chinese text, on empty input and on very long input.
Say what you ran. Change nothing.
`),
		own(core.DefinitionSkill, "relevance", "SKILL.md", `---
name: relevance
description: 运行检索评测，并与基线比较
---
运行 make eval，把 nDCG@10 与 evals/baseline.txt 比较。相差超过 0.01 时列出变化最大的五条查询。
`),
	}, library.Folders()...)))
}

// runPipelines leaves a sequence that has completed, and a conversation that is paused.
func (s *stage) runPipelines() {
	s.rest()
	act(s, s.wb.Pipelines.Run, s.actors[person], core.PipelineRun{Title: "Draft and check the search box's help", Directory: directory, Steps: []core.PlannedStep{
		{Agent: "codex", Prompt: "Write one line of help for the search box.", OutputAs: "draft"},
		{Agent: "critic", Prompt: "Is this true of the parser? {{draft}}"},
	}})
	s.turn(nil, `Put a phrase in "quotes", and join words with AND, OR or NOT.`)
	s.turn(nil, "It is true, but it leaves out that **the operators must be in capitals**: `graph or tree` searches for three words.")

	talk := act(s, s.wb.Pipelines.Run, s.actors[person], core.PipelineRun{
		Mode: string(core.PipelineConversation), Topic: "关键词分数和向量分数该怎么合并？", Participants: []string{"claude", "codex"}, Directory: directory,
	})
	s.turn(nil, "两种分数的量纲不同，我建议按名次融合（RRF），不需要调权重。")
	s.turn(func() {
		act(s, s.wb.Pipelines.Pause, s.actors[person], core.Ref{ID: talk.ID.String()})
	}, "RRF 会丢掉“完全匹配”的优势。带引号的查询应当只用关键词分数。")
}

func (s *stage) setBudgets() {
	act(s, s.wb.Usage.SetBudget, s.actors[person], core.BudgetSet{Cost: "20"})
	act(s, s.wb.Usage.SetBudget, s.actors[person], core.BudgetSet{BudgetRef: core.BudgetRef{Scope: core.ScopeVersion, Subject: "v1.0"}, Tokens: "1M"})
}
