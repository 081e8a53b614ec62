package claude

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"sync"
	"time"

	"wb/bridge/internal/host"
)

// transcript follows the file in which Claude Code records a session, reading each line once.
type transcript struct {
	home home
	id   string

	mu      sync.Mutex
	path    string
	file    os.FileInfo
	offset  int64
	history *history
}

// view calls see with all that has been recorded, which is nothing before the first turn.
func (t *transcript) view(see func(*history)) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.catchUp(); err != nil {
		return fmt.Errorf("read Claude Code's transcript: %w", err)
	}
	see(t.history)
	return nil
}

func (t *transcript) catchUp() error {
	if t.history == nil {
		t.history = newHistory()
	}
	file, err := os.Open(t.path)
	if errors.Is(err, os.ErrNotExist) {
		// The file moves when the session enters a worktree.
		if t.path, _ = t.home.find(t.id); t.path == "" {
			return nil
		}
		file, err = os.Open(t.path)
	}
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if t.offset > 0 && (!os.SameFile(info, t.file) || !endsLine(file, t.offset)) {
		t.history, t.offset = newHistory(), 0
	}
	t.file = info
	lines := bufio.NewReader(io.NewSectionReader(file, t.offset, info.Size()-t.offset))
	for {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil // Half a line is read when it is whole.
		}
		if err != nil {
			return err
		}
		t.offset += int64(len(line))
		t.history.note(line)
	}
}

// endsLine is false once the file has been cut or rewritten.
func endsLine(file io.ReaderAt, offset int64) bool {
	var last [1]byte
	_, err := file.ReadAt(last[:], offset-1)
	return err == nil && last[0] == '\n'
}

// await waits for something that Claude Code has done to be recorded.
func (t *transcript) await(ctx context.Context, recorded func(*history) bool) error {
	const patience, pause = 30 * time.Second, 20 * time.Millisecond
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errors.New("the session's transcript is not being written; check Claude Code's settings and the disk"))
	defer cancel()
	for {
		var done bool
		if err := t.view(func(h *history) { done = recorded(h) }); err != nil || done {
			return err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func (t *transcript) inspect() (host.Inspection, error) {
	inspection := host.Inspection{Todos: t.todos(), Subagents: []host.Step{}, Queue: []string{}}
	running, _ := t.home.holder(t.id)
	err := t.view(func(h *history) {
		inspection.Model = h.model
		if h.context > 0 {
			inspection.ContextUsed = new(h.context)
		}
		for _, step := range slices.Concat(h.subagents, h.steps) {
			if step.Subagent {
				inspection.Subagents = append(inspection.Subagents, step)
			}
		}
		for _, q := range h.queue {
			if q.heldBy(running) {
				_, text := unmark(q.text)
				inspection.Queue = append(inspection.Queue, text)
			}
		}
	})
	return inspection, err
}

// todos reads the agent's own list, which has a numbered file for each item.
func (t *transcript) todos() []host.Todo {
	type item struct{ ID, Subject, Status string }
	var items []item
	for _, path := range list(t.home.path("tasks", t.id), ".json") {
		var it item
		if data, err := os.ReadFile(path); err == nil && decode(data, &it) && it.Subject != "" {
			items = append(items, it)
		}
	}
	number := func(it item) int {
		n, _ := strconv.Atoi(it.ID)
		return n
	}
	slices.SortFunc(items, func(a, b item) int { return number(a) - number(b) })
	todos := []host.Todo{}
	for _, it := range items {
		todos = append(todos, host.Todo{Text: it.Subject, Status: it.Status})
	}
	return todos
}
