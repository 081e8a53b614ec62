package main

import "github.com/spf13/cobra"

func (a *app) pipelineCommands() []*cobra.Command {
	return []*cobra.Command{a.askCommand(), a.pipelineCommand()}
}
