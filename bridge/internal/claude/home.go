package claude

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/uuid"

	"wb/bridge/internal/host"
	"wb/internal/shell"
)

// home is the folder where Claude Code keeps its settings and sessions.
type home string

func findHome(spec host.Spec) (home, error) {
	if dir := shell.Getenv(spec.Env, "CLAUDE_CONFIG_DIR"); dir != "" {
		return home(dir), nil
	}
	if shell.Getenv(spec.Env, "HOME") == "" {
		return "", errors.New("cannot find Claude Code's sessions; start the bridge with HOME set")
	}
	return home(filepath.Join(shell.Getenv(spec.Env, "HOME"), ".claude")), nil
}

func (h home) path(parts ...string) string {
	return filepath.Join(append([]string{string(h)}, parts...)...)
}

// list returns the paths in dir that end in suffix. What cannot be read holds none.
func list(dir, suffix string) []string {
	entries, _ := os.ReadDir(dir)
	var paths []string
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), suffix) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// checkID keeps an id from naming another file, or being taken for a session's title.
func checkID(id string) error {
	if len(id) != len(uuid.Nil.String()) || uuid.Validate(id) != nil {
		return fmt.Errorf("%w: %q is not the id of a Claude Code session", host.ErrNoConversation, id)
	}
	return nil
}

// find returns the path of a session's transcript.
func (h home) find(id string) (string, error) {
	if err := checkID(id); err != nil {
		return "", err
	}
	for _, project := range list(h.path("projects"), "") {
		path := filepath.Join(project, id+".jsonl")
		if _, err := os.Stat(path); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%w: Claude Code has no transcript of %s", host.ErrNoConversation, id)
}

// describe reads only a transcript's two ends: the directory comes first, and the title is repeated often.
func describe(path string) (host.Native, error) {
	const tail = 256 << 10
	file, err := os.Open(path)
	if err != nil {
		return host.Native{}, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return host.Native{}, err
	}
	h := newHistory()
	for head := bufio.NewReader(file); h.directory == "" && err == nil; {
		var line []byte
		line, err = head.ReadBytes('\n')
		h.note(line)
	}
	data, err := io.ReadAll(io.NewSectionReader(file, max(0, info.Size()-tail), tail))
	if err != nil {
		return host.Native{}, err
	}
	for line := range bytes.Lines(data) {
		h.note(line)
	}
	native := host.Native{ID: strings.TrimSuffix(filepath.Base(path), ".jsonl"), Directory: h.directory, UpdatedAt: info.ModTime()}
	native.Title = host.Title(h.name())
	return native, nil
}

func locate(_ context.Context, spec host.Spec) (host.Native, error) {
	h, err := findHome(spec)
	if err != nil {
		return host.Native{}, err
	}
	id := spec.Session.NativeID
	running, held := h.holder(id)
	path, err := h.find(id)
	if err != nil && held {
		// A terminal has no transcript before its first turn.
		return host.Native{ID: id, Directory: running.Cwd, Held: true}, nil
	}
	if err != nil {
		return host.Native{}, err
	}
	native, err := describe(path)
	native.Held = held
	return native, err
}

func discover(ctx context.Context, spec host.Spec) ([]host.Native, error) {
	h, err := findHome(spec)
	if err != nil {
		return nil, err
	}
	holders, found := h.holders(), []host.Native{}
	for _, project := range list(h.path("projects"), "") {
		for _, path := range list(project, ".jsonl") {
			if ctx.Err() != nil {
				return nil, context.Cause(ctx)
			}
			native, err := describe(path)
			if err != nil || checkID(native.ID) != nil || native.Directory == "" {
				continue
			}
			if spec.Session.Directory == "" || sameDirectory(native.Directory, spec.Session.Directory) {
				native.Held = slices.ContainsFunc(holders, func(p holder) bool { return p.SessionID == native.ID })
				found = append(found, native)
			}
		}
	}
	slices.SortFunc(found, func(a, b host.Native) int { return b.UpdatedAt.Compare(a.UpdatedAt) })
	return found, nil
}

func sameDirectory(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return a == b || errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// remove deletes a session's files itself, because Claude Code deletes only whole projects.
func remove(ctx context.Context, spec host.Spec) error {
	h, err := findHome(spec)
	if err != nil {
		return err
	}
	id := spec.Session.NativeID
	if err := checkID(id); err != nil {
		return err
	}
	if err := h.awaitRelease(ctx, id); err != nil {
		return err
	}
	paths := []string{h.path("tasks", id), h.path("file-history", id), h.path("session-env", id)}
	if path, err := h.find(id); err == nil {
		paths = append(paths, strings.TrimSuffix(path, ".jsonl"), path)
	}
	for _, path := range paths {
		if err := os.RemoveAll(path); err != nil {
			return fmt.Errorf("delete Claude Code's session: %w", err)
		}
	}
	return nil
}
