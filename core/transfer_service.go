package core

import (
	"context"
	"crypto/sha256"
	"io"
	"time"
)

// TransferService holds the use cases of moving work in and out.
type TransferService struct{ engine *engine }

// TransferTable does in bulk what an import needs.
type TransferTable interface {
	// TaskOrigins and DecisionOrigins list all there are, by id.
	TaskOrigins() ([]StoredOrigin, error)
	DecisionOrigins() ([]StoredOrigin, error)
	// AddTasks stores tasks under their own ids, with their prerequisites, history and words for search.
	AddTasks([]*ExportedTask) error
	// Wait makes a task wait for a decision.
	Wait(TaskID, DecisionID) error
}

// StoredOrigin is what tells whether a task or decision is one that an import brings. Status is a task's.
type StoredOrigin struct {
	ID        int64
	Status    TaskStatus
	CreatedAt time.Time
	Origin    *Origin
}

// Receive copies an import as it arrives, and refuses one that is past a limit. Import and DryRun hold
// every row in memory, so give them a copy on disk that Receive has passed, and never a connection.
func (s TransferService) Receive(actor Actor, to io.Writer, lines io.Reader) error {
	if err := actor.require(mayOwn, "import"); err != nil {
		return err
	}
	return eachImportLine(io.TeeReader(lines, to), func([]byte) error { return nil })
}

// Import adds the TransferRows in lines, one a line: all that are new, or none. It wakes
// nobody, and makes one event. Rows are read and checked before other writes are held up.
func (s TransferService) Import(ctx context.Context, actor Actor, lines io.Reader) (ImportResult, error) {
	if err := actor.require(mayOwn, "import"); err != nil {
		return ImportResult{}, err
	}
	digest := sha256.New()
	rows, err := readImport(io.TeeReader(lines, digest), s.engine.now())
	if err != nil {
		return ImportResult{}, err
	}
	return write(ctx, s.engine, actor, mayOwn, "import", digest.Sum(nil), func(tx *tx) (ImportResult, error) {
		plan, err := tx.planImport(rows)
		if err != nil {
			return ImportResult{}, err
		}
		plan.result.Status = "imported"
		return plan.result, plan.store()
	})
}

// DryRun gives what Import would, and changes nothing.
func (s TransferService) DryRun(ctx context.Context, actor Actor, lines io.Reader) (ImportResult, error) {
	if err := actor.require(mayOwn, "import"); err != nil {
		return ImportResult{}, err
	}
	rows, err := readImport(lines, s.engine.now())
	if err != nil {
		return ImportResult{}, err
	}
	return read(ctx, s.engine, actor, mayOwn, "import", func(tx *tx) (ImportResult, error) {
		plan, err := tx.planImport(rows)
		if err != nil {
			return ImportResult{}, err
		}
		plan.result.Status = "dry_run"
		return plan.result, nil
	})
}
