package main

import (
	"strings"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) escalateCommand() *cobra.Command {
	var in core.Escalate
	cmd := &cobra.Command{
		Use:   "escalate [TEXT]",
		Short: "Send a matter one level up",
		Long: `Send a matter one level up: from an executor to the deputy, then the controller, then the person.
To pass on one that reached you, give its correlation id. With the server away it waits in the outbox.`,
		Example: `wb escalate --kind scope --task T-12 "The export also needs a schema change"
wb escalate --kind blocker --correlation disk-1 --urgent "The results disk is full"`,
	}
	readText := a.textArgument(cmd)
	cmd.Flags().StringVar(&in.Kind, "kind", "", "its `KIND`: blocker, conflict, scope, acceptance or major; required")
	cmd.Flags().StringVar(&in.Task, "task", "", "the `ID` of the task that it concerns")
	cmd.Flags().StringVar(&in.Correlation, "correlation", "", "the `ID` that names the matter on its way up; you escalate each once")
	cmd.Flags().BoolVar(&in.Urgent, "urgent", false, "go on to the controller if the deputy is out of contact")
	_ = cmd.RegisterFlagCompletionFunc("kind", completeWords("blocker", "conflict", "scope", "acceptance", "major"))
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if in.Text, err = readText(args); err != nil {
			return err
		}
		if strings.TrimSpace(in.Kind) == "" {
			return core.Errorf(core.Invalid, "--kind is missing; give blocker, conflict, scope, acceptance or major")
		}
		return show(cmd, a, api.Escalate, in, func(n core.Notice) {
			a.out.row(a.out.id(n.ID), a.out.muted(string(n.Status)), cell{text: "to " + n.To}, cell{text: escalationRemarks(n.Escalation)})
		})
	}
	return cmd
}

func escalationRemarks(e *core.Escalation) string {
	if e == nil {
		return ""
	}
	return join([]string{e.Kind, "correlation " + e.Correlation, onlyIf(e.Urgent, "urgent"), onlyIf(e.SkippedDeputy, "the deputy is out of contact")})
}
