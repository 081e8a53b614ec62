package main

import "github.com/spf13/cobra"

func (a *app) scheduleCommands() []*cobra.Command {
	return []*cobra.Command{a.scheduleCommand(), a.specCommand()}
}
