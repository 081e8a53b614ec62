package core

// DefinitionService holds the use cases of definitions.
type DefinitionService struct{ engine *engine }

// DefinitionTable stores definitions.
type DefinitionTable interface{}

// DefinitionOrder is what a bridge is asked to do with agents', crews' and skills' files.
type DefinitionOrder struct{}

// DefinitionResult answers a DefinitionOrder.
type DefinitionResult struct{}

func (tx *tx) learnOfDefinitions(*StoredOrder, OrderResult) error { return nil }
