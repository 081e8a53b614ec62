package claude

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"strings"
	"syscall"
	"time"

	"wb/bridge/internal/host"
)

// holder is a running Claude Code, as it describes itself in the registry that `claude agents` lists.
type holder struct {
	PID                        int
	SessionID, Cwd, Entrypoint string
	// ProcStart tells the process from a later one with its id.
	ProcStart           string
	MessagingSocketPath string
	// Status is idle, busy or waiting; WaitingFor says for what.
	Status, WaitingFor string
	// The times are in Unix milliseconds.
	StartedAt, StatusUpdatedAt int64
}

func (h home) holders() []holder {
	var running []holder
	for _, path := range list(h.path("sessions"), ".json") {
		if p, ok := readHolder(path); ok && p.running() {
			running = append(running, p)
		}
	}
	return running
}

// readHolder tries again on a file that is being rewritten, whose session would otherwise look free.
func readHolder(path string) (p holder, ok bool) {
	for range 3 {
		data, err := os.ReadFile(path)
		if err != nil {
			break
		}
		if decode(data, &p) {
			return p, true
		}
		time.Sleep(10 * time.Millisecond)
	}
	return p, false
}

// holder returns the process that has a session open: the person's, if there are several.
func (h home) holder(id string) (found holder, ok bool) {
	for _, p := range h.holders() {
		if p.SessionID == id && (!ok || found.headless()) {
			found, ok = p, true
		}
	}
	return found, ok
}

func (p holder) headless() bool { return strings.HasPrefix(p.Entrypoint, "sdk") }

// running sees through the entry that a killed process leaves behind.
func (p holder) running() bool {
	if p.PID <= 0 || syscall.Kill(p.PID, 0) != nil {
		return false
	}
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.PID))
	const state, startTime = 0, 19
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if err != nil || len(fields) <= startTime {
		return true
	}
	return fields[state] != "Z" && (p.ProcStart == "" || p.ProcStart == fields[startTime])
}

func (p holder) held() error {
	return fmt.Errorf("%w (Claude Code, process %d, in %s)", host.ErrHeld, p.PID, p.Cwd)
}

// awaitRelease returns nil once no process has the session open. Claude Code has no
// lock of its own. The process of a killed bridge lives a moment longer, and is waited for.
func (h home) awaitRelease(ctx context.Context, id string) error {
	const patience, pause = 8 * time.Second, 100 * time.Millisecond
	for deadline := time.Now().Add(patience); ; {
		p, held := h.holder(id)
		if !held {
			return nil
		}
		if !p.headless() || time.Now().After(deadline) {
			return p.held()
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}
