package main

import (
	"errors"
	"strings"
	"testing"
	"time"
)

func taking(name string, milliseconds ...int) *subject {
	s := &subject{name: name}
	for _, n := range milliseconds {
		s.times = append(s.times, time.Duration(n)*time.Millisecond)
	}
	return s
}

func TestATargetIsJudgedOnMedians(t *testing.T) {
	base, fsync := taking("base", 90, 4, 3), taking("fsync", 2)
	for _, c := range []struct {
		median int
		plus   *subject
		want   string
	}{
		{10, nil, "2.50\t10.00\tmet: 2.5 × base"},
		{11, nil, "2.75\t10.00\tMISSED: 2.5 × base"},
		{11, fsync, "2.25\t12.00\tmet: 2.5 × base + fsync"},
	} {
		s := taking("write", 1, 500, c.median)
		s.target = target{2.5, base, c.plus}
		if got := s.verdict(); got != c.want {
			t.Errorf("verdict = %q, want %q", got, c.want)
		}
	}
}

func TestAFailingCommandIsNeverTimed(t *testing.T) {
	s := &subject{name: "wb task add", run: func() (time.Duration, error) { return 1, errors.New("exit status 6") }}
	if err := measure(t.Context(), []*subject{s}, 3); err == nil || !strings.Contains(err.Error(), s.name) || s.times != nil {
		t.Errorf("measure = %v with times %v, want an error that names the command", err, s.times)
	}
}

func TestImportsAreJudgedByTimeAndByRatio(t *testing.T) {
	for _, c := range []struct{ small, large, missed int }{{2000, 24000, 0}, {2000, 24001, 1}, {3001, 24000, 1}} {
		var out strings.Builder
		small, large := &importRuns{wall: *taking("", c.small), cpu: *taking("", 1)}, &importRuns{wall: *taking("", c.large), cpu: *taking("", 1)}
		if err := reportImports(&out, small, large); err != nil || strings.Count(out.String(), "MISSED") != c.missed {
			t.Errorf("%d and %d ms gave (%v)\n%swant %d missed", c.small, c.large, err, out.String(), c.missed)
		}
	}
}
