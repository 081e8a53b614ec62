package bridge

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"wb/core"
)

// journalRetention is how long a settled order is remembered, in case a
// database restored from a backup gives it again.
const journalRetention = 30 * 24 * time.Hour

// settledSuffix marks the entries whose result the server has. Only they expire.
const settledSuffix = ".settled"

const messagePrefix = "message-"

// journal is a folder with one file for each order that has had an effect.
type journal struct{ dir string }

// An entry with no Result means that the order may have reached its host: for a message, this conversation.
type entry struct {
	NativeID  string            `json:"native_id,omitempty"`
	Directory string            `json:"directory,omitempty"`
	Result    *core.OrderResult `json:"result,omitempty"`
}

func openJournal(dir string, now time.Time) (journal, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return journal{}, fmt.Errorf("open the journal: %w", err)
	}
	files, err := os.ReadDir(dir)
	if err != nil {
		return journal{}, fmt.Errorf("open the journal: %w", err)
	}
	for _, file := range files {
		if filepath.Ext(file.Name()) != settledSuffix {
			continue
		}
		if info, err := file.Info(); err == nil && now.Sub(info.ModTime()) > journalRetention {
			_ = os.Remove(filepath.Join(dir, file.Name())) // The next start tries again.
		}
	}
	return journal{dir}, nil
}

// read returns nil only if the order surely has no entry. One that cannot be
// read comes back empty, so that its message is looked for and not sent again.
func (j journal) read(orderID string) *entry {
	for _, path := range []string{j.path(orderID), j.path(orderID) + settledSuffix} {
		data, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		var e entry
		if err != nil || json.Unmarshal(data, &e) != nil {
			return &entry{}
		}
		return &e
	}
	return nil
}

// write returns once the entry would survive a power cut.
func (j journal) write(orderID string, e entry) error {
	if err := writeJSON(j.path(orderID), e); err != nil {
		return fmt.Errorf("write the bridge's journal: %w", err)
	}
	return nil
}

// index lets the order's result be found by its message, which a restored database
// asks about under a new order. If that fails, the host's history is still read.
func (j journal) index(orderID, messageUUID string) {
	alias := j.path(messagePrefix+messageUUID) + settledSuffix
	_ = os.Remove(alias)
	_ = os.Link(j.path(orderID), alias)
}

// resultOf returns how the message's turn ended, or nil if the journal does not know.
func (j journal) resultOf(messageUUID string) *core.OrderResult {
	e := j.read(messagePrefix + messageUUID)
	if e == nil || e.Result == nil || e.Result.Outcome == core.OrderUnknown || e.Result.Outcome == core.OrderNotSent {
		return nil
	}
	return e.Result
}

// forget drops the entry of an order that surely had no effect. If that fails, a
// later bridge only takes more care than it needs to.
func (j journal) forget(orderID string) { _ = os.Remove(j.path(orderID)) }

// settle lets the order's entry expire. If that fails, the entry is only kept longer.
func (j journal) settle(orderID string) {
	_ = os.Rename(j.path(orderID), j.path(orderID)+settledSuffix)
}

func (j journal) path(orderID string) string {
	return filepath.Join(j.dir, url.PathEscape(orderID)+".json")
}
