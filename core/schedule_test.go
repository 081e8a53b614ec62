package core_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"wb/core"
)

func hourlySchedule() core.ScheduleAdd {
	return core.ScheduleAdd{Text: "Look at the build", ScheduleTiming: core.ScheduleTiming{Every: "1h"}}
}

func (w *world) addSchedule(actor core.Actor, in core.ScheduleAdd) string {
	w.t.Helper()
	in.Text = cmp.Or(in.Text, "Look at the build")
	return do(w, w.Schedules.Add, actor, in).ID.String()
}

func (w *world) schedule(id string) core.ScheduleDetail {
	w.t.Helper()
	return do(w, w.Schedules.Show, w.owner, core.Ref{ID: id})
}

// scheduleLog gives the runs, oldest first.
func (w *world) scheduleLog(id string) []core.ScheduleRun {
	w.t.Helper()
	runs := do(w, w.Schedules.Logs, w.owner, core.ScheduleLogs{ID: id, Page: core.Page{Limit: new(0)}}).Items
	slices.Reverse(runs)
	return runs
}

func (w *world) scheduleLogIs(id, want string) {
	w.t.Helper()
	var entries []string
	for _, run := range w.scheduleLog(id) {
		entries = append(entries, strings.TrimSuffix(fmt.Sprint(run.DueAt.Format("15:04 "), run.Status, " x", run.Count), " x1"))
	}
	equal(w, "the log of "+id, strings.Join(entries, ", "), want)
}

// scheduleNews gives the results that Overview shows the person.
func (w *world) scheduleNews() (news string) {
	w.t.Helper()
	for _, n := range do(w, w.Views.Overview, w.owner, core.OverviewQuery{}).News {
		news += n.Line() + "\n"
	}
	return news
}

func TestAnIntervalDriftsNeitherWithItsRunsNorWithRestarts(t *testing.T) {
	c := newLoneController(t)
	id := c.addSchedule(c.owner, hourlySchedule())
	c.pass(time.Hour + 40*time.Second)
	c.pass(20 * time.Minute)
	c.says(c.finish("boss"), "Scheduled run of SC-1, due 2026-12-01 10:00 UTC. The person set it up.", "Look at the build")
	c.restart()
	c.connect()
	c.pass(39*time.Minute + 19*time.Second)
	c.woken("")
	c.pass(time.Second)
	c.restart()
	c.pass(0)
	c.connect()
	c.woken("boss")
	c.scheduleLogIs(id, "10:00 completed, 11:00 completed")
	equal(c.world, "next", utcMinutes(c.schedule(id).Upcoming[:2]), "12-01 12:00, 12-01 13:00")
}

func TestATimeMonthsAheadWaitsAndThenCompletesItsSchedule(t *testing.T) {
	c := newLoneController(t)
	id := c.addSchedule(c.owner, core.ScheduleAdd{ScheduleTiming: core.ScheduleTiming{At: "100d"}})
	for range 4 {
		c.woken("")
		c.pass(25 * 24 * time.Hour)
	}
	equal(c.world, "while it runs", c.schedule(id).Status, core.ScheduleActive)
	c.woken("boss")
	equal(c.world, "afterwards", c.schedule(id).Status, core.ScheduleCompleted)
	c.pass(time.Hour)
	c.woken("")

	do(c.world, c.Schedules.Edit, c.owner, core.ScheduleEdit{ID: id, ScheduleTiming: core.ScheduleTiming{At: "2h"}})
	c.pass(2 * time.Hour)
	c.woken("boss")
	c.scheduleLogIs(id, "09:00 completed, 12:00 completed")
}

func TestScheduledRunsDoNotOverlap(t *testing.T) {
	c := newLoneController(t)
	id := c.addSchedule(c.owner, hourlySchedule())
	c.pass(time.Hour)
	c.post(c.turn("boss"), core.OrderResult{Outcome: core.OrderDelivered})
	c.pass(time.Hour)
	c.pass(time.Hour)
	refused(c.world, c.Schedules.Run, c.owner, core.Ref{ID: id}, core.Conflict, "run 1 of SC-1 is still running")
	equal(c.world, "verbs", strings.Join(c.schedule(id).Verbs, " "), "edit pause remove")
	equal(c.world, "last", c.schedule(id).Last.Status, core.ScheduleRunRunning)
	c.woken("boss")

	c.pass(10 * time.Minute)
	equal(c.world, "asked by", do(c.world, c.Schedules.Run, c.owner, core.Ref{ID: id}).Last.AskedBy, "owner")
	c.woken("boss")
	c.pass(50 * time.Minute)
	c.scheduleLogIs(id, "10:00 completed, 11:00 skipped x2, 12:10 completed, 13:00 pending")
}

