package bridge

import "wb/core"

func (b *bridge) operateFile(*job, *core.OrderResult) error { return unsupported("file") }
