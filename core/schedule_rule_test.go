package core_test

import (
	"strings"
	"testing"
	"time"

	"wb/core"
)

func utcMinutes(times []time.Time) string {
	var texts []string
	for _, at := range times {
		texts = append(texts, at.UTC().Format("01-02 15:04"))
	}
	return strings.Join(texts, ", ")
}

func (w *world) setClock(text string) {
	w.t.Helper()
	at, err := time.Parse(time.RFC3339, text)
	w.ok(err)
	w.clock.Advance(at.Sub(w.clock.Now()))
}

func TestAScheduleRunsOnceForEachDueTimeAcrossDaylightSavingChanges(t *testing.T) {
	c := newLoneController(t)
	for _, test := range []struct {
		name, from string
		rule       core.ScheduleTiming
		want       string
	}{
		{"nine stays nine", "2027-03-13T00:00:00Z", core.ScheduleTiming{Cron: "0 9 * * *", Zone: "America/New_York"}, "03-13 14:00, 03-14 13:00, 03-15 13:00"},
		{"a skipped time runs at the jump", "2027-03-13T00:00:00Z", core.ScheduleTiming{Cron: "30 2 * * *", Zone: "America/New_York"}, "03-13 07:30, 03-14 07:00, 03-15 06:30"},
		{"skipped times share one run", "2027-03-28T00:00:00Z", core.ScheduleTiming{Cron: "0,30 2,3 * * *", Zone: "Europe/Berlin"}, "03-28 01:00, 03-28 01:30, 03-29 00:00"},
		{"a repeated time runs once", "2027-11-06T00:00:00Z", core.ScheduleTiming{Cron: "30 1 * * *", Zone: "America/New_York"}, "11-06 05:30, 11-07 05:30, 11-08 06:30"},
		{"and once east of Greenwich", "2027-10-30T00:00:00Z", core.ScheduleTiming{Cron: "30 2 * * *", Zone: "Europe/Berlin"}, "10-30 00:30, 10-31 00:30, 11-01 01:30"},
		{"added in the repeated hour", "2027-11-07T06:10:00Z", core.ScheduleTiming{Cron: "30 1 * * *", Zone: "America/New_York"}, "11-08 06:30, 11-09 06:30"},
		{"hourly runs in both", "2027-11-07T05:00:00Z", core.ScheduleTiming{Cron: "30 * * * *", Zone: "America/New_York"}, "11-07 05:30, 11-07 06:30, 11-07 07:30"},
		{"hourly over the gap", "2027-03-14T05:30:00Z", core.ScheduleTiming{Cron: "@hourly", Zone: "America/New_York"}, "03-14 06:00, 03-14 07:00, 03-14 08:00"},
		{"a midnight that does not exist", "2027-09-04T00:00:00Z", core.ScheduleTiming{Cron: "@daily", Zone: "America/Santiago"}, "09-04 04:00, 09-05 04:00, 09-06 03:00"},
		{"a change of half an hour", "2027-10-01T00:00:00Z", core.ScheduleTiming{Cron: "15 2 * * *", Zone: "Australia/Lord_Howe"}, "10-01 15:45, 10-02 15:30, 10-03 15:15"},
		{"an interval is elapsed time", "2027-03-13T00:00:00Z", core.ScheduleTiming{At: "09:00", Every: "1d", Zone: "America/New_York"}, "03-13 14:00, 03-14 14:00, 03-15 14:00"},
		{"once at a skipped time", "2027-03-13T00:00:00Z", core.ScheduleTiming{At: "2027-03-14 02:30", Zone: "America/New_York"}, "03-14 07:00"},
		{"once at a repeated time", "2027-10-30T00:00:00Z", core.ScheduleTiming{At: "2027-10-31 02:30", Zone: "Europe/Berlin"}, "10-31 00:30"},
	} {
		c.setClock(test.from)
		id := c.addSchedule(c.owner, core.ScheduleAdd{ScheduleTiming: test.rule})
		var ran []time.Time
		for range strings.SplitSeq(test.want, ",") {
			c.pass(c.schedule(id).NextAt.Sub(c.clock.Now()) - time.Second)
			c.woken("")
			c.pass(time.Second)
			c.woken("boss")
			ran = append(ran, c.clock.Now())
		}
		equal(c.world, test.name, utcMinutes(ran), test.want)
		equal(c.world, test.name+": entries", len(c.scheduleLog(id)), len(ran))
		do(c.world, c.Schedules.Remove, c.owner, core.Ref{ID: id})
	}
}

