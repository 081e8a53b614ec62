package core

// CheckService holds the use cases of checks.
type CheckService struct{ engine *engine }

// CheckTable stores checks.
type CheckTable interface{}

func (tx *tx) advanceChecks(Event) error { return nil }

func dueChecks() []dueWork { return nil }

// GitOrder is what a bridge is asked to do in a repository.
type GitOrder struct{}

// GitResult answers a GitOrder.
type GitResult struct{}

func (tx *tx) learnOfGit(*StoredOrder, OrderResult) error { return nil }
