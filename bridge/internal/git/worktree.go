package git

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// registry guards git's list of worktrees: a command that reads it fails on an entry that is half written.
var registry sync.Mutex

type worktree struct {
	path, ref string
	// unfinished says that the command which was making it never ended.
	unfinished bool
}

func (r Repo) register(ctx context.Context, args ...string) (string, error) {
	registry.Lock()
	defer registry.Unlock()
	return r.run(ctx, append([]string{"worktree"}, args...)...)
}

func (r Repo) worktrees(ctx context.Context) (all []worktree, err error) {
	out, err := r.register(ctx, "list", "--porcelain")
	for line := range strings.SplitSeq(out, "\n") {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "worktree":
			all = append(all, worktree{path: value})
		case "branch":
			all[len(all)-1].ref = value
		case "locked":
			all[len(all)-1].unfinished = value == "initializing"
		}
	}
	return all, err
}

// Worktree gives the repository's checkout at path, which has no symbolic links, and reports whether it is there.
func (r Repo) Worktree(ctx context.Context, path string) (Repo, bool, error) {
	if !exists(filepath.Join(path, ".git")) {
		return r, false, nil
	}
	// Git would take its config, and the commands named there, from wherever the checkout now points.
	var common [2]os.FileInfo
	for i, checkout := range []Repo{r, r.at(path)} {
		dir, err := checkout.run(ctx, "rev-parse", "--git-common-dir")
		if err == nil {
			common[i], err = os.Stat(absolute(checkout.Root, dir))
		}
		if err != nil {
			return r, false, err
		}
	}
	if !os.SameFile(common[0], common[1]) {
		return r, false, fmt.Errorf("%s is not a worktree of %s", path, r.Root)
	}
	return r.at(path), true, nil
}

// AddWorktree checks a branch out at path, first cutting it at start if there is none. A worktree
// that is there already is left as it is.
func (r Repo) AddWorktree(ctx context.Context, path, branch, start string) error {
	known, err := r.worktrees(ctx)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(known, func(w worktree) bool { return w.path == path }); i >= 0 {
		if exists(path) && !known[i].unfinished {
			return nil
		}
		if err := r.Discard(ctx, path); err != nil {
			return err
		}
	}
	existing, err := r.First(ctx, branch)
	if err == nil && existing.Tip != "" {
		_, err = r.register(ctx, "add", path, branch)
	} else if err == nil {
		_, err = r.register(ctx, "add", "--no-track", "-b", branch, path, start)
	}
	return err
}

// RemoveWorktree removes a worktree and its branch, if all their work is in one of the branches
// given. Otherwise it says why not.
func (r Repo) RemoveWorktree(ctx context.Context, path, branch string, merged ...Branch) (kept string, err error) {
	own, err := r.First(ctx, branch)
	if err != nil {
		return "", err
	}
	checkout, there, err := r.Worktree(ctx, path)
	head := ""
	if there {
		var files []string
		if files, err = checkout.Uncommitted(ctx); len(files) > 0 {
			return "it has uncommitted changes in " + Some(files), nil
		} else if err == nil {
			head, err = checkout.Resolve(ctx, "HEAD")
		}
	}
	if err != nil {
		return "", err
	}
	for _, commit := range []string{own.Tip, head} {
		if commit != "" && !slices.ContainsFunc(merged, func(b Branch) bool { holds, _ := r.Holds(ctx, b.Tip, commit); return holds }) {
			return "it has commits that are not in " + merged[0].Name, nil
		}
	}
	known, err := r.worktrees(ctx)
	if err == nil && slices.ContainsFunc(known, func(w worktree) bool { return w.path == path }) {
		_, err = r.register(ctx, "remove", path)
	}
	elsewhere := slices.ContainsFunc(known, func(w worktree) bool { return w.path != path && w.ref == ref(branch) })
	if err == nil && own.Tip != "" && !elsewhere {
		_, err = r.run(ctx, "update-ref", "-d", ref(branch), own.Tip)
	}
	return "", err
}

// Discard removes a worktree, whatever is in it.
func (r Repo) Discard(ctx context.Context, path string) error {
	if err := os.RemoveAll(path); err != nil {
		return err
	}
	_, err := r.register(ctx, "remove", "--force", "--force", path)
	return err
}

// DiscardStray is Discard for a worktree whose repository is not known, and may be gone. Its arguments are as for Open.
func DiscardStray(ctx context.Context, program string, env []string, path string) error {
	r, err := Open(ctx, program, env, path)
	// Without its .git, the folder would pass for a part of any repository that holds the home.
	if err != nil || r.Root != path {
		return os.RemoveAll(path)
	}
	common, err := r.run(ctx, "rev-parse", "--git-common-dir")
	if err != nil {
		return err
	}
	return r.at(absolute(path, common)).Discard(ctx, path)
}

// WorktreesIn lists the worktrees that lie directly in dir.
func (r Repo) WorktreesIn(ctx context.Context, dir string) (paths []string, err error) {
	known, err := r.worktrees(ctx)
	for _, w := range known {
		if filepath.Dir(w.path) == dir {
			paths = append(paths, w.path)
		}
	}
	return paths, err
}

// Writable lists the folders that git writes to commit or merge in the worktree at path, on a branch
// that starts with prefix. They hold no config, hook or other branch. It makes those that are missing,
// as packing refs removes an empty one.
func Writable(path, prefix string) []string {
	pointer, _ := os.ReadFile(filepath.Join(path, ".git"))
	own, linked := strings.CutPrefix(strings.TrimSpace(string(pointer)), "gitdir: ")
	own = absolute(path, own)
	if !linked || filepath.Base(filepath.Dir(own)) != "worktrees" || !exists(filepath.Join(own, "gitdir")) {
		return nil
	}
	common := filepath.Dir(filepath.Dir(own))
	dirs := []string{path, own, filepath.Join(common, "objects")}
	for _, refs := range []string{ref(prefix), filepath.Join("logs", ref(prefix))} {
		if dir := filepath.Join(common, refs); os.MkdirAll(dir, 0o777) == nil {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
