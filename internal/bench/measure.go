package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
)

// warmUp is how many first rounds are thrown away, while caches fill.
const warmUp = 2

// samples are the times that one thing took.
type samples []time.Duration

// percentile gives the milliseconds within which this percentage of the runs ended.
func (s samples) percentile(percent int) float64 {
	sorted := slices.Sorted(slices.Values(s))
	return milliseconds(sorted[(len(sorted)*percent+99)/100-1])
}

func (s samples) median() float64 { return s.percentile(50) }

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// subject is one thing to time.
type subject struct {
	name string
	run  func() (time.Duration, error)
	samples
}

// measure runs every subject once a round, in a new order each time, so that a change in the
// machine's load falls on all alike.
func measure(ctx context.Context, rounds int, subjects ...*subject) error {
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
				subjects[i].samples = append(subjects[i].samples, took)
			}
		}
	}
	return nil
}

func timeOf(do func() error) (time.Duration, error) {
	start := time.Now()
	err := do()
	return time.Since(start), err
}

func pause(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(length):
		return nil
	}
}
