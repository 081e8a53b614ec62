package core

// UsageService holds the use cases of usage.
type UsageService struct{ engine *engine }

// UsageTable stores usage.
type UsageTable interface{}

func (tx *tx) advanceUsage(Event) error { return nil }

// UsageSummary is what the overview says of tokens, cost and budgets.
type UsageSummary struct{}

func (tx *tx) usageSummary() (UsageSummary, error) { return UsageSummary{}, nil }
