package core

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	cron "github.com/netresearch/go-cron"
)

const (
	shortestInterval = time.Minute
	farthestDueTime  = 10 * 365 * 24 * time.Hour
)

// String says the rule in English.
func (r ScheduleRule) String() string {
	switch r.Kind {
	case ScheduleInterval:
		return "every " + r.Every
	case ScheduleCron:
		return strings.TrimSpace("cron " + r.Cron + " " + r.Zone)
	default:
		return "once"
	}
}

func (t ScheduleTiming) replacesRule() bool { return strings.TrimSpace(t.At+t.Every+t.Cron) != "" }

// readRule gives old as typed changes it.
func (tx *tx) readRule(old ScheduleRule, typed ScheduleTiming) (rule ScheduleRule, err error) {
	if rule = old; typed.replacesRule() {
		rule = ScheduleRule{Zone: old.Zone}
	}
	if strings.TrimSpace(typed.Zone) != "" {
		zone, err := parseZone(typed.Zone)
		if err != nil {
			return rule, err
		}
		rule.Zone = zone.String()
	}
	zone, err := tx.zoneOf(rule)
	if err != nil {
		return rule, err
	}
	at, every, expression := strings.TrimSpace(typed.At), strings.TrimSpace(typed.Every), strings.Join(strings.Fields(typed.Cron), " ")
	if at != "" {
		if rule.At, err = parseDueTime(at, tx.now.In(zone)); err != nil {
			return rule, err
		}
		if rule.At.Sub(tx.now).Abs() > farthestDueTime {
			return rule, Errorf(Invalid, "at %q is more than ten years away; check its year", clip(at, 40))
		}
	}
	switch {
	case expression != "" && at+every != "":
		err = Errorf(Invalid, "give cron alone, without at or every")
	case expression != "":
		rule.Kind, rule.Cron = ScheduleCron, expression
	case every != "":
		span, ok := ParseSpan(every)
		if span = span.Round(time.Second); !ok || span < shortestInterval {
			return rule, Errorf(Invalid, "every %q is not a span from a minute to ten years; write it as 30m, 2h or 1d", clip(every, 40))
		}
		rule.Kind, rule.Every, rule.At = ScheduleInterval, formatSpan(span), cmp.Or(rule.At, tx.now.Add(span))
	case at != "":
		rule.Kind = ScheduleOnce
	case rule.Kind == "":
		err = Errorf(Invalid, "say when it runs: at a time, every so often, or by a cron rule")
	}
	return rule, err
}

func formatSpan(span time.Duration) (text string) {
	for i, unit := range []time.Duration{24 * time.Hour, time.Hour, time.Minute, time.Second} {
		if span >= unit {
			text += fmt.Sprintf("%d%c", span/unit, "dhms"[i])
			span %= unit
		}
	}
	return text
}

// dueTimes gives the first due time that comes after another, or zero.
type dueTimes func(after time.Time) time.Time

// dueTimesOf depends on the rule alone, never on when a run started or ended, so nothing drifts.
func (tx *tx) dueTimesOf(rule ScheduleRule) (dueTimes, error) {
	zone, err := tx.zoneOf(rule)
	if err != nil {
		return nil, err
	}
	if rule.Kind == ScheduleCron {
		return cronTimes(rule.Cron, zone)
	}
	span, _ := ParseSpan(rule.Every)
	return func(after time.Time) time.Time {
		switch {
		case after.Before(rule.At):
			return rule.At
		case rule.Kind == ScheduleOnce:
			return time.Time{}
		}
		return rule.At.Add(after.Sub(rule.At).Truncate(span) + span)
	}, nil
}

// firstDueTime refuses a rule that has none ahead.
func (tx *tx) firstDueTime(rule ScheduleRule) (time.Time, error) {
	next, err := tx.dueTimesOf(rule)
	if err != nil {
		return time.Time{}, err
	}
	first := next(tx.now)
	switch {
	case first.IsZero() && rule.Kind == ScheduleOnce:
		err = Errorf(Invalid, "the time %s has passed; give a later one", tx.inZoneOf(rule, rule.At))
	case first.IsZero():
		err = Errorf(Invalid, "cron %q names no time in the next five years; check its day and month", rule.Cron)
	}
	return first, err
}

// cronTimes has the library read the rule on a clock that never changes, since by itself it gives a
// repeated time twice. A rule for every hour is the exception: it runs in each hour that there is.
func cronTimes(expression string, zone *time.Location) (dueTimes, error) {
	const everyHour = 1<<24 - 1
	lower := strings.ToLower(expression)
	if strings.Contains(lower, "tz=") || strings.HasPrefix(lower, "@every") {
		return nil, Errorf(Invalid, "cron %q holds a zone or an interval; give those as zone and every", clip(expression, 60))
	}
	parsed, err := cron.MustNewParser(cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow | cron.Descriptor | cron.Extended | cron.DowOrDom).Parse(lower)
	fields, ok := parsed.(*cron.SpecSchedule)
	if !ok {
		return nil, Errorf(Invalid, `cron %q cannot be read (%s); write minute, hour, day, month and weekday, as in "30 9 * * mon-fri"`,
			clip(expression, 60), clip(fmt.Sprint(cmp.Or(err, Errorf(Invalid, "it names no time"))), maxSummaryChars))
	}
	return func(after time.Time) time.Time {
		if fields.Hour&everyHour == everyHour {
			return fields.Next(after.In(zone)).UTC()
		}
		for wall := fields.Next(wallClock(after.In(zone))); !wall.IsZero(); wall = fields.Next(wall) {
			if at := firstInstant(wall, zone); at.After(after) {
				return at
			}
		}
		return time.Time{}
	}, nil
}
