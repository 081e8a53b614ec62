package git

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"wb/core"
)

// A diff is cut to these. The limit on one file keeps a generated one from hiding the rest.
const (
	maxFiles      = 1000
	maxFileBytes  = 128 << 10
	maxPatchBytes = 1 << 20
)

// Fork gives the commit at which commit left tip. If tip holds it, that is the commit itself.
func (r Repo) Fork(ctx context.Context, tip, commit string) (string, error) {
	fork, _, err := r.ask(ctx, "merge-base", tip, commit)
	return fork, err
}

// Diff gives what changed from base to commit. An empty base stands for no files at all.
func (r Repo) Diff(ctx context.Context, base, commit string) (*core.Diff, error) {
	diff := &core.Diff{Status: core.DiffReady, Base: base, Commit: commit, Files: []core.DiffFile{}}
	var err error
	if base == "" {
		if base, err = r.run(ctx, "hash-object", "-t", "tree", "--stdin"); err != nil {
			return nil, err
		}
	}
	// Unlike `git diff`, this takes no colour, prefix or external program from the person's config.
	compare := func(format ...string) []string {
		return append(append([]string{"diff-tree", "-r", "--find-renames"}, format...), base, commit)
	}
	items, err := r.list(ctx, compare("--numstat", "-z")...)
	if err != nil {
		return nil, err
	}
	for ; len(items) > 0; diff.FilesTotal++ {
		var file core.DiffFile
		if file, items = nextFile(items); len(diff.Files) < maxFiles {
			diff.Files = append(diff.Files, file)
		}
	}
	patch := r.command(ctx, compare("--patch")...)
	out, err := patch.StdoutPipe()
	if err == nil {
		err = patch.Start()
	}
	if err == nil {
		err = cmp.Or(readPatches(out, diff.Files), patch.Wait())
	}
	if err != nil {
		return nil, fmt.Errorf("git diff-tree: %w", err)
	}
	return diff, nil
}

// nextFile reads one entry of --numstat -z: "added TAB removed TAB path", or for a file that moved
// the same with no path, and then its two paths.
func nextFile(items []string) (file core.DiffFile, rest []string) {
	added, after, _ := strings.Cut(items[0], "\t")
	removed, path, _ := strings.Cut(after, "\t")
	file = core.DiffFile{Path: path, Binary: added == "-"}
	file.Added, _ = strconv.Atoi(added)
	file.Removed, _ = strconv.Atoi(removed)
	if path == "" && len(items) >= 3 {
		file.From, file.Path = items[1], items[2]
		return file, items[3:]
	}
	return file, items[1:]
}

// readPatches gives each file its hunks, which come in the files' order. It reads to the end.
func readPatches(from io.Reader, files []core.DiffFile) error {
	reader := bufio.NewReaderSize(from, maxFileBytes)
	patches := make([]strings.Builder, len(files))
	index, room, heading, inHunks, midLine := -1, maxPatchBytes, "", false, false
	for {
		line, err := reader.ReadSlice('\n')
		tooLong := errors.Is(err, bufio.ErrBufferFull)
		if !midLine && bytes.HasPrefix(line, []byte("diff --git ")) {
			// A file that became a link, or the reverse, has the same heading twice.
			if string(line) != heading {
				index++
			}
			heading, inHunks = string(line), false
		}
		inHunks = inHunks || (!midLine && bytes.HasPrefix(line, []byte("@@")))
		if inHunks && index >= 0 && index < len(files) && !files[index].Cut {
			if files[index].Cut = tooLong || len(line) > min(room, maxFileBytes-patches[index].Len()); !files[index].Cut {
				patches[index].Write(line)
				room -= len(line)
			}
		}
		if midLine = tooLong; errors.Is(err, io.EOF) {
			break
		} else if err != nil && !tooLong {
			return err
		}
	}
	for i := range files {
		files[i].Patch = patches[i].String()
	}
	return nil
}
