package bridge

import "wb/core"

func (b *bridge) operatePost(*job, *core.OrderResult) error { return unsupported("post") }
