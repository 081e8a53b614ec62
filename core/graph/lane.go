package graph

import (
	"math/bits"
	"slices"
)

// lane is a line on its way down. Every one of its targets needs every one of
// its sources, which is why any of them may branch off it.
type lane struct {
	strand  int32
	sources []int32 // Task indexes.
	targets []int32 // Positions from the top, ascending; empty if the lane is free.
	digest  uint64  // Of targets, so that unequal lanes are told apart at once.
}

func newLane(strand int32, sources, targets []int32) lane {
	l := lane{strand: strand, sources: sources, targets: targets}
	for _, t := range targets {
		l.digest += scatter(t)
	}
	return l
}

func scatter(position int32) uint64 {
	hi, lo := bits.Mul64(uint64(position)+0x9e3779b97f4a7c15, uint64(position)^0xbf58476d1ce4e5b9)
	return hi ^ lo
}

func (l *lane) free() bool { return len(l.targets) == 0 }

// pass takes the nearest target off the lane.
func (l *lane) pass() {
	l.digest -= scatter(l.targets[0])
	l.targets = l.targets[1:]
}

func (l *lane) sameTargets(other *lane) bool {
	return l.digest == other.digest && slices.Equal(l.targets, other.targets)
}

// laneSet is a set of lane numbers.
type laneSet uint64

func only(lane int) laneSet { return 1 << lane }

func (s laneSet) has(lane int) bool        { return s&only(lane) != 0 }
func (s laneSet) count() int               { return bits.OnesCount64(uint64(s)) }
func (s laneSet) first() int               { return bits.TrailingZeros64(uint64(s)) }
func (s laneSet) last() int                { return bits.Len64(uint64(s)) - 1 }
func (s laneSet) leftOf(lane int) laneSet  { return s & (only(lane) - 1) }
func (s laneSet) rightOf(lane int) laneSet { return s &^ (only(lane+1) - 1) }

// nearest returns the member of a set that is closest to lane, the left one of
// two. The set must hold a lane other than that.
func (s laneSet) nearest(lane int) int {
	left, right := s.leftOf(lane), s.rightOf(lane)
	if right == 0 || left != 0 && lane-left.last() <= right.first()-lane {
		return left.last()
	}
	return right.first()
}

// traffic sorts the lanes by what they mean to the task at one position.
type traffic struct {
	free    laneSet
	ending  laneSet // They lead to the task and no further.
	passing laneSet // They lead to the task and on to others.
}

func (t traffic) feeds() laneSet { return t.ending | t.passing }

func survey(lanes []lane, position int32) (t traffic) {
	for i := range lanes {
		switch l := &lanes[i]; {
		case l.free():
			t.free |= only(i)
		case l.targets[0] != position:
		case len(l.targets) == 1:
			t.ending |= only(i)
		default:
			t.passing |= only(i)
		}
	}
	return t
}

// twins returns the first two or more lanes, outside skip, that lead to the
// same tasks and so can become one line; or the empty set.
func twins(lanes []lane, skip laneSet) laneSet {
	for i := range lanes {
		if skip.has(i) || lanes[i].free() {
			continue
		}
		set := only(i)
		for j := i + 1; j < len(lanes); j++ {
			if !skip.has(j) && lanes[i].sameTargets(&lanes[j]) {
				set |= only(j)
			}
		}
		if set != only(i) {
			return set
		}
	}
	return 0
}
