package bridge

import "wb/core"

func (b *bridge) operateScratch(*job, *core.OrderResult) error { return unsupported("scratch") }
