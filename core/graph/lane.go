package graph

import (
	"math/bits"
	"slices"
)

// lane is a line on its way down. Every one of its targets needs every one of
// its sources, which is why any of them may branch off it.
type lane struct {
	strand int32
	source int32   // The task whose targets it leads to.
	joined []int32 // Its other sources.
	// from and to bound, in the seating's target lists, the targets that are left. A free lane is zero.
	from, to int32
	nearest  int32
	digest   uint64 // Of the targets, so that unequal lanes are told apart at once.
}

// newLane leads from source to count of its targets, starting at from.
func (s *seating) newLane(source, from, count int32) lane {
	if count == 0 {
		return lane{}
	}
	l := lane{source: source, from: from, to: from + count, nearest: s.below.items[from]}
	for _, t := range s.ahead(&l) {
		l.digest += scatter(t)
	}
	return l
}

func scatter(task int32) uint64 {
	hi, lo := bits.Mul64(uint64(task)+0x9e3779b97f4a7c15, uint64(task)^0xbf58476d1ce4e5b9)
	return hi ^ lo
}

func (l *lane) free() bool { return l.to == 0 }

func (l *lane) sources(yield func(int32) bool) {
	if yield(l.source) {
		slices.Values(l.joined)(yield)
	}
}

// ahead gives a lane's targets from top to bottom.
func (s *seating) ahead(l *lane) []int32 { return s.below.items[l.from:l.to] }

// pass takes the nearest target off the lane.
func (s *seating) pass(l *lane) {
	if l.from++; l.from == l.to {
		*l = lane{}
		return
	}
	l.digest -= scatter(l.nearest)
	l.nearest = s.below.items[l.from]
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

// traffic sorts the lanes by what they mean to one task.
type traffic struct {
	free    laneSet
	ending  laneSet // They lead to the task and no further.
	passing laneSet // They lead to the task and on to others.
}

func (t traffic) feeds() laneSet { return t.ending | t.passing }

func survey(lanes []lane, task int32) (t traffic) {
	for i := range lanes {
		switch l := &lanes[i]; {
		case l.free():
			t.free |= only(i)
		case l.nearest != task:
		case l.to-l.from == 1:
			t.ending |= only(i)
		default:
			t.passing |= only(i)
		}
	}
	return t
}

// twins returns the first two or more lanes, outside skip, that lead to the
// same tasks and so can become one line; or the empty set.
func (s *seating) twins(lanes []lane, skip laneSet) laneSet {
	for i := range lanes {
		if skip.has(i) || lanes[i].free() {
			continue
		}
		set := only(i)
		for j := i + 1; j < len(lanes); j++ {
			if lanes[i].digest == lanes[j].digest && !skip.has(j) && slices.Equal(s.ahead(&lanes[i]), s.ahead(&lanes[j])) {
				set |= only(j)
			}
		}
		if set != only(i) {
			return set
		}
	}
	return 0
}