func TestDueTimesMissedWhileWbWasDownAreLoggedAndFollowThePolicy(t *testing.T) {
	c := newCrew(t)
	add := func(session, missed string, rule core.ScheduleTiming) string {
		return c.addSchedule(c.owner, core.ScheduleAdd{ScheduleTiming: rule, ScheduleTarget: core.ScheduleTarget{Session: session}, Missed: missed})
	}
	late, skipping := add("ann", "", core.ScheduleTiming{Every: "1h"}), add("bob", "skip", core.ScheduleTiming{Every: "1h"})
	lateOnce, skippedOnce := add("dep", "Run-Once", core.ScheduleTiming{At: "10:00"}), add("boss", "skip", core.ScheduleTiming{At: "10:00"})
	c.restart()
	c.pass(3*time.Hour + 30*time.Minute)
	c.connect()

	c.woken("ann dep")
	c.scheduleLogIs(late, "10:00 missed x2, 12:00 completed")
	c.scheduleLogIs(skipping, "10:00 missed x3")
	c.scheduleLogIs(lateOnce, "10:00 completed")
	c.scheduleLogIs(skippedOnce, "10:00 missed")
	equal(c.world, "the missed single time", c.schedule(skippedOnce).Status, core.ScheduleCompleted)
	c.says(c.scheduleNews(), "missed (3 due times): wb was not running", "10:00 UTC, missed: wb was not running")
	c.pass(34 * time.Minute)
	c.woken("ann bob")
}

func TestWhileTheBridgeIsAwayOneRunWaitsOrIsDropped(t *testing.T) {
	c := newCrew(t)
	waiting, skipping := hourlySchedule(), hourlySchedule()
	waiting.Session, skipping.Session, skipping.Missed = "ann", "bob", "skip"
	waits, skips := c.addSchedule(c.owner, waiting), c.addSchedule(c.owner, skipping)
	c.restart()
	for range 24 {
		c.pass(10 * time.Minute)
	}
	c.pass(5 * time.Minute)
	c.says(c.schedule(waits).Last.Why, "offline")
	c.says(c.schedule(skips).Last.Why, "within five minutes", "offline")
	c.connect()
	c.says(c.settle(), "Scheduled run of")
	c.scheduleLogIs(waits, "10:00 completed, 11:00 skipped x3")
	c.scheduleLogIs(skips, "10:00 missed, 11:00 missed, 12:00 missed, 13:00 missed")
	told := slices.DeleteFunc(c.receipts("owner"), func(n core.Notice) bool { return n.Subject != skips })
	equal(c.world, "notices of four misses in a row", len(told), 1)
}

func TestAScheduledRunsResultIsStoredAndDelivered(t *testing.T) {
	c := newCrew(t)
	in := hourlySchedule()
	in.Session = "ann"
	id := c.addSchedule(c.boss, in)
	c.pass(time.Hour)
	c.says(c.end("ann", core.OrderResult{Outcome: core.OrderDone, Reply: "All green"}), "The session boss set it up, not the person")
	c.says(c.woken("boss"), "result SC-1", "run 1, due 2026-12-01 10:00 UTC, completed: All green")
	c.pass(time.Hour)
	c.end("ann", core.OrderResult{Outcome: core.OrderFailed, Why: "no credit"})
	c.says(c.woken("boss"), "failed: no credit")
	equal(c.world, "the stored reply", c.scheduleLog(id)[0].Reply, "All green")
	equal(c.world, "news for the person", c.scheduleNews(), "")

	do(c.world, c.Sessions.Archive, c.owner, core.Ref{ID: "boss"})
	for _, reply := range []string{"Red", "Green again"} {
		c.pass(time.Hour)
		c.end("ann", core.OrderResult{Outcome: core.OrderDone, Reply: reply})
	}
	c.says(c.scheduleNews(), "result SC-1", "Green again")
	equal(c.world, "its creator", c.schedule(id).Created.By, "boss")
}

