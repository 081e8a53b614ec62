//go:build !linux

package agenttest

import "testing"

// Isolate is a TestMain body. Only Linux has network namespaces, so here it
// runs the tests in place and returns their exit code.
func Isolate(m *testing.M) int { return m.Run() }
