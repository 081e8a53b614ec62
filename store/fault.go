package store

import (
	"errors"
	"fmt"
	"sync/atomic"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"wb/core"
)

// explained words a fault of the disk or the file for the person, and leaves any other error as it is.
func explained(err error) error {
	cause, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	var message string
	switch primary := cause.Code() & 0xff; {
	case showsDamage(err):
		message = fmt.Sprintf("the database is damaged (%v), and takes no more writes; `wb doctor` checks it, and `wb restore` puts back the newest snapshot and keeps this file", cause)
	case primary == sqlite3.SQLITE_FULL:
		message = "the disk is full, so nothing was saved; make room for the workbench, and try again"
	case primary == sqlite3.SQLITE_IOERR, primary == sqlite3.SQLITE_READONLY, primary == sqlite3.SQLITE_CANTOPEN:
		message = fmt.Sprintf("the workbench's disk cannot be used (%v); see that it is writable, has room and is within its quota, and try again", cause)
	default:
		return err
	}
	return &core.Error{Code: core.Internal, Message: message, Storage: true}
}

// showsDamage passes over a search index that is at odds with its table, since no record is lost with that.
func showsDamage(err error) bool {
	cause, ok := errors.AsType[*sqlite.Error](err)
	return ok && cause.Code() != sqlite3.SQLITE_CORRUPT_VTAB && (cause.Code()&0xff == sqlite3.SQLITE_CORRUPT || cause.Code() == sqlite3.SQLITE_NOTADB)
}

// health keeps the first sign of damage. No write is taken after it, since a restore would undo
// what had been acknowledged, and agents' reports are safe in their outbox.
type health struct{ damage atomic.Pointer[error] }

// note gives err explained.
func (h *health) note(err error) error {
	if showsDamage(err) {
		h.damage.CompareAndSwap(nil, new(explained(err)))
	}
	return explained(err)
}

func (h *health) refusal() error {
	if damage := h.damage.Load(); damage != nil {
		return *damage
	}
	return nil
}