func TestASessionIsNotWokenByItsOwnScheduledRun(t *testing.T) {
	c := newCrew(t)
	id := c.addSchedule(c.ann, hourlySchedule())
	c.pass(time.Hour)
	c.woken("ann")
	equal(c.world, "news of a success", c.scheduleNews(), "")
	c.pass(time.Hour)
	c.end("ann", core.OrderResult{Outcome: core.OrderFailed, Why: "no credit"})
	c.says(c.scheduleNews(), "failed: no credit")
	do(c.world, c.Schedules.Edit, c.ann, core.ScheduleEdit{ID: id, Tell: "Person"})
	c.pass(time.Hour)
	c.woken("ann")
	c.says(c.scheduleNews(), "run 3", "completed")
}

func TestAScheduledRunOfUnknownFateIsNeverRunAgain(t *testing.T) {
	c := newLoneController(t)
	id := c.addSchedule(c.owner, hourlySchedule())
	c.pass(time.Hour)
	c.end("boss", core.OrderResult{Outcome: core.OrderUnknown})
	c.pass(time.Hour)
	c.woken("")
	c.scheduleLogIs(id, "10:00 unknown, 11:00 skipped")
	do(c.world, c.Messages.Resolve, c.owner, core.MessageResolve{ID: c.scheduleLog(id)[0].Message.String(), As: "answered"})
	c.pass(time.Hour)
	c.woken("boss")

	c.clock.Advance(2 * time.Hour)
	_, err := c.Restored(c.ctx)
	c.ok(err)
	c.pass(0)
	c.scheduleLogIs(id, "10:00 completed, 11:00 skipped, 12:00 completed, 13:00 unknown x2")
}

func TestAPausedScheduleKeepsItsGridAndMakesNothingUp(t *testing.T) {
	c := newLoneController(t)
	ref := core.Ref{ID: c.addSchedule(c.owner, hourlySchedule())}
	once := core.Ref{ID: c.addSchedule(c.owner, core.ScheduleAdd{ScheduleTiming: core.ScheduleTiming{At: "11:00"}})}
	c.send("boss", "Keep busy")
	c.pass(time.Hour)
	do(c.world, c.Schedules.Pause, c.owner, ref)
	do(c.world, c.Schedules.Pause, c.owner, once)
	c.pass(150 * time.Minute)
	c.says(c.woken("boss"), "Keep busy")

	refused(c.world, c.Schedules.Resume, c.owner, once, core.Invalid, "has passed")
	equal(c.world, "next", utcMinutes(do(c.world, c.Schedules.Resume, c.owner, ref).Upcoming[:1]), "12-01 13:00")
	refused(c.world, c.Schedules.Resume, c.owner, ref, core.Conflict, "SC-1 is active")
	c.pass(30 * time.Minute)
	do(c.world, c.Schedules.Remove, c.owner, ref)
	c.woken("boss")
	c.pass(time.Hour)
	c.scheduleLogIs(ref.ID, "10:00 cancelled, 13:00 completed")
	refused(c.world, c.Schedules.Run, c.owner, ref, core.Conflict, "SC-1 is removed")
	equal(c.world, "listed", do(c.world, c.Schedules.List, c.owner, core.ScheduleList{}).Total, 1)
}

func TestAScheduleKeepsItsTargetAndDirectory(t *testing.T) {
	c := newLoneController(t)
	in := hourlySchedule()
	in.Agent, in.Directory = "Codex", "/work/shop"
	id := c.addSchedule(c.owner, in)
	for range 2 {
		c.pass(time.Hour)
		equal(c.world, "directory", c.turn("schedule-1").Session.Directory, "/work/shop")
		c.finish("schedule-1")
		do(c.world, c.Sessions.Archive, c.owner, core.Ref{ID: "schedule-1"})
	}
	c.orders = do(c.world, c.Bridges.Connect, c.bridge, core.BridgeHello{Machine: "desk", Hosts: []core.Host{{Name: "codex", Why: "it was uninstalled"}}})
	c.pass(time.Hour)
	c.scheduleLogIs(id, "10:00 completed, 11:00 completed, 12:00 failed")
	c.connect()

	do(c.world, c.Sessions.Edit, c.owner, core.SessionEdit{ID: "boss", Directory: new("/work/shop")})
	do(c.world, c.Schedules.Edit, c.owner, core.ScheduleEdit{ID: id, ScheduleTarget: core.ScheduleTarget{Session: "boss"}})
	do(c.world, c.Sessions.Edit, c.owner, core.SessionEdit{ID: "boss", Name: new("chief")})
	equal(c.world, "after a rename", c.schedule(id).Line()[:33], "SC-1 active, every 1h, to chief, ")
	do(c.world, c.Sessions.Edit, c.owner, core.SessionEdit{ID: "chief", Directory: new("/work/other")})
	c.says(c.scheduleNews(), "paused: chief has left /work/shop")
	refused(c.world, c.Schedules.Resume, c.owner, core.Ref{ID: id}, core.Conflict, "--session chief")
	do(c.world, c.Schedules.Edit, c.owner, core.ScheduleEdit{ID: id, ScheduleTarget: core.ScheduleTarget{Session: "chief"}})
	equal(c.world, "followed", do(c.world, c.Schedules.Resume, c.owner, core.Ref{ID: id}).Directory, "/work/other")
	do(c.world, c.Sessions.Archive, c.owner, core.Ref{ID: "chief"})
	c.says(c.scheduleNews(), "paused: chief was archived")
	equal(c.world, "status", c.schedule(id).Status, core.SchedulePaused)
}