func TestARuleMeansTheSameHoweverItIsTyped(t *testing.T) {
	c := newLoneController(t)
	for want, spellings := range map[string][]core.ScheduleTiming{
		"12-30 01:00": {
			{At: "2026-12-30 09:00", Zone: "Asia/Shanghai"}, {At: "2026-12-30, 09:00", Zone: "Asia/Shanghai"}, {At: "2026-12-30\u00a009:00", Zone: "Asia/Shanghai"},
			{At: " 30 Dec 2026 9 am\r\n", Zone: "asia/shanghai"}, {At: "2026年12月30日 9:00", Zone: "ASIA/SHANGHAI"},
			{At: "2026-12-30t01:00:00z", Zone: "Europe/Berlin"}, {At: "2026-12-30T09:00:00+08:00"}, {At: "12/30/2026 1AM", Zone: "utc"},
			{At: "2026/12/29 20:00", Zone: "america/new york"},
		},
		"12-01 10:30": {{At: "90m"}, {At: "1h 30m"}, {At: "10:30"}, {At: "10:30 AM"}},
		"12-01 10:30, 12-01 12:00, 12-01 13:30, 12-01 15:00, 12-01 16:30": {{Every: "90 Minutes"}, {Every: "1.5h"}, {Every: "90m", At: "2026-11-30 09:00"}},
		"12-06 00:00, 12-13 00:00, 12-20 00:00, 12-27 00:00, 01-03 00:00": {{Cron: "0 0 * * 0"}, {Cron: " 0\t0  * * 7\r\n"}, {Cron: "0 0 * * Sun"}, {Cron: "@WEEKLY"}},
		"12-04 00:00, 12-11 00:00, 12-13 00:00, 12-18 00:00, 12-25 00:00": {{Cron: "0 0 13 * fri"}},
		"12-31 00:00, 01-31 00:00, 02-28 00:00, 03-31 00:00, 04-30 00:00": {{Cron: "0 0 L * *"}},
		"12-07 00:00, 01-04 00:00, 02-01 00:00, 03-01 00:00, 04-05 00:00": {{Cron: "0 0 * * MON#1"}},
	} {
		for _, typed := range spellings {
			if got := utcMinutes(c.schedule(c.addSchedule(c.owner, core.ScheduleAdd{ScheduleTiming: typed})).Upcoming); got != want {
				t.Errorf("%+v falls due at %s, want %s", typed, got, want)
			}
		}
	}
}

func TestABadRuleIsRefusedWhenItIsEntered(t *testing.T) {
	c := newLoneController(t)
	id := c.addSchedule(c.owner, hourlySchedule())
	for typed, says := range map[core.ScheduleTiming]string{
		{Cron: "61 * * * *"}:                 "cannot be read",
		{Cron: "0 0 9 * * *"}:                "5 fields",
		{Cron: "every day"}:                  "minute, hour, day, month and weekday",
		{Cron: "*/0 * * * *"}:                "cannot be read",
		{Cron: "@reboot"}:                    "cannot be read",
		{Cron: "@manual"}:                    "cannot be read",
		{Cron: "@every 1s"}:                  "give those as zone and every",
		{Cron: "CRON_TZ=UTC 0 9 * * *"}:      "give those as zone and every",
		{Cron: "0 0 30 2 *"}:                 "names no time",
		{Cron: "0 9 * * *", Every: "1h"}:     "cron alone",
		{Cron: "0 9 * * *", Zone: "Beijing"}: "not a time zone",
		{Cron: "0 9 * * *", Zone: "Local"}:   "not a time zone",
		{Every: "59s"}:                       "from a minute",
		{Every: "30"}:                        "from a minute",
		{Every: "1 month"}:                   "from a minute",
		{At: "2026-12-01 08:59"}:             "has passed",
		{At: "2026-12-30"}:                   "no time of day",
		{At: "03/04/2027 09:00"}:             "could be 2027-03-04 or 2027-04-03",
		{At: "25:00"}:                        "not a time",
		{At: "2226-12-30 09:00"}:             "ten years",
	} {
		refused(c.world, c.Schedules.Add, c.owner, core.ScheduleAdd{Text: "Look", ScheduleTiming: typed}, core.Invalid, says)
		refused(c.world, c.Schedules.Edit, c.owner, core.ScheduleEdit{ID: id, Text: "Other", ScheduleTiming: typed}, core.Invalid, says)
	}
	refused(c.world, c.Schedules.Add, c.owner, core.ScheduleAdd{Text: "Look"}, core.Invalid, "say when")
	refused(c.world, c.Schedules.Add, c.owner, core.ScheduleAdd{Text: " \n"}, core.Invalid, "cannot be blank")
	list := do(c.world, c.Schedules.List, c.owner, core.ScheduleList{All: true})
	equal(c.world, "what is left", list.Total, 1)
	equal(c.world, "its rule and text", list.Items[0].Rule.String()+": "+list.Items[0].Text, "every 1h: Look at the build")
}
