package bridge

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"wb/bridge/internal/git"
	"wb/core"
	"wb/internal/config"
	"wb/internal/home"
)

// gitJob is a git order in one repository. It journals no attempt, since each step is safe to
// repeat: after a crash it runs again, and the refs say what is left to do.
type gitJob struct {
	*job
	bridge   *bridge
	settings config.Repo
	// repo has no Root outside a git repository. Otherwise settings.Path lies at inner below it.
	repo  git.Repo
	inner string
}

// reportFault is something wrong with a report, which its author can put right.
type reportFault string

func (f reportFault) Error() string { return string(f) }

func (b *bridge) operateGit(j *job, result *core.OrderResult) error {
	answer := &core.GitResult{}
	result.Details = &core.OrderDetails{Git: answer}
	switch j.Git.Action {
	case core.GitLand:
		return b.land(j, answer)
	case core.GitStop:
		b.stopGit(j.Git.Order)
		return nil
	}
	g, err := b.openRepo(j, j.Git.Repo)
	if err != nil {
		return err
	}
	if answer.NoGit = g.repo.Root == ""; answer.NoGit && j.Git.TaskBranch != "" && j.Git.Action != core.GitStart {
		return fmt.Errorf("%s is no longer in a git repository, so %s cannot be found; correct its path in config.toml", g.settings.Path, j.Git.TaskBranch)
	}
	switch j.Git.Action {
	case core.GitStart:
		err = g.start(answer)
	case core.GitRemove:
		answer.Kept, err = g.remove()
	case core.GitDiff:
		answer.Diff, err = g.diff()
	case core.GitCheck, core.GitIntegrate:
		answer.Check, err = g.verify()
	default:
		err = unsupported(fmt.Sprintf("this bridge (wb %s) cannot %s in git; update it", b.Version, j.Git.Action))
	}
	if fault, ok := errors.AsType[reportFault](err); ok {
		answer.Fault, err = b.masker().Text(string(fault)), nil
	}
	// What was cut short by the bridge's end is no verdict on the work.
	return cmp.Or(j.ctx.Err(), err)
}

func (b *bridge) stopGit(order string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if j := b.jobs[order]; j != nil && j.Kind == core.OrderGit {
		j.stop(errStopped)
	}
}

func (b *bridge) openRepo(j *job, name string) (*gitJob, error) {
	settings, err := b.settings()
	if err != nil {
		return nil, err
	}
	g := &gitJob{job: j, bridge: b}
	if g.settings, err = settings.Repo(name); err != nil {
		return nil, err
	}
	project, err := home.ProjectAt(g.settings.Path)
	if err != nil {
		return nil, fmt.Errorf("%s is not a directory on the bridge's machine; correct it in config.toml", g.settings.Path)
	}
	if !project.Repository {
		return g, nil
	}
	program := lookPath("git", b.Env)
	if program == "" {
		return nil, errors.New("git is not on the bridge's PATH")
	}
	// A .git need not be a repository: Codex's sandbox puts an empty one in each folder that it opens.
	repo, err := git.Open(j.ctx, program, hostEnv(b.Env, nil), project.Here)
	if err != nil || repo.Root == "" || (home.Project{Root: repo.Root}).TooWide() {
		return g, err
	}
	g.repo = repo
	g.inner, err = filepath.Rel(repo.Root, project.Here)
	return g, err
}

// worktrees is the folder of the tasks' worktrees, in which agents may always run.
func (b *bridge) worktrees() string { return b.inHome("worktrees") }

// inHome gives a path in the home as git would, with no symbolic link.
func (b *bridge) inHome(names ...string) string {
	dir, _ := resolveDirectory(b.Home)
	return filepath.Join(cmp.Or(dir, b.Home), filepath.Join(names...))
}

