package core

// SpecService holds the use cases of specs.
type SpecService struct{ engine *engine }

// SpecTable stores specs.
type SpecTable interface{}

func (tx *tx) advanceSpecs(Event) error { return nil }
