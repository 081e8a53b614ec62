package core_test

import (
	"fmt"
	"testing"
	"time"

	"wb/core"
)

const year = 365 * 24 * time.Hour

func (w *world) clockIncidents() (statuses string) {
	w.t.Helper()
	for _, incident := range do(w, w.Incidents.List, w.owner, core.IncidentList{All: true}).Items {
		if incident.Name == "clock-set-back" {
			statuses += fmt.Sprint(incident.Status, " ")
		}
	}
	return statuses
}

func TestAClockThatIsSetBackHoldsUpNoRetry(t *testing.T) {
	c := newCrew(t)
	c.send("bob", "one")
	c.end("bob", core.OrderResult{Outcome: core.OrderNotSent, Why: "the host exited"})
	c.report(c.ann, c.add("one"))
	c.end("dep", core.OrderResult{Outcome: core.OrderFailed})
	c.pass(-time.Second)
	c.woken("")
	equal(c.world, "incidents after a small step", c.clockIncidents(), "")

	c.pass(-time.Hour)

	c.woken("bob dep")
	c.pass(time.Minute)
	c.woken("")
	equal(c.world, "incidents", c.clockIncidents(), "recovered ")
}

func TestAClockThatIsSetBackWhileTheServerIsDownHoldsUpNoPost(t *testing.T) {
	h := newHooked(t, core.Webhook{Name: "hook"})
	h.connect()
	h.askToChoose(h.boss, "Which?")

	h.clock.Advance(-year)
	h.restartWith(h.options)
	h.pass(0)

	equal(h.world, "tries", len(h.triesAfter(0)), 1)
	equal(h.world, "incidents", h.clockIncidents(), "recovered ")
}

func TestAScheduleGoesOnAfterAClockThatRanAheadIsPutRight(t *testing.T) {
	c := newLoneController(t)
	id := c.addSchedule(c.owner, hourlySchedule())
	keyed := c.owner
	keyed.Key = "before the jump"
	task := do(c.world, c.Tasks.Add, keyed, core.TaskAdd{Title: "Kept"})

	c.pass(year)
	c.woken("boss")
	c.pass(-year + 30*time.Minute)
	c.woken("")
	c.pass(30 * time.Minute)
	c.woken("boss")

	c.scheduleLogIs(id, "10:00 missed x8759, 09:00 completed, 10:00 completed")
	equal(c.world, "the task of a repeated key", do(c.world, c.Tasks.Add, keyed, core.TaskAdd{Title: "Kept"}).ID, task.ID)
}

func TestAScheduleRepeatsNoRunWhenTheClockIsSetBack(t *testing.T) {
	for _, step := range []time.Duration{2 * time.Hour, 50 * year} {
		t.Run(step.String(), func(t *testing.T) {
			c := newLoneController(t)
			id := c.addSchedule(c.owner, hourlySchedule())
			for range 3 {
				c.pass(time.Hour)
				c.woken("boss")
			}

			c.pass(-step)
			c.pass(step - time.Hour)
			c.pass(time.Hour)
			c.woken("")
			c.pass(time.Hour)
			c.woken("boss")

			c.scheduleLogIs(id, "10:00 completed, 11:00 completed, 12:00 completed, 13:00 completed")
		})
	}
}
