package main

import (
	"errors"
	"strings"
	"testing"
	"time"
)

func TestAPercentileIsATimeThatWasMeasured(t *testing.T) {
	var times samples
	for n := 200; n > 0; n-- {
		times = append(times, time.Duration(n)*time.Millisecond)
	}
	if median, p99 := times.median(), times.percentile(99); median != 100 || p99 != 198 {
		t.Errorf("median and p99 of 1 to 200 = %v and %v, want 100 and 198", median, p99)
	}
}

func TestARowIsMissedIfAnyOfItsFiguresIs(t *testing.T) {
	for _, c := range []struct {
		against      target
		small, large float64
		want         string
	}{
		{under(50), 1, 49.9, "met: under 50"},
		{under(50), 1, 50, "MISSED: under 50"},
		{under(50), 51, 1, "MISSED: under 50"},
		{atMost(12, "2 × base"), 12, 3, "met: at most 12.0, 2 × base"},
		{atMost(12, ""), 3, 12.1, "MISSED: at most 12.0"},
		{atLeast(3000, ""), 3000, 2999, "MISSED: at least 3000"},
		{target{}, 1, 999, "999"},
	} {
		var out strings.Builder
		var figures table
		figures.column("small").judge("row", c.small, c.against)
		figures.column("large").judge("row", c.large, c.against)
		if err := figures.write(&out); err != nil || !strings.HasSuffix(strings.TrimSpace(out.String()), c.want) {
			t.Errorf("%v and %v gave (%v)%swant it to end in %q", c.small, c.large, err, out.String(), c.want)
		}
	}
}

func TestAFailingCommandIsNeverTimed(t *testing.T) {
	s := &subject{name: "wb task add", run: func() (time.Duration, error) { return 1, errors.New("exit status 6") }}
	if err := measure(t.Context(), 3, s); err == nil || !strings.Contains(err.Error(), s.name) || s.samples != nil {
		t.Errorf("measure = %v with times %v, want an error that names the command", err, s.samples)
	}
}
