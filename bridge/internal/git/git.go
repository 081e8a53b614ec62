// Package git does what wb needs of a repository, by running the git program.
//
// It runs no hook and reaches no remote, and only Land changes the person's own checkout.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

// Repo is a repository, seen from one of its checkouts.
type Repo struct {
	program string
	env     []string
	// Root is the top of the checkout.
	Root string
}

// Open finds the checkout that holds dir. Its Root is empty if there is none. program is git's path,
// and env its environment.
func Open(ctx context.Context, program string, env []string, dir string) (Repo, error) {
	elsewhere := []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_NAMESPACE"}
	env = slices.DeleteFunc(slices.Clone(env), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(elsewhere, name)
	})
	r := Repo{program, append(env, "LC_ALL=C", "GIT_TERMINAL_PROMPT=0", "GIT_OPTIONAL_LOCKS=0"), dir}
	root, err := r.run(ctx, "rev-parse", "--show-toplevel")
	// Git exits with 128 for this and for any other fatal error, such as a repository that is another user's.
	if err != nil && strings.Contains(err.Error(), "not a git repository") {
		err = nil
	}
	return r.at(root), err
}

func (r Repo) at(root string) Repo { return Repo{r.program, r.env, root} }

func (r Repo) command(ctx context.Context, args ...string) *exec.Cmd {
	var settings []string
	for _, setting := range []string{"core.hooksPath=/dev/null", "core.fsmonitor=", "gc.auto=0", "maintenance.auto=false", "commit.gpgSign=false", "rerere.enabled=false"} {
		settings = append(settings, "-c", setting)
	}
	cmd := exec.CommandContext(ctx, r.program, append(settings, args...)...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = r.Root, r.env, 5*time.Second
	// Git removes its lock files on this signal.
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	return cmd
}

// run gives a command's output without its last newline.
func (r Repo) run(ctx context.Context, args ...string) (string, error) {
	out, err := r.command(ctx, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("git %s: %s (%w)", args[0], bytes.TrimSpace(exit.Stderr), err)
	}
	if err != nil {
		return "", fmt.Errorf("git %s: %w", args[0], err)
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}

// ask is run for a command that answers no by exiting with 1.
func (r Repo) ask(ctx context.Context, args ...string) (out string, yes bool, err error) {
	out, err = r.run(ctx, args...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return "", false, nil
	}
	return out, err == nil, err
}

// list is run for a command that ends each item with a NUL.
func (r Repo) list(ctx context.Context, args ...string) ([]string, error) {
	out, err := r.run(ctx, args...)
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}

// Resolve gives the full id of the commit that a name stands for, or nothing if there is none.
func (r Repo) Resolve(ctx context.Context, name string) (string, error) {
	if name == "" || strings.HasPrefix(name, "-") || strings.HasPrefix(name, "^") {
		return "", nil
	}
	id, _, err := r.ask(ctx, "rev-parse", "--verify", "--quiet", name+"^{commit}")
	return id, err
}

// Holds reports whether commit is tip or one of its ancestors. Both are ids.
func (r Repo) Holds(ctx context.Context, tip, commit string) (bool, error) {
	_, holds, err := r.ask(ctx, "merge-base", "--is-ancestor", commit, tip)
	return holds, err
}

// Branch is a branch as it stood when it was read.
type Branch struct{ Name, Tip string }

func ref(branch string) string { return "refs/heads/" + branch }

// First gives the first of some branches that exists, or a Branch with no Tip.
func (r Repo) First(ctx context.Context, names ...string) (Branch, error) {
	for _, name := range names {
		// Unlike rev-parse, this reads no range or other expression into a name.
		if _, found, err := r.ask(ctx, "show-ref", "--verify", "--quiet", ref(name)); err != nil {
			return Branch{}, err
		} else if found {
			tip, err := r.Resolve(ctx, ref(name))
			return Branch{name, tip}, err
		}
	}
	return Branch{}, nil
}

// Base gives the branch named, or with no name main, master or the one that is checked out.
func (r Repo) Base(ctx context.Context, name string) (Branch, error) {
	names := []string{name}
	if name == "" {
		current, err := r.current(ctx)
		if err != nil {
			return Branch{}, err
		}
		names = []string{"main", "master", current}
	}
	base, err := r.First(ctx, names...)
	switch {
	case err != nil || base.Tip != "":
		return base, err
	case name != "":
		return base, fmt.Errorf("%s has no branch %s; correct `base` in config.toml", r.Root, name)
	}
	return base, fmt.Errorf("%s has no branch to start from; make a first commit, or set `base` in config.toml", r.Root)
}

// current is the branch that is checked out, or nothing.
func (r Repo) current(ctx context.Context) (string, error) {
	head, _, err := r.ask(ctx, "symbolic-ref", "--quiet", "HEAD")
	return strings.TrimPrefix(head, ref("")), err
}

// Move points a branch at a commit if it still stands where it was read, and reports whether it
// did. One with no Tip must not exist yet.
func (r Repo) Move(ctx context.Context, branch Branch, to string) (bool, error) {
	checkouts, err := r.worktrees(ctx)
	if err != nil {
		return false, err
	}
	if i := slices.IndexFunc(checkouts, func(w worktree) bool { return w.ref == ref(branch.Name) }); i >= 0 {
		return false, fmt.Errorf("%s is checked out in %s, and wb moves no branch under a checkout; run `git switch --detach` there", branch.Name, checkouts[i].path)
	}
	if _, err = r.run(ctx, "update-ref", "-m", "wb", ref(branch.Name), to, branch.Tip); err != nil {
		if now, _ := r.Resolve(ctx, ref(branch.Name)); now != branch.Tip && ctx.Err() == nil {
			return false, nil
		}
	}
	return err == nil, err
}

// Uncommitted names the files that differ from the checkout's commit, new ones included.
func (r Repo) Uncommitted(ctx context.Context) ([]string, error) { return r.status(ctx, "normal") }

func (r Repo) status(ctx context.Context, untracked string) ([]string, error) {
	files, err := r.list(ctx, "status", "--porcelain", "-z", "--no-renames", "--untracked-files="+untracked)
	for i := range files {
		files[i] = files[i][len("XY "):]
	}
	return files, err
}

// Some names a few files for a message.
func Some(files []string) string {
	const named = 5
	if len(files) <= named {
		return strings.Join(files, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(files[:named], ", "), len(files)-named)
}
