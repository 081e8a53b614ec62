package bridge

import (
	"wb/bridge/internal/host"
	"wb/internal/eval"
)

// observe gives Config.Observe a turn's tool calls, whose arguments the server is never told.
func (b *bridge) observe(j *job, p host.Progress) {
	if b.Observe == nil {
		return
	}
	turn := eval.Turn{Session: j.Session.Name, Message: j.Message.ID, ModelCalls: p.ModelCalls, ToolsHidden: b.refuseUnable(j.Session.Host, host.AbilitySteps) != nil}
	masker := b.masker()
	for _, step := range p.Steps {
		turn.Tools = append(turn.Tools, eval.ToolCall{Name: step.Tool, Kind: step.Kind, Title: masker.Unfinished(step.Title), Input: masker.Text(step.Input), Failed: step.Failed})
	}
	b.Observe(turn)
}