// writable lists what a sandbox must open, besides directory, for an agent to commit there. It is
// empty unless that is in a task's worktree.
func (b *bridge) writable(directory string) []string {
	inner, err := filepath.Rel(b.worktrees(), directory)
	if err != nil || !filepath.IsLocal(inner) {
		return nil
	}
	name, _, _ := strings.Cut(inner, string(filepath.Separator))
	return git.Writable(filepath.Join(b.worktrees(), name), core.TaskBranchPrefix)
}

func (g *gitJob) worktreePath() (string, error) {
	name, _ := strings.CutPrefix(g.Git.TaskBranch, core.TaskBranchPrefix)
	if name == g.Git.TaskBranch || !regexp.MustCompile(`^T-[0-9a-z-]+$`).MatchString(name) {
		return "", fmt.Errorf("%q is not a task's branch", g.Git.TaskBranch)
	}
	return filepath.Join(g.bridge.worktrees(), name), nil
}

// target gives the integration branch or, until that is cut, the branch that it would be cut from.
func (g *gitJob) target() (git.Branch, error) {
	names := append([]string{g.Git.Branch}, g.Git.From...)
	if i := slices.IndexFunc(names, func(name string) bool { return name != "" && !strings.HasPrefix(name, "wb/") }); i >= 0 {
		return git.Branch{}, fmt.Errorf("%q is not an integration branch", names[i])
	}
	if branch, err := g.repo.First(g.ctx, names...); err != nil || branch.Tip != "" {
		return branch, err
	}
	return g.repo.Base(g.ctx, g.settings.Base)
}

// cut is target, but first makes the integration branch if the task has a version.
func (g *gitJob) cut() (git.Branch, error) {
	from, err := g.target()
	if err != nil || g.Git.Branch == "" || from.Name == g.Git.Branch {
		return from, err
	}
	if _, err := g.repo.Move(g.ctx, git.Branch{Name: g.Git.Branch}, from.Tip); err != nil {
		return from, err
	}
	return g.target()
}

func (g *gitJob) start(answer *core.GitResult) error {
	if g.Git.Check != "" {
		if _, err := g.settings.Check(g.Git.Check); err != nil {
			return err
		}
	}
	if answer.NoGit {
		answer.Directory = g.settings.Path
		return g.bridge.allows(answer.Directory)
	}
	path, err := g.worktreePath()
	if err != nil {
		return err
	}
	from, err := g.cut()
	if err != nil {
		return err
	}
	if err := g.repo.AddWorktree(g.ctx, path, g.Git.TaskBranch, from.Tip); err != nil {
		return err
	}
	answer.Directory, answer.From = filepath.Join(path, g.inner), from.Name
	if err := os.MkdirAll(answer.Directory, 0o777); err != nil || g.settings.Setup == "" {
		return err
	}
	var setup core.CheckOutcome
	if err := g.shell(answer.Directory, g.settings.Setup, &setup); err != nil || setup.Status.Good() {
		return err
	}
	return fmt.Errorf("the set-up command failed in %s: %s", answer.Directory, strings.TrimSpace(setup.Why+"\n"+tail(setup.Output, 1000)))
}

func (g *gitJob) remove() (kept string, err error) {
	path, err := g.worktreePath()
	if err != nil {
		return "", err
	}
	g.awaitRelease()
	target, err := g.target()
	if err != nil {
		return "", err
	}
	base, err := g.repo.Base(g.ctx, g.settings.Base)
	if err != nil {
		return "", err
	}
	return g.repo.RemoveWorktree(g.ctx, path, g.Git.TaskBranch, target, base)
}

// awaitRelease waits for the order's session to be archived on its host, which needs its directory.
func (g *gitJob) awaitRelease() {
	g.bridge.mu.Lock()
	var releases []*job
	for _, other := range g.bridge.jobs {
		if other.Kind == core.OrderRelease && other.Session.ID == g.Session.ID {
			releases = append(releases, other)
		}
	}
	g.bridge.mu.Unlock()
	for _, release := range releases {
		<-release.done
	}
}

