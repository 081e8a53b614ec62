package bridge

import (
	"cmp"
	"errors"
	"path/filepath"

	"wb/bridge/internal/workspace"
	"wb/core"
	"wb/internal/config"
	"wb/internal/shell"
)

func (b *bridge) operateFile(j *job, result *core.OrderResult) error {
	file, err := b.useFile(j.File)
	refusal, refused := errors.AsType[*core.Error](err)
	if err != nil && !refused {
		return err
	}
	result.Details = &core.OrderDetails{File: &core.FileResult{File: file, Refusal: refusal}}
	return nil
}

func (b *bridge) useFile(order *core.FileOrder) (core.File, error) {
	settings, err := b.settings()
	if err != nil {
		return core.File{}, err
	}
	if !settings.Files.Readable() {
		return core.File{}, core.Errorf(core.Forbidden, "this bridge shows no files; on its machine, run `wb config set files.access read`")
	}
	root, err := allowedDirectory(order.Directory, b.directories(settings))
	if err != nil {
		return core.File{}, core.Errorf(core.Forbidden, "%v", err)
	}
	w := workspace.Workspace{Root: root, Sealed: b.sealedPaths(settings), Worktrees: b.worktrees(), Mask: b.masker().Text}
	if !settings.Files.Editable() {
		w.ReadOnly = "editing is off; on the bridge's machine, run `wb config set files.access edit`"
	}
	if order.Revision == "" {
		return w.Show(order.Path)
	}
	return w.Save(order.Path, order.Text, order.Revision)
}

// sealedPaths lists wb's and the hosts' own folders that no name gives away, and the main config
// in each, which is often a link into a repository of dotfiles.
func (b *bridge) sealedPaths(settings config.Bridge) []string {
	sealed, environments := []string{b.Home, filepath.Join(b.Home, "config.toml"), b.DataDir}, [][]string{b.Env}
	for _, h := range settings.Hosts {
		environments = append(environments, override(b.Env, h.Env))
	}
	for _, env := range environments {
		under := func(variable, usual, name string) string {
			return filepath.Join(cmp.Or(shell.Getenv(env, variable), filepath.Join(shell.Getenv(env, "HOME"), usual)), name)
		}
		sealed = append(sealed,
			under("XDG_STATE_HOME", ".local/state", "wb"), under("XDG_CONFIG_HOME", ".config", "wb"),
			under("CODEX_HOME", ".codex", ""), under("CODEX_HOME", ".codex", "config.toml"),
			under("CLAUDE_CONFIG_DIR", ".claude", ""), under("CLAUDE_CONFIG_DIR", ".claude", "settings.json"),
			under("XDG_CONFIG_HOME", ".config", "opencode"), under("XDG_DATA_HOME", ".local/share", "opencode"),
			shell.Getenv(env, "OPENCODE_CONFIG_DIR"), shell.Getenv(env, "OPENCODE_CONFIG"))
	}
	return sealed
}
