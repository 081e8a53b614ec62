package core_test

import (
	"fmt"
	"testing"
	"time"

	"wb/core"
)

func TestAVersionHasAnETAOnlyWhenItsCriticalPathDoes(t *testing.T) {
	w := newWorld(t)
	do(w, w.Versions.Add, w.owner, core.VersionAdd{Name: "v1", Due: "2026-12-02"})
	w.add("outside the version")
	do(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: "last", Version: "v1", Needs: []string{"1"}, ETA: "3d"})
	do(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: "aside", Version: "v1"})
	show := func() core.Version { return do(w, w.Versions.Show, w.owner, core.Ref{ID: "v1"}) }
	equal(w, "before", fmt.Sprint(show().CriticalPath, show().ETA.IsZero(), show().Late), "[T-1 T-2] true false")

	do(w, w.Tasks.Edit, w.owner, core.TaskEdit{ID: "1", ETA: new("2h")})

	equal(w, "after", fmt.Sprint(show().ETA.Format(time.DateTime), " ", show().Late), "2026-12-04 09:00:00 true")
	refused(w, w.Versions.Release, w.owner, core.Ref{ID: "v1"}, core.Conflict, "T-2, T-3")
	equal(w, "verbs with open tasks", fmt.Sprint(show().Verbs), "[edit]")
}

func TestVersionsKeepTheirOrderAndAReleasedOneIsClosed(t *testing.T) {
	w := newWorld(t)
	for _, in := range []core.VersionAdd{{Name: "v1.9"}, {Name: "v1.10"}, {Name: "hotfix", Before: "v1.10"}} {
		do(w, w.Versions.Add, w.owner, in)
	}
	versions := do(w, w.Versions.List, w.owner, core.None{}).Items
	equal(w, "order", versions[0].ID+" "+versions[1].ID+" "+versions[2].ID, "v1.9 hotfix v1.10")
	refused(w, w.Versions.Add, w.owner, core.VersionAdd{Name: "HOTFIX"}, core.Conflict, "exists")

	do(w, w.Versions.Release, w.owner, core.Ref{ID: "v1.9"})
	versions = do(w, w.Versions.List, w.owner, core.None{}).Items
	equal(w, "verbs of a released and a planned version", fmt.Sprint(versions[0].Verbs, versions[1].Verbs), "[] [edit release]")
	w.report(w.owner, w.add("late"))
	into := accepting("1")
	into.Into = "v1.9"
	refused(w, w.Tasks.Accept, w.owner, into, core.Conflict, "released")
	refused(w, w.Versions.Add, w.owner, core.VersionAdd{Name: "v1.8", Before: "v1.9"}, core.Conflict, "released")
}

func TestDatesAndTimesAreReadAsPeopleWriteThem(t *testing.T) {
	w := newWorld(t)
	do(w, w.Versions.Add, w.owner, core.VersionAdd{Name: "v1"})
	for _, due := range []string{
		"2026-12-30", " 2026/12/30 ", "2026.12.30", "2026年12月30日", "20261230", "30 Dec 2026", "december 30th, 2026",
		"30/12/2026", "12/30/2026", "30.12.2026", "30-DEC-2026", "2026-12-30T23:30:00-08:00",
	} {
		equal(w, due, do(w, w.Versions.Edit, w.owner, core.VersionEdit{ID: "v1", Due: &due}).Due, "2026-12-30")
	}
	refused(w, w.Versions.Edit, w.owner, core.VersionEdit{ID: "v1", Due: new("01/02/2027")}, core.Invalid, "2027-01-02 or 2027-02-01")
	refused(w, w.Versions.Edit, w.owner, core.VersionEdit{ID: "v1", Due: new("2027-02-30")}, core.Invalid, "not a date")
	for eta, want := range map[string]string{
		"2h": "12-01 11:00", "1H30M": "12-01 10:30", "1.5 days": "12-02 21:00", "2小时": "12-01 11:00", "17:30": "12-01 17:30", "8am": "12-02 08:00",
		"2026-12-05": "12-05 23:59", "2026-12-05 14:00": "12-05 14:00", "2026-12-05T14:00:00+08:00": "12-05 06:00",
		"5 Dec 2026 14:00": "12-05 14:00", "December 5th, 2026, 2 pm": "12-05 14:00", "20.12.2026 0:00": "12-20 00:00", "2026年12月5日 14:00": "12-05 14:00",
	} {
		equal(w, eta, do(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: "a", ETA: eta}).ETA.Format("01-02 15:04"), want)
	}
	for _, eta := range []string{"2", "soon", "-2h", "3 months", "99999999999999w"} {
		refused(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: "a", ETA: eta}, core.Invalid, "not a time")
	}
	refused(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: "a", ETA: "01/02/2027 14:00"}, core.Invalid, "2027-01-02 or 2027-02-01")
}