// reported gives the id of the commit that a report names, and the task's worktree if that is there.
func (g *gitJob) reported() (commit string, worktree *git.Repo, err error) {
	where, name := g.repo, g.Git.Commit
	if g.Git.TaskBranch != "" {
		path, err := g.worktreePath()
		if err != nil {
			return "", nil, err
		}
		checkout, there, err := g.repo.Worktree(g.ctx, path)
		if err != nil {
			return "", nil, err
		}
		if there {
			where, worktree, name = checkout, &checkout, cmp.Or(name, "HEAD")
		}
		name = cmp.Or(name, g.Git.TaskBranch)
	}
	if name == "" {
		return "", nil, reportFault("the report names no commit, so wb has nothing to check or merge. Commit the work, and report again with --commit SHA.")
	}
	if commit, err = where.Resolve(g.ctx, name); err == nil && commit == "" {
		err = reportFault(fmt.Sprintf("%s has no commit %q. Commit the work, and report again with the id that `git rev-parse HEAD` prints.", g.repo.Root, name))
	}
	return commit, worktree, err
}

func (g *gitJob) diff() (*core.Diff, error) {
	if g.repo.Root == "" {
		return nil, nil
	}
	commit, worktree, err := g.reported()
	if err != nil {
		return nil, err
	}
	target, err := g.target()
	if err != nil {
		return nil, err
	}
	base, err := g.repo.Fork(g.ctx, target.Tip, commit)
	var uncommitted []string
	if err == nil && worktree != nil {
		uncommitted, err = worktree.Uncommitted(g.ctx)
	} else if err == nil && base == commit {
		// It was made straight on that branch, so its own change is all that can be told apart.
		base, err = g.repo.Resolve(g.ctx, commit+"^")
	}
	if err != nil {
		return nil, err
	}
	if base == commit && len(uncommitted) > 0 {
		return nil, reportFault("nothing is committed, and the worktree has changes in " + git.Some(uncommitted) + ". Commit them, and report again.")
	}
	diff, err := g.repo.Diff(g.ctx, base, commit)
	if err != nil {
		return nil, err
	}
	diff.Uncommitted = uncommitted[:min(len(uncommitted), 20)]
	diff.Files = changed(diff.Files, func(f *core.DiffFile) { f.Patch = g.bridge.masker().Text(f.Patch) })
	return diff, nil
}

// land looks at every checkout before it moves any.
func (b *bridge) land(j *job, answer *core.GitResult) error {
	var moves []func() error
	for _, name := range j.Git.Repos {
		g, err := b.openRepo(j, name)
		if err != nil || g.repo.Root == "" {
			return cmp.Or(err, errors.New("a directory that had this version's work is no longer in a git repository"))
		}
		if slices.ContainsFunc(answer.Landed, func(r core.LandedRepo) bool { return r.Directory == g.repo.Root }) {
			continue
		}
		work, err := g.target()
		if err != nil || work.Name != j.Git.Branch {
			return cmp.Or(err, fmt.Errorf("%s no longer has the branch %s", g.repo.Root, j.Git.Branch))
		}
		base, err := g.repo.Base(j.ctx, g.settings.Base)
		if err != nil {
			return err
		}
		landed := core.LandedRepo{Repo: name, Directory: g.repo.Root, Base: base.Name, From: base.Tip, To: base.Tip}
		if needed, err := g.repo.CanLand(j.ctx, base, work); err != nil {
			return err
		} else if needed {
			landed.To, moves = work.Tip, append(moves, func() error { return g.repo.Land(j.ctx, work.Tip) })
		}
		answer.Landed = append(answer.Landed, landed)
	}
	for i, move := range moves {
		if err := move(); err != nil {
			return fmt.Errorf("%d of %d checkouts had moved when %w", i, len(moves), err)
		}
	}
	return nil
}
