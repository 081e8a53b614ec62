package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/config"
	"wb/internal/home"
)

func (a *app) configCommand() *cobra.Command {
	return noun("config", "Read and change this workbench's private settings", a.configShow(), a.configCheck(), a.configSet(), a.configEdit())
}

// homeToMend also finds a home whose config is at fault.
func (a *app) homeToMend(cmd *cobra.Command) (*home.Home, error) {
	h, err := a.personsHome(cmd)
	if fault, ok := errors.AsType[*home.ConfigError](err); ok {
		return fault.Home, nil
	}
	return h, err
}

func (a *app) configShow() *cobra.Command {
	return &cobra.Command{
		Use:     "show",
		Short:   "Print the settings that config.toml holds",
		Long:    "Print the settings that config.toml holds. The values of a host's env, which may be keys, are hidden.",
		Example: "wb config show",
		RunE: func(cmd *cobra.Command, _ []string) error {
			h, err := a.personsHome(cmd)
			if err != nil {
				return err
			}
			settings, text, err := config.Show(h.ConfigFile())
			if err != nil {
				return err
			}
			return a.print(map[string]any{"config_file": h.ConfigFile(), "settings": settings}, func() {
				a.out.aside("# %s", h.ConfigFile())
				a.out.text(text)
			})
		},
	}
}

func (a *app) configCheck() *cobra.Command {
	return &cobra.Command{
		Use:   "check [FILE]",
		Short: "Say whether the config, or another file, is valid",
		Example: `wb config check
wb config check draft.toml`,
		ValidArgsFunction: completeFiles,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				h, err := a.personsHome(cmd)
				if err != nil {
					return err
				}
				args = []string{h.ConfigFile()}
			} else if err := a.agent.refuse("`wb config`"); err != nil {
				return err
			}
			if _, err := config.Load(args[0]); err != nil {
				return core.Errorf(core.Invalid, "%v", err)
			}
			return a.print(map[string]any{"config_file": args[0], "valid": true}, func() { a.out.line("%s is valid", args[0]) })
		},
	}
}

func (a *app) configSet() *cobra.Command {
	return &cobra.Command{
		Use:   "set KEY VALUE",
		Short: "Change one setting, if the result is valid",
		Long:  "Change one setting, if the result is valid. VALUE is plain text, or TOML such as true, 8800 or ['/a', '/b'].",
		Example: `wb config set language zh
wb config set cluster.slurm.enabled true`,
		RunE: func(cmd *cobra.Command, args []string) error {
			h, err := a.homeToMend(cmd)
			if err != nil {
				return err
			}
			text, err := config.WithTyped(h.ConfigFile(), args[0], args[1])
			if err == nil {
				err = h.SaveConfig(text)
			}
			if err != nil {
				return err
			}
			return a.saved(h)
		},
	}
}

func (a *app) saved(h *home.Home) error {
	return a.print(map[string]string{"config_file": h.ConfigFile()}, func() {
		a.out.line("saved %s", h.ConfigFile())
		if running(h, serverProcess) || running(h, linkProcess) {
			a.out.aside("Most settings take effect after `wb restart`.")
		}
	})
}

func (a *app) configEdit() *cobra.Command {
	return &cobra.Command{
		Use:     "edit",
		Short:   "Open the config in your editor, and save it if it is valid",
		Long:    "Open a draft of the config in VISUAL or EDITOR, and save it if it is valid. A draft that is not is kept, and opened next time.",
		Example: "wb config edit",
		RunE: func(cmd *cobra.Command, _ []string) error {
			h, err := a.homeToMend(cmd)
			if err != nil {
				return err
			}
			if err := a.requireEditor("use `wb config set KEY VALUE`"); err != nil {
				return err
			}
			draft, err := openDraft(h)
			if err != nil {
				return fmt.Errorf("make a draft of the config: %w", err)
			}
			for {
				if err := runEditor(cmd.Context(), draft); err != nil {
					return fmt.Errorf("%w; the draft is %s", err, draft)
				}
				text, err := config.Read(draft)
				if err == nil {
					err = h.SaveConfig(text)
				}
				if err == nil {
					return errors.Join(os.Remove(draft), a.saved(h))
				}
				if warn("%v", err); !a.confirm("Edit it again?") {
					return core.Errorf(core.Invalid, "nothing was saved; `wb config edit` goes on with your draft, %s", draft)
				}
			}
		},
	}
}

// openDraft goes on with an earlier draft, unless the config has changed since: that one is set aside.
func openDraft(h *home.Home) (string, error) {
	path := filepath.Join(h.Dir, "config.draft.toml")
	current, err := os.Stat(h.ConfigFile())
	if err != nil {
		return "", err
	}
	if draft, err := os.Stat(path); err == nil {
		if !draft.ModTime().Before(current.ModTime()) {
			return path, nil
		}
		if err := os.Rename(path, path+".old"); err != nil {
			return "", err
		}
		warn("the config has changed since your last draft, which is now %s.old", path)
	}
	return path, copyFile(h.ConfigFile(), path)
}
