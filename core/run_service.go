package core

// RunService holds the use cases of runs.
type RunService struct{ engine *engine }

// RunTable stores runs.
type RunTable interface{}

func (tx *tx) advanceRuns(Event) error { return nil }

func dueRuns() []dueWork { return nil }

// ScratchOrder is what a bridge is asked to do with the folders of runs and pipelines.
type ScratchOrder struct{}

// ScratchResult answers a ScratchOrder.
type ScratchResult struct{}

func (tx *tx) learnOfScratch(*StoredOrder, OrderResult) error { return nil }