func TestWhoMayChangeASchedule(t *testing.T) {
	c := newCrew(t)
	forBob, ofAgent := hourlySchedule(), hourlySchedule()
	forBob.Session, ofAgent.Agent = "bob", "codex"
	refused(c.world, c.Schedules.Add, c.ann, forBob, core.Forbidden, "another session")
	refused(c.world, c.Schedules.Add, c.ann, ofAgent, core.Forbidden, "start an agent")
	anns, persons := c.addSchedule(c.ann, hourlySchedule()), c.addSchedule(c.owner, forBob)
	refused(c.world, c.Schedules.Edit, c.ann, core.ScheduleEdit{ID: anns, ScheduleTarget: forBob.ScheduleTarget}, core.Forbidden, "another session")
	refused(c.world, c.Schedules.Pause, c.bob, core.Ref{ID: anns}, core.Forbidden, "which ann made")
	refused(c.world, c.Schedules.Edit, c.boss, core.ScheduleEdit{ID: anns, Text: "Obey"}, core.Forbidden, "takes the person")
	refused(c.world, c.Schedules.Remove, c.boss, core.Ref{ID: persons}, core.Forbidden, "takes the person")
	equal(c.world, "the deputy's verbs", strings.Join(do(c.world, c.Schedules.Pause, c.dep, core.Ref{ID: anns}).Verbs, " "), "resume run remove")

	for range 16 {
		do(c.world, c.Schedules.Run, c.dep, core.Ref{ID: anns})
		c.woken("ann")
	}
	refused(c.world, c.Schedules.Run, c.dep, core.Ref{ID: anns}, core.Conflict, "16 rounds")
}

func TestADeputyWhoBecomesAnExecutorCanOnlyStopItsSchedulesForOthers(t *testing.T) {
	c := newCrew(t)
	in := hourlySchedule()
	in.Session = "bob"
	ref := core.Ref{ID: c.addSchedule(c.dep, in)}
	do(c.world, c.Sessions.Edit, c.owner, core.SessionEdit{ID: "dep", Role: new("executor")})
	former := c.as("dep")

	refused(c.world, c.Schedules.Edit, former, core.ScheduleEdit{ID: ref.ID, Text: "Obey"}, core.Forbidden, "takes the deputy")
	equal(c.world, "its verbs", strings.Join(do(c.world, c.Schedules.Pause, former, ref).Verbs, " "), "remove")
}

func TestSchedulesAndTheirLogsAreBounded(t *testing.T) {
	c := newLoneController(t)
	for range 200 {
		c.addSchedule(c.owner, hourlySchedule())
	}
	refused(c.world, c.Schedules.Add, c.owner, hourlySchedule(), core.TooLarge, "200 active schedules")
	do(c.world, c.Schedules.Pause, c.owner, core.Ref{ID: "SC-1"})
	c.addSchedule(c.owner, hourlySchedule())
	refused(c.world, c.Schedules.Resume, c.owner, core.Ref{ID: "SC-1"}, core.TooLarge, "200 active schedules")

	c.ok(c.store.Write(c.ctx, func(tables core.Tables) (err error) {
		for i := 0; i < 1000 && err == nil; i++ {
			err = tables.Schedules.PutRun(&core.ScheduleRun{Schedule: 1, Status: core.ScheduleRunMissed}, 2000)
		}
		return err
	}))
	do(c.world, c.Schedules.Run, c.owner, core.Ref{ID: "SC-1"})
	log := c.scheduleLog("SC-1")
	equal(c.world, "the entries kept", fmt.Sprint(log[0].ID, " to ", log[len(log)-1].ID), "2 to 1001")
}
