package home

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// A claim says which machine has the database. The home, which several login nodes may share, and
// the data directory each keep a copy, and only on that machine do the two agree. So a machine
// that is renamed keeps its database, and one with an older copy does not pass for its holder.
type claim struct {
	Node string `json:"node"`
	ID   string `json:"id"`
}

func readClaim(dir string) (c claim) {
	if text, err := os.ReadFile(filepath.Join(dir, "node.json")); err == nil {
		_ = json.Unmarshal(text, &c) // One that cannot be read claims nothing.
	}
	return c
}

// Claim records that the database is on this machine.
func (h *Home) Claim() error {
	node, err := os.Hostname()
	if err != nil {
		return fmt.Errorf("name this machine: %w", err)
	}
	text, err := json.Marshal(claim{Node: node, ID: rand.Text()})
	for _, dir := range []string{h.DataDir(), h.Dir} {
		err = errors.Join(err, renameio.WriteFile(filepath.Join(dir, "node.json"), text, 0o600))
	}
	if err != nil {
		return fmt.Errorf("record where the server runs: %w", err)
	}
	return nil
}

// Elsewhere names the other machine that has this workbench's database, or is empty.
func (h *Home) Elsewhere() string {
	if h.Connected() || h.Config.DataDir == "" {
		return ""
	}
	holder := readClaim(h.Dir)
	if node, _ := os.Hostname(); node == holder.Node || readClaim(h.DataDir()) == holder {
		return ""
	}
	return holder.Node
}

// MarkStopped records whether the person has stopped the server, which a link must then not undo.
func (h *Home) MarkStopped(stopped bool) error {
	if stopped {
		return os.WriteFile(h.stoppedMark(), nil, 0o600)
	}
	return os.RemoveAll(h.stoppedMark())
}

// Stopped is what MarkStopped recorded.
func (h *Home) Stopped() bool { return !missing(h.stoppedMark()) }

func (h *Home) stoppedMark() string { return filepath.Join(h.Dir, "stopped") }
