package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/skill"
)

func (a *app) skillCommand() *cobra.Command {
	install := &cobra.Command{
		Use:   "install",
		Short: "Install wb's skills, and Codex's sandbox rule",
		Long: `Install wb's skills where Codex and Claude Code look for them, and the rule that lets wb's agent
verbs, and nothing else, out of Codex's sandbox. A file that you changed is kept.`,
		Example: `wb skill install
wb skill install --dry-run`,
	}
	dryRun := install.Flags().Bool("dry-run", false, "only list the files that would change")
	install.RunE = func(cmd *cobra.Command, _ []string) error {
		if *dryRun {
			return a.changeSkill(cmd, skill.Files, "Nothing was changed.")
		}
		return a.changeSkill(cmd, skill.Install, "The skill is installed. An agent that is already open sees it after a restart.")
	}
	cmd := noun("skill", "Teach agents to use wb, and define skills of your own", install, &cobra.Command{
		Use:     "uninstall",
		Short:   "Remove wb's skills and the rule",
		Example: "wb skill uninstall",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.changeSkill(cmd, skill.Uninstall, "What wb installed is removed.")
		},
	})
	cmd.AddCommand(a.definitionVerbs(core.DefinitionSkill)...)
	return cmd
}

func (a *app) changeSkill(cmd *cobra.Command, change func(getenv func(string) string) ([]skill.File, error), summary string) error {
	if err := a.agent.refuse("`" + cmd.CommandPath() + "`"); err != nil {
		return err
	}
	// What was done before a failure is printed too.
	files, err := change(os.Getenv)
	list := map[string]any{"items": append([]skill.File{}, files...), "total": len(files), "next": ""}
	return errors.Join(err, a.print(list, func() {
		a.out.table(rowsOf(files, func(file skill.File) []cell {
			if file.Action == skill.Keep {
				return []cell{{string(file.Action), a.out.theme.Warn}, {text: file.Path + " (yours differs from wb's, and is left alone)"}}
			}
			return []cell{a.out.muted(string(file.Action)), {text: file.Path}}
		}))
		if err == nil {
			a.out.line("%s", summary)
		}
	}))
}
