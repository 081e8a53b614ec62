package httpserver_test

import (
	"strings"
	"testing"

	"wb/internal/testbench"
)

func TestMetricsNeedATokenAndCountTasks(t *testing.T) {
	t.Parallel()
	b := testbench.New(t)
	addTasks(t, b, 3, "task")
	if status, _ := raw(t, b, "", "GET", "/metrics", ""); status != 401 {
		t.Errorf("with no token = %d, want 401", status)
	}
	_, text := raw(t, b, b.OwnerSecret, "GET", "/metrics", "")
	if want := "# TYPE wb_tasks gauge\nwb_tasks{status=\"todo\"} 3\nwb_tasks{status=\"doing\"} 0\n"; !strings.Contains(text, want) {
		t.Errorf("metrics = %s, want them to hold %s", text, want)
	}
}
