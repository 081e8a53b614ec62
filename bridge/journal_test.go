package bridge

import (
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"wb/core"
)

func TestTheJournalForgetsOnlyOldSettledOrders(t *testing.T) {
	t.Parallel()
	dir, now := t.TempDir(), time.Now()
	j := must(openJournal(dir, now))(t)
	for _, id := range []string{"settled", "../unsettled"} {
		if err := j.write(id, entry{NativeID: id}); err != nil {
			t.Fatal(err)
		}
	}
	j.settle("settled")

	if e := must(openJournal(dir, now.Add(journalRetention/2)))(t).read("settled"); e == nil || e.NativeID != "settled" {
		t.Errorf("a recent settled entry = %+v, want it kept", e)
	}
	j = must(openJournal(dir, now.Add(2*journalRetention)))(t)
	if settled, unsettled := j.read("settled"), j.read("../unsettled"); settled != nil || unsettled == nil {
		t.Errorf("old entries = %+v and %+v, want only the unsettled one kept", settled, unsettled)
	}
}

func TestAnOrderOfAnUnknownKindIsUnsupported(t *testing.T) {
	t.Parallel()
	got := (&bridge{}).act(t.Context(), &job{ctx: t.Context(), Order: core.Order{Kind: "teleport"}})
	if got.Outcome != core.OrderUnsupported || !strings.Contains(got.Why, "teleport") {
		t.Errorf("result = %+v, want unsupported, naming the kind", got)
	}
}

func TestBackoffGrowsToACap(t *testing.T) {
	t.Parallel()
	var retry backoff
	first, last := retry.next(), time.Duration(0)
	for range 100 {
		last = retry.next()
	}
	if first > 100*time.Millisecond || last < 2*time.Second || last > 5*time.Second {
		t.Errorf("the first pause is %s and the 101st %s; want a short one, then at most 5s", first, last)
	}
}

func TestALongReplyKeepsItsStartAndEnd(t *testing.T) {
	t.Parallel()
	got := clip("start"+strings.Repeat("好", 1000)+"end", 100)
	if len(got) > 100 || !utf8.ValidString(got) || !containsAll(got, "start好", "cut by wb", "好end") {
		t.Errorf("clip = %q, want at most 100 valid bytes with both ends and a mark", got)
	}
}
