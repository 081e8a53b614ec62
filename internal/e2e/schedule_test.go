package e2e

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"wb/core"
	"wb/internal/fakemodel"
)

// killServerAt waits until a reply is held at the gate, kills the server, and lets the turn go on without it.
func (d *desk) killServerAt(gate *fakemodel.Gate) {
	d.t.Helper()
	d.waitUntil("the model be asked", func() bool {
		select {
		case <-gate.Reached():
			return true
		default:
			return false
		}
	})
	pid := ask[struct{ PID int }](d, "status").PID
	if pid <= 0 {
		d.t.Fatalf("the server's pid is %d", pid)
	}
	if err := syscall.Kill(pid, syscall.SIGKILL); err != nil {
		d.t.Fatal(err)
	}
	gate.Open()
	d.waitUntil("the server be gone", func() bool { _, err := d.try("task", "list"); return err != nil })
	d.wb("up")
}

func TestSchedulesAndSpecsOnTwoHostsWithAndWithoutAKilledServer(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "codex", "claude")
	d.startUp()
	d.wb("session", "new", "boss", "--host", "codex")
	for i, killed := range []bool{false, true} {
		n := i + 1
		running, commenting := fakemodel.NewGate(), fakemodel.NewGate()
		halfWay := func(gate *fakemodel.Gate) {
			if killed {
				d.killServerAt(gate)
			}
			gate.Open()
			d.waitForRest()
		}

		// Codex schedules a run of Claude Code, and is woken with its reply.
		schedule, count := fmt.Sprint("SC-", n), fmt.Sprint("Count the orders of shop ", n)
		d.model.On("Have it counted", fakemodel.Call("schedule", map[string]any{"verb": "add", "text": count, "at": "1s", "agent": "claude"}))
		d.model.On("Scheduled run of "+schedule, fakemodel.Hold(running, "There are ", fmt.Sprint(40+n)))
		d.model.On("result "+schedule, fakemodel.Say("Noted"))
		d.wb("request", "Have it counted", "--wait")
		halfWay(running)
		d.waitUntil(schedule+" complete", func() bool {
			return ask[core.ScheduleDetail](d, "schedule", "show", schedule).Status == core.ScheduleCompleted
		})
		d.waitForRest()
		reply := fmt.Sprint("There are ", 40+n)
		if runs := ask[core.List[core.ScheduleRun]](d, "schedule", "logs", schedule).Items; len(runs) != 1 || runs[0].Status != core.ScheduleRunCompleted || runs[0].Reply != reply {
			t.Fatalf("the runs of %s = %+v, want one that said %q", schedule, runs, reply)
		}
		if s := ask[core.ScheduleDetail](d, "schedule", "show", schedule); s.Created.By != "boss" || s.Directory != d.project {
			t.Errorf("%s = %+v, want it made by boss, in %s", schedule, s, d.project)
		}
		if ran, told := d.model.Seen("Scheduled run of "+schedule), d.model.Seen("completed: "+reply); ran != 1 || told != 1 {
			t.Errorf("%s reached the model %d times and its result %d times, want once each", schedule, ran, told)
		}

		// Codex writes a spec, answers a comment, and follows the sign-off with a plan.
		spec, plan := fmt.Sprint("export", n), fmt.Sprint("steps", n)
		d.on("Write a spec", `wb spec add `+spec+` "One row for each order" --submit`)
		d.model.On("And refunds?", fakemodel.Hold(commenting, "They are ", "left out"))
		d.model.On(fmt.Sprintf("SP-%d is in force", 2*n-1), fakemodel.Call("spec", map[string]any{"verb": "add", "name": plan, "for": spec, "submit": true,
			"text": "```yaml tasks\ntasks:\n- {title: Encode, assignee: boss}\n- {title: Ship, needs: Encode}\n```"}))
		d.on(fmt.Sprintf("SP-%d is in force", 2*n), fmt.Sprint("wb task claim T-", 2*n-1))
		d.wb("request", "Write a spec", "--wait")
		d.wb("spec", "comment", spec, "And refunds?")
		halfWay(commenting)
		written := ask[core.SpecDetail](d, "spec", "show", spec)
		if len(written.Comments) != 2 || written.Comments[1].Text != "They are left out" {
			t.Fatalf("the comments on %s = %+v, want one with its answer", spec, written.Comments)
		}
		d.wb("decision", "approve", written.Signoff.String())
		d.waitForRest()
		card := ask[core.SpecDetail](d, "spec", "show", plan).Signoff.String()
		d.wb("decision", "approve", card)
		if out, err := d.try("decision", "approve", card); err == nil || !strings.Contains(out, "is approved") {
			t.Errorf("a second approval = %q, %v; want it refused", out, err)
		}
		d.waitForRest()
		if got, tasks := ask[core.SpecDetail](d, "spec", "show", plan), ask[core.List[core.Task]](d, "task", "list").Total; got.Status != core.SpecExecuting || len(got.Work) != 2 || tasks != 2*n {
			t.Fatalf("%s = %+v among %d tasks, want it executing its two, of %d", plan, got, tasks, 2*n)
		}
	}
	d.checkWakeUps(map[string]int{"boss": 8})
}
