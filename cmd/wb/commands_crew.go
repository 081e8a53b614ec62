package main

import (
	"github.com/spf13/cobra"

	"wb/core"
)

func (a *app) crewCommands() []*cobra.Command {
	return []*cobra.Command{
		noun("agent", "Define agents: instructions, skills and tools for a host", a.definitionVerbs(core.DefinitionAgent)...),
		noun("crew", "Define teams of agents, and start them", append([]*cobra.Command{a.crewUp()}, a.definitionVerbs(core.DefinitionCrew)...)...),
		a.dispatchCommand(),
		noun("eval", "Test an agent, a skill or a crew against cases", a.evalRun()),
	}
}
