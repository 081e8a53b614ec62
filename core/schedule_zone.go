package core

import (
	"strings"
	"sync"
	"time"
	"unicode"
)

// zones keeps each one that was loaded by its name, so that transactions do not read its file again.
var zones sync.Map

// parseZone takes an IANA name as it is spelled, or in another letter case.
func parseZone(text string) (*time.Location, error) {
	name := strings.Join(strings.Fields(text), "_")
	if zone, known := zones.Load(name); known {
		return zone.(*time.Location), nil
	}
	before := '/'
	capitalised := strings.Map(func(r rune) rune {
		if r = unicode.ToLower(r); !unicode.IsLetter(before) {
			r = unicode.ToUpper(r)
		}
		before = r
		return r
	}, name)
	for _, spelling := range []string{capitalised, strings.ToUpper(name), name} {
		if zone, err := time.LoadLocation(spelling); err == nil && zone != time.Local {
			zones.Store(zone.String(), zone)
			return zone, nil
		}
	}
	return nil, Errorf(Invalid, "%q is not a time zone; give an IANA name such as Asia/Shanghai, Europe/Berlin or UTC", clip(text, 40))
}

func (tx *tx) zoneOf(rule ScheduleRule) (*time.Location, error) {
	if rule.Zone == "" {
		return tx.localNow().Location(), nil
	}
	return parseZone(rule.Zone)
}

// inZoneOf writes a time as the rule's own clocks show it.
func (tx *tx) inZoneOf(rule ScheduleRule, at time.Time) string {
	if zone, err := tx.zoneOf(rule); err == nil {
		at = at.In(zone)
	}
	return at.Format("2006-01-02 15:04 MST")
}

// wallClock is what a clock shows at t, as a time in UTC, where no hour is skipped or repeated.
func wallClock(t time.Time) time.Time { return t.UTC().Add(offsetAt(t)) }

func offsetAt(t time.Time) time.Duration {
	_, seconds := t.Zone()
	return time.Duration(seconds) * time.Second
}

// firstInstant is when a zone's clocks first show wall, or else the moment when they jump over it.
// time.Date leaves both cases open.
func firstInstant(wall time.Time, zone *time.Location) time.Time {
	byOffsetOf := func(days int) time.Time { return wall.Add(-offsetAt(wall.AddDate(0, 0, days).In(zone))).In(zone) }
	old, changed := byOffsetOf(-1), byOffsetOf(1)
	switch {
	case wallClock(old).Equal(wall):
		return old.UTC()
	case wallClock(changed).Equal(wall):
		return changed.UTC()
	}
	jump, _ := old.ZoneBounds()
	return jump.UTC()
}

// parseDueTime reads a span from now, the next such time of day, or a date with a time of day.
func parseDueTime(text string, now time.Time) (time.Time, error) {
	if span, ok := ParseSpan(text); ok {
		return stored(now.Add(span)), nil
	}
	upper := strings.ToUpper(text)
	if at, err := time.Parse(time.RFC3339, upper); err == nil {
		return stored(at), nil
	}
	if !strings.Contains(text, ":") && !strings.HasSuffix(upper, "M") {
		return time.Time{}, Errorf(Invalid, "at %q names no time of day; write it as 2h, 17:30 or 2026-12-30 09:00", clip(text, 40))
	}
	wall, err := parseMoment("at", text, wallClock(now))
	return firstInstant(wall, now.Location()), err
}
