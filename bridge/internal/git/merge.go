package git

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
)

// Merge makes a worktree at path, on no branch, and merges commit into tip there. It gives the
// merge, which is tip itself if that holds the commit, or else the files in conflict. The caller
// discards the worktree, even after an error.
func (r Repo) Merge(ctx context.Context, path, tip, commit, message string) (merge string, conflicts []string, err error) {
	if _, err := r.register(ctx, "add", "--detach", path, tip); err != nil {
		return "", nil, err
	}
	scratch := r.at(path)
	if _, err := scratch.run(ctx, "var", "GIT_COMMITTER_IDENT"); err != nil {
		scratch.env = append(slices.Clone(r.env), "GIT_AUTHOR_NAME=wb", "GIT_AUTHOR_EMAIL=wb@localhost", "GIT_COMMITTER_NAME=wb", "GIT_COMMITTER_EMAIL=wb@localhost")
	}
	if _, err := scratch.run(ctx, "merge", "--no-ff", "--no-edit", "--no-verify-signatures", "--message", message, commit); err != nil {
		if conflicts, _ = scratch.list(ctx, "diff", "--name-only", "-z", "--diff-filter=U"); len(conflicts) > 0 {
			return "", conflicts, nil
		}
		return "", nil, err
	}
	merge, err = scratch.Resolve(ctx, "HEAD")
	return merge, nil, err
}

// IsMerge reports whether merge is there, and is what Merge gives for tip and commit.
func (r Repo) IsMerge(ctx context.Context, merge, tip, commit string) bool {
	if merge == tip {
		holds, _ := r.Holds(ctx, tip, commit)
		return holds
	}
	if id, _ := r.Resolve(ctx, merge); id == "" || id != merge {
		return false
	}
	parents, _ := r.run(ctx, "rev-parse", merge+"^@")
	return parents == tip+"\n"+commit
}

// CanLand reports whether the checkout's base branch lacks the work of another branch, and refuses
// if Land could not bring it in.
func (r Repo) CanLand(ctx context.Context, base, work Branch) (needed bool, err error) {
	if landed, err := r.Holds(ctx, base.Tip, work.Tip); err != nil || landed {
		return false, err
	}
	if current, err := r.current(ctx); err != nil {
		return false, err
	} else if current != base.Name {
		return false, fmt.Errorf("%s is not on %s; run `git switch %[2]s` there", r.Root, base.Name)
	}
	if files, err := r.status(ctx, "no"); err != nil {
		return false, err
	} else if len(files) > 0 {
		return false, fmt.Errorf("%s has uncommitted changes in %s; commit or stash them", r.Root, Some(files))
	}
	if straight, err := r.Holds(ctx, work.Tip, base.Tip); err != nil {
		return false, err
	} else if !straight {
		return false, fmt.Errorf("%s in %s has commits that %s lacks, so it cannot be fast-forwarded; run `git merge %[3]s` there yourself", base.Name, r.Root, work.Name)
	}
	if files, err := r.inTheWay(ctx, base.Tip, work.Tip); err != nil {
		return false, err
	} else if len(files) > 0 {
		return false, fmt.Errorf("%s adds %s, which %s has as untracked or ignored; move that aside", work.Name, Some(files), r.Root)
	}
	// The dry run finds the rest, such as a file where a folder is to be. It needs an index that is up to date.
	if _, err = r.run(ctx, "update-index", "-q", "--refresh"); err == nil {
		_, err = r.run(ctx, "read-tree", "--dry-run", "-m", "-u", base.Tip, work.Tip)
	}
	if err != nil {
		return false, fmt.Errorf("in %s, %w", r.Root, err)
	}
	return true, nil
}

// inTheWay names the checkout's untracked files at paths that work adds. Unlike git's dry run, it counts ignored ones.
func (r Repo) inTheWay(ctx context.Context, base, work string) ([]string, error) {
	added, err := r.list(ctx, "diff-tree", "-r", "-z", "--name-only", "--diff-filter=A", base, work)
	var there []string
	for _, path := range added {
		if exists(filepath.Join(r.Root, path)) {
			there = append(there, ":(literal)"+path)
		}
	}
	if err != nil || len(there) == 0 {
		return nil, err
	}
	const atMost = 1000 // paths on a command line
	return r.list(ctx, append([]string{"ls-files", "-z", "--others", "--"}, there[:min(len(there), atMost)]...)...)
}

// Land fast-forwards the checkout to a commit.
func (r Repo) Land(ctx context.Context, commit string) error {
	_, err := r.run(ctx, "merge", "--ff-only", "--no-squash", "--no-overwrite-ignore", commit)
	return err
}
