package i18n

import "time"

// Time writes a moment in now's zone, as briefly as is clear: 14:02 today, otherwise its day.
func (w *Words) Time(at, now time.Time) string {
	if !at.IsZero() && sameDay(at, now) {
		return at.In(now.Location()).Format("15:04")
	}
	return w.Day(at, now)
}

// Moment is like Time, but keeps the time of day on other days too.
func (w *Words) Moment(at, now time.Time) string {
	if at.IsZero() || sameDay(at, now) {
		return w.Time(at, now)
	}
	return w.Day(at, now) + at.In(now.Location()).Format(" 15:04")
}

// Day writes the day of a moment, with its year unless that is now's.
func (w *Words) Day(at, now time.Time) string {
	if at.IsZero() {
		return w.T("time.unrecorded")
	}
	if at = at.In(now.Location()); at.Year() != now.Year() {
		return at.Format(w.T("time.layout.year"))
	}
	return at.Format(w.T("time.layout.day"))
}

// Date is Day for a calendar day written 2026-12-30. It gives other text back as it is.
func (w *Words) Date(day string, now time.Time) string {
	at, err := time.ParseInLocation(time.DateOnly, day, now.Location())
	if err != nil {
		return day
	}
	return w.Day(at, now)
}

// Age says how long ago a moment was. It changes at most once a minute.
func (w *Words) Age(at, now time.Time) string {
	switch {
	case at.IsZero():
		return w.T("time.unrecorded")
	case now.Sub(at) < time.Minute:
		return w.T("time.now")
	}
	return w.T("time.ago", w.Duration(now.Sub(at)))
}

// Duration writes a span in its largest whole unit.
func (w *Words) Duration(d time.Duration) string {
	switch {
	case d < time.Minute:
		return w.T("time.seconds", max(d, 0)/time.Second)
	case d < time.Hour:
		return w.T("time.minutes", d/time.Minute)
	case d < 48*time.Hour:
		return w.T("time.hours", d/time.Hour)
	}
	return w.T("time.days", d/(24*time.Hour))
}

func sameDay(at, now time.Time) bool {
	at = at.In(now.Location())
	return at.Year() == now.Year() && at.YearDay() == now.YearDay()
}

var timeWords = []entry{
	{"time.unrecorded", "time not recorded", "时间未记录"},
	{"time.layout.day", "2 Jan", "1月2日"},
	{"time.layout.year", "2 Jan 2006", "2006年1月2日"},
	{"time.now", "just now", "刚刚"},
	{"time.ago", "%s ago", "%s前"},
	{"time.seconds", "%ds", "%d秒"},
	{"time.minutes", "%dm", "%d分钟"},
	{"time.hours", "%dh", "%d小时"},
	{"time.days", "%dd", "%d天"},
}
