package main

import "github.com/spf13/cobra"

// workbenchCommands are those that set up, run and look after a workbench.
func (a *app) workbenchCommands() []*cobra.Command {
	return []*cobra.Command{
		a.tuiCommand(), a.webCommand(), a.clusterCommand(), a.jobCommand(), a.demoCommand(), a.initCommand(), a.upCommand(), a.downCommand(), a.restartCommand(),
		a.statusCommand(), a.logsCommand(), a.serveCommand(), a.connectCommand(), a.bridgeCommand(),
		a.tokenCommand(), a.configCommand(), a.doctorCommand(), a.serviceCommand(), a.backupCommand(), a.restoreCommand(),
		a.completionCommand(), a.linkCommand(), a.linkRelayCommand(),
	}
}
