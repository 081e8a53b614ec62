// Package demo makes the sample project of `wb demo`. Its sessions and their words are made up,
// but every record comes from core's own use cases, so it obeys every rule.
package demo

import (
	"context"
	"time"

	"wb/core"
)

// Seed fills empty storage with some weeks of a project that end at now. It opens a workbench of
// its own, for the sake of the clock, so it must return before the server opens the storage.
func Seed(ctx context.Context, storage core.Storage, now time.Time) error {
	s := &stage{ctx: ctx, now: now, actors: map[string]core.Actor{person: core.Owner()}, ids: map[string]string{}, keys: map[string]string{}, did: map[string][]string{}}
	s.pass(-24 * day)
	if err := s.open(storage); err != nil {
		return err
	}
	defer s.orders.Close()
	s.shareDefinitions()
	s.shipFirstRelease()
	s.beginSecondRelease()
	s.workToday()
	s.ago(time.Minute)
	s.acceptWithNoBridge()
	return s.err
}
