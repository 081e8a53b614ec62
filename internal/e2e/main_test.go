package e2e

import (
	"os"
	"testing"

	"wb/internal/agenttest"
)

func TestMain(m *testing.M) { os.Exit(agenttest.IsolateWithWB(m)) }

func binary(t *testing.T) string {
	t.Helper()
	return agenttest.WB(t)
}
