// Package outbox keeps reports, progress, blockers and escalations on the caller's disk until the
// server has them.
//
// An entry is on disk before it is first sent, and is removed only once the server has answered.
// One author's entries go in the order in which they were written. Each carries its idempotency
// key, so it counts once however often it is sent.
package outbox

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"path/filepath"
	"strings"
	"time"

	"wb/core"
	"wb/internal/client"
	"wb/internal/home"
)

// Outbox is one home's. Any number of processes may use it at once.
type Outbox struct{ dir string }

// At gives the outbox of the home at dir. It touches no file.
func At(dir string) Outbox { return Outbox{filepath.Join(dir, "outbox")} }

// Author is who an entry is sent as. It holds the absolute path of a token, never the token.
type Author struct {
	TokenFile string `json:"token_file"`
	// Session, Host and NativeID are as in core.Credentials.
	Session  string `json:"session,omitempty"`
	Host     string `json:"host,omitempty"`
	NativeID string `json:"native_id,omitempty"`
}

// lane names the queue of an author's entries. A named session has one, whether or not a call of
// its also names the conversation.
func (a Author) lane() string {
	who := strings.ToLower(strings.TrimSpace(a.Session))
	if who == "" {
		who = a.Host + "\x00" + a.NativeID
	}
	sum := sha256.Sum256([]byte(a.TokenFile + "\x00" + who))
	return hex.EncodeToString(sum[:8])
}

func (a Author) client(via *client.Client) *client.Client {
	return via.As(func() (string, error) { return home.ReadSecret(a.TokenFile) }, a.Session, a.Host, a.NativeID)
}

// Status is where an entry stands.
type Status string

// Only a stored entry is sent by itself. A refused or damaged one is set aside, and holds up no
// other. Delivered and dropped describe an entry that has just left the outbox.
const (
	Stored    Status = "stored"
	Refused   Status = "refused"
	Damaged   Status = "damaged"
	Delivered Status = "delivered"
	Dropped   Status = "dropped"
)

// Entry is one write that the server has not acknowledged.
type Entry struct {
	ID     string `json:"id"`
	Status Status `json:"status"`
	// Verb is report, progress, block or escalate, and Input is that use case's.
	Verb  string          `json:"verb"`
	Input json.RawMessage `json:"input"`
	// Task and Text repeat the input's, for a reader.
	Task   string `json:"task,omitempty"`
	Text   string `json:"text"`
	Author Author `json:"author"`
	Key    string `json:"key"`
	// Epoch is the database that last answered before it was written.
	Epoch string `json:"epoch,omitempty"`
	// StoredAt fixes the attempt: from the entry's age the server finds the one that its author held.
	StoredAt time.Time `json:"stored_at,omitzero"`
	// Tries counts the times that the server answered with a fault of its own.
	Tries int `json:"tries"`
	// Problem is why it has not been delivered, where that is known.
	Problem *core.Error `json:"problem,omitempty"`

	file file
}

func (e *Entry) note(err error) {
	e.Problem = &core.Error{Code: core.CodeOf(err), Message: err.Error()}
}
