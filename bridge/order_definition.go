package bridge

import "wb/core"

func (b *bridge) operateDefinition(*job, *core.OrderResult) error { return unsupported("definition") }
