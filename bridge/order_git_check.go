package bridge

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"wb/bridge/internal/git"
	"wb/core"
)

// A branch that moves under this many merges in a row is given up on.
const integrationTries = 5

// verify merges and checks a report's commit and, for an order to integrate, moves the branch to that merge.
func (g *gitJob) verify() (outcome *core.CheckOutcome, err error) {
	command := ""
	if g.Git.Check != "" {
		if command, err = g.settings.Check(g.Git.Check); err != nil {
			return nil, err
		}
	}
	if g.repo.Root == "" {
		outcome = &core.CheckOutcome{Status: core.CheckPassed}
		return outcome, g.shell(g.settings.Path, command, outcome)
	}
	commit, _, err := g.reported()
	if err != nil {
		return nil, err
	}
	if g.Git.Action == core.GitIntegrate {
		return g.integrate(commit, command)
	}
	target, err := g.target()
	if err != nil {
		return nil, err
	}
	return g.try(target, commit, command)
}

func (g *gitJob) integrate(commit, command string) (*core.CheckOutcome, error) {
	// A merge is journaled before the branch moves, under a name that outlasts a restore of the
	// server. Whether it counts is then for the branch to say.
	journal, key := g.bridge.journal, fmt.Sprintf("merge-%x", sha256.Sum256(fmt.Appendln(nil, g.repo.Root, g.Git.Task, g.Git.Branch, g.Git.Check, commit)))
	defer journal.settle(key)
	for range integrationTries {
		target, err := g.cut()
		if err != nil {
			return nil, err
		}
		if target.Name != g.Git.Branch {
			return nil, fmt.Errorf("there is no branch %q to integrate into", g.Git.Branch)
		}
		if earlier := journal.read(key).merge(); earlier != nil {
			if reached, _ := g.repo.Holds(g.ctx, target.Tip, earlier.Merge); reached {
				return earlier, nil
			}
		}
		outcome, err := g.try(target, commit, command)
		if err != nil || !outcome.Status.Good() {
			return outcome, err
		}
		outcome.Status = core.CheckMerged
		if err := journal.write(key, entry{Result: &core.OrderResult{Details: &core.OrderDetails{Git: &core.GitResult{Check: outcome}}}}); err != nil {
			return nil, err
		}
		if moved, err := g.repo.Move(g.ctx, target, outcome.Merge); moved || err != nil {
			return outcome, err
		}
	}
	return nil, fmt.Errorf("something else moved %s during each of %d merges", g.Git.Branch, integrationTries)
}

func (e *entry) merge() *core.CheckOutcome {
	if e == nil || e.Result == nil || e.Result.Details == nil || e.Result.Details.Git == nil {
		return nil
	}
	return e.Result.Details.Git.Check
}

// try merges commit with target in a scratch worktree and runs command there, unless that very merge has passed.
func (g *gitJob) try(target git.Branch, commit, command string) (outcome *core.CheckOutcome, err error) {
	outcome = &core.CheckOutcome{Status: core.CheckPassed, Branch: target.Name, Commit: commit, Tip: target.Tip}
	if g.Git.PassedTip == target.Tip && g.repo.IsMerge(g.ctx, g.Git.PassedMerge, target.Tip, commit) {
		outcome.Merge = g.Git.PassedMerge
		return outcome, nil
	}
	scratch := filepath.Join(g.bridge.scratchWorktrees(), url.PathEscape(g.ID))
	g.sweep(scratch)
	defer g.sweep(scratch)
	outcome.Merge, outcome.Conflicts, err = g.repo.Merge(g.ctx, scratch, target.Tip, commit, "Merge "+g.Git.Task.String()+": "+g.Git.Title)
	if len(outcome.Conflicts) > 0 {
		outcome.Status, outcome.Conflicts = core.CheckConflict, outcome.Conflicts[:min(len(outcome.Conflicts), 100)]
	}
	if err != nil || !outcome.Status.Good() || command == "" {
		return outcome, err
	}
	dir := filepath.Join(scratch, g.inner)
	if err := g.shell(dir, g.settings.Setup, outcome); err != nil || !outcome.Status.Good() {
		outcome.Why = strings.TrimSuffix("the set-up command ended it; "+outcome.Why, "; ")
		return outcome, err
	}
	return outcome, g.shell(dir, command, outcome)
}

// sweep discards the order's own scratch worktree, and any other that the repository lists and no order uses.
func (g *gitJob) sweep(own string) {
	ctx := context.WithoutCancel(g.ctx)
	paths, err := g.repo.WorktreesIn(ctx, filepath.Dir(own))
	for i := 0; err == nil && i < len(paths); i++ {
		id, _ := url.PathUnescape(filepath.Base(paths[i]))
		g.bridge.mu.Lock()
		_, inUse := g.bridge.jobs[id]
		g.bridge.mu.Unlock()
		if paths[i] == own || !inUse {
			err = g.repo.Discard(ctx, paths[i])
		}
	}
	if err != nil {
		g.bridge.Log.Warn("remove a scratch worktree", "error", err)
	}
}

// scratchWorktrees is the folder in which merges are made and checked. No agent works there.
func (b *bridge) scratchWorktrees() string { return b.inHome("bridge", "checks") }

// discardScratchWorktrees removes those that a killed bridge left. Call it before any order is taken:
// none is in use then, and an order that is sent again makes its own afresh.
func (b *bridge) discardScratchWorktrees(ctx context.Context) {
	left, _ := os.ReadDir(b.scratchWorktrees()) // There is no folder before the first check.
	for _, entry := range left {
		path := filepath.Join(b.scratchWorktrees(), entry.Name())
		if err := git.DiscardStray(ctx, lookPath("git", b.Env), hostEnv(b.Env, nil), path); err != nil {
			b.Log.Warn("remove a scratch worktree", "error", err)
		}
	}
}
