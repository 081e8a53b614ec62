package transcript

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"wb/bridge/internal/host"
	"wb/core"
)

func TestHoweverItIsPagedOrRepeatedAConversationGivesTheSameTurns(t *testing.T) {
	t.Parallel()
	entries := []host.Entry{
		{Person: true, Text: "too early"},
		{Text: "Attached."},
		{Person: true, Text: "one"}, {Text: "Looking."}, {Text: "Found.", Ends: core.OrderDone},
		{Person: true, Text: "two"}, {Text: "Half"}, {Ends: core.OrderCancelled},
		{Person: true, Text: "three"},
		{Person: true, Text: "wb's own", MessageUUID: "u"}, {Text: "Its answer.", MessageUUID: "u", Ends: core.OrderDone},
		{Person: true, Text: "four"}, {Text: "So far"},
	}
	for i := range entries {
		entries[i].ID, entries[i].At = fmt.Sprint(i), time.Unix(int64(i), 0)
	}
	want := []string{`answered "" "Attached."`, `answered "one" "Looking.\n\nFound."`, `cancelled "two" "Half"`, `cancelled "three" ""`, `delivered "four" "So far"`}

	for size := 1; size <= len(entries); size++ {
		var reader Reader
		var keys, got []string
		for start := 0; start < len(entries); start += size {
			page := host.Page{Entries: entries[max(0, start-2):min(start+size, len(entries))]}
			for _, turn := range reader.Read(page, time.Unix(1, 0)) {
				if !slices.Contains(keys, turn.Key) {
					keys, got = append(keys, turn.Key), append(got, "")
				}
				got[slices.Index(keys, turn.Key)] = fmt.Sprintf("%s %q %q", turn.Status, turn.Text, turn.Reply)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("in pages of %d: %q, want %q", size, got, want)
		}
	}
}
