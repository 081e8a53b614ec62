package bridge

import "wb/core"

func (b *bridge) operateGit(*job, *core.OrderResult) error { return unsupported("git") }
