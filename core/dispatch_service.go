package core

// DispatchService holds the use cases of dispatches.
type DispatchService struct{ engine *engine }

// DispatchTable stores dispatches.
type DispatchTable interface{}

func (tx *tx) advanceDispatches(Event) error { return nil }

func dueDispatches() []dueWork { return nil }
