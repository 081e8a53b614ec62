package core_test

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"wb/core"
)

func (c *crew) raise(name string) core.Incident {
	c.t.Helper()
	return do(c.world, c.Incidents.Raise, c.owner, core.IncidentRaise{Name: name})
}

func (c *crew) openIncidents(want string) {
	c.t.Helper()
	var got []string
	for _, incident := range do(c.world, c.Incidents.List, c.owner, core.IncidentList{}).Items {
		got = append(got, incident.Name)
	}
	equal(c.world, "open incidents", strings.Join(got, " "), want)
}

func TestAnIncidentRisesWithTimeAndIsOneAcrossARestart(t *testing.T) {
	c := newCrew(t)
	c.raise("nfs-slow")
	c.restart()
	c.connect()
	again := c.raise("NFS-slow")
	equal(c.world, "id and count", [2]int{int(again.ID), again.Count}, [2]int{1, 2})
	c.woken("")
	c.pass(2 * time.Minute)
	c.woken("dep")
	c.pass(13 * time.Minute)
	c.woken("boss")
	c.asksOfPerson()
	c.pass(45 * time.Minute)
	c.asksOfPerson("incident I-1")
	c.pass(24 * time.Hour)
	c.woken("")

	for range 2 {
		equal(c.world, "recovered by", do(c.world, c.Incidents.Recover, c.ann, core.IncidentRecover{Name: "nfs-slow"}).Recovery.By, "ann")
	}
	c.woken("boss dep")
	c.asksOfPerson()
	equal(c.world, "news", do(c.world, c.Views.Overview, c.owner, core.OverviewQuery{}).News[0].Kind, core.NoticeRecovery)
	equal(c.world, "the next", c.raise("nfs-slow").ID, 2)
}

func TestARecoveryIsToldOnlyToThoseWhoHeardOfTheFault(t *testing.T) {
	c := newCrew(t)
	do(c.world, c.Notices.Pause, c.owner, core.PauseScope{Session: "boss"})
	c.raise("nfs-slow")
	c.pass(2 * time.Minute)
	c.pass(13 * time.Minute)
	c.woken("dep")
	do(c.world, c.Incidents.Recover, c.owner, core.IncidentRecover{Name: "I-1"})
	do(c.world, c.Notices.Resume, c.owner, core.PauseScope{})
	c.says(c.woken("dep"), "recovery I-1")
}

func TestAnIncidentThatMovedIsToldOnceAndStillReachesThePerson(t *testing.T) {
	c := &crew{world: newWorld(t), running: map[string]core.Order{}}
	c.raise("nfs-slow")
	c.pass(2 * time.Minute)
	c.asksOfPerson("incident I-1")
	c.connect()
	do(c.world, c.Sessions.New, c.owner, core.SessionNew{Name: "boss", Host: "codex"})
	c.woken("boss")
	c.asksOfPerson()
	c.pass(13 * time.Minute)
	c.woken("")
	c.pass(45 * time.Minute)
	c.asksOfPerson("incident I-1")
}

func TestABridgeThatStaysOfflineIsAnIncidentThatWakesNobodyAfterwards(t *testing.T) {
	c := newCrew(t)
	c.orders.Close()
	for range 4 {
		c.pass(time.Hour)
	}
	c.asksOfPerson("incident I-1")
	c.connect()
	c.openIncidents("")
	c.woken("")
}

func TestAMissingLoginAndAQueueTimeoutAreIncidentsUntilATurnGoesWell(t *testing.T) {
	c := newCrew(t)
	for _, name := range []string{"ann", "bob"} {
		c.send(name, "hello")
		c.end(name, core.OrderResult{Outcome: core.OrderFailed, Problem: core.ProblemAuthMissing, Why: "log in"})
	}
	c.asksOfPerson("incident I-1")
	c.send("ann", "now?")
	c.pass(10 * time.Minute)
	equal(c.world, "the problem", c.session("ann").Problem, core.ProblemQueueTimeout)
	equal(c.world, "incidents", do(c.world, c.Incidents.List, c.owner, core.IncidentList{}).Total, 2)
	c.woken("ann")
	c.openIncidents("")
}

// smallDisk is real storage that reports the room which the test gives it.
type smallDisk struct {
	core.Storage
	free atomic.Uint64
}

func (d *smallDisk) FreeBytes() (uint64, error) { return d.free.Load(), nil }

func TestAFullDiskIsAnIncidentUntilThereIsRoom(t *testing.T) {
	c := &crew{world: newWorld(t)}
	disk := &smallDisk{Storage: c.store}
	var err error
	c.Workbench, err = core.Open(c.ctx, core.Options{Storage: disk, Now: c.clock.Now})
	c.ok(err)
	c.pass(time.Minute)
	c.pass(time.Minute)
	c.openIncidents("disk-full")
	c.asksOfPerson("incident I-1")
	disk.free.Store(1 << 30)
	c.pass(time.Minute)
	c.openIncidents("")
}
