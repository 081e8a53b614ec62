package main

import "github.com/spf13/cobra"

func (a *app) transferCommands() []*cobra.Command {
	return []*cobra.Command{a.usageCommand(), a.budgetCommand(), a.fileCommand(), a.importCommand(), a.exportCommand()}
}
