package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"text/tabwriter"
	"time"
)

// warmUp is how many first rounds are thrown away, while caches fill.
const warmUp = 5

// subject is one thing to time.
type subject struct {
	name   string
	run    func() (time.Duration, error)
	target target
	times  []time.Duration
}

// target allows factor times the median of one subject, plus the median of another if it is set.
type target struct {
	factor   float64
	of, plus *subject
}

// measure runs every subject once a round, in a new order each time, so that a change in the
// machine's load falls on all alike.
func measure(ctx context.Context, subjects []*subject, rounds int) error {
	order := rand.New(rand.NewPCG(1, 1))
	for round := range warmUp + rounds {
		for _, i := range order.Perm(len(subjects)) {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			took, err := subjects[i].run()
			if err != nil {
				return fmt.Errorf("%s: %w", subjects[i].name, err)
			}
			if round >= warmUp {
				subjects[i].times = append(subjects[i].times, took)
			}
		}
	}
	return nil
}

// milliseconds gives the time within which this percentage of the runs ended.
func (s *subject) milliseconds(percentile int) float64 {
	sorted := slices.Sorted(slices.Values(s.times))
	return sorted[(len(sorted)*percentile+99)/100-1].Seconds() * 1000
}

func report(out io.Writer, subjects []*subject) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "\tmedian ms\tp90 ms\tratio\tlimit ms\ttarget")
	for _, s := range subjects {
		fmt.Fprintf(table, "%s\t%.2f\t%.2f\t%s\n", s.name, s.milliseconds(50), s.milliseconds(90), s.verdict())
	}
	return table.Flush()
}

func (s *subject) verdict() string {
	if s.target.of == nil {
		return "\t\tbaseline"
	}
	rule, extra := fmt.Sprintf("%g × %s", s.target.factor, s.target.of.name), 0.0
	if s.target.plus != nil {
		rule, extra = rule+" + "+s.target.plus.name, s.target.plus.milliseconds(50)
	}
	median, base := s.milliseconds(50), s.target.of.milliseconds(50)
	limit, outcome := s.target.factor*base+extra, "met"
	if median > limit {
		outcome = "MISSED"
	}
	return fmt.Sprintf("%.2f\t%.2f\t%s: %s", (median-extra)/base, limit, outcome, rule)
}
