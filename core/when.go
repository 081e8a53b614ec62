package core

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

type timePatterns struct{ yearFirst, yearLast, ordinal, span *regexp.Regexp }

var patterns = sync.OnceValue(func() timePatterns {
	return timePatterns{
		yearFirst: regexp.MustCompile(`^(\d{4})\s*[-/.年]\s*(\d{1,2})\s*[-/.月]\s*(\d{1,2})\s*[日号]?$`),
		yearLast:  regexp.MustCompile(`^(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})$`),
		ordinal:   regexp.MustCompile(`(?i)(\d)(st|nd|rd|th)\b`),
		span:      regexp.MustCompile(`^(\d+(?:\.\d+)?)\s*(weeks?|w|周|days?|d|天|hours?|hrs?|h|小时|ms|minutes?|mins?|m|分钟|seconds?|secs?|s|秒)\s*`),
	}
})

// parseDay reads a calendar day in any common spelling that has one meaning.
func parseDay(field, text string, zone *time.Location) (time.Time, error) {
	text = strings.TrimSpace(text)
	spelled := plainlySpaced(text)
	if m := patterns().yearFirst.FindStringSubmatch(text); m != nil {
		spelled = m[1] + "-" + m[2] + "-" + m[3]
	}
	if m := patterns().yearLast.FindStringSubmatch(text); m != nil {
		first, _ := strconv.Atoi(m[1])
		second, _ := strconv.Atoi(m[2])
		if first <= 12 && second <= 12 && first != second {
			return time.Time{}, Errorf(Invalid, "%s %q could be %s-%02d-%02d or %s-%02d-%02d; write one of those",
				field, text, m[3], first, second, m[3], second, first)
		}
		spelled = m[3] + "-" + strconv.Itoa(min(first, second)) + "-" + strconv.Itoa(max(first, second))
	}
	for _, layout := range []string{
		"2006-1-2", "20060102", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2-Jan-2006",
		time.RFC3339, "2006-1-2T15:04:05", "2006-1-2 15:04:05", "2006-1-2 15:04",
	} {
		if t, err := time.Parse(layout, spelled); err == nil {
			return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, zone), nil
		}
	}
	return time.Time{}, Errorf(Invalid, "%s %q is not a date; write it as 2026-12-30 or 30 Dec 2026", field, clip(text, 40))
}

// plainlySpaced parts a date's words by single spaces, with no commas and no "th".
func plainlySpaced(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(patterns().ordinal.ReplaceAllString(text, "$1"), ",", " ")), " ")
}

// ParseSpan reads a length of time above zero, such as 2h, 1d 12h or 90 minutes. Every flag, field and
// setting that takes one is read by it.
func ParseSpan(text string) (time.Duration, bool) {
	const longest = 10 * 365 * 24 * time.Hour
	var total float64
	for text = strings.ToLower(strings.TrimSpace(text)); text != ""; {
		m := patterns().span.FindStringSubmatch(text)
		if m == nil {
			return 0, false
		}
		count, _ := strconv.ParseFloat(m[1], 64)
		unit := time.Second
		switch []rune(m[2])[0] {
		case 'w', '周':
			unit = 7 * 24 * time.Hour
		case 'd', '天':
			unit = 24 * time.Hour
		case 'h', '小':
			unit = time.Hour
		case 'm', '分':
			if unit = time.Minute; m[2] == "ms" {
				unit = time.Millisecond
			}
		}
		total, text = total+count*float64(unit), text[len(m[0]):]
	}
	if total < 1 || total > float64(longest) {
		return 0, false
	}
	return time.Duration(total), true
}

// parseMoment reads a time: a span from now, the next such time of day, a date and time, or the
// end of a day. Blank text is no time.
func parseMoment(field, text string, now time.Time) (time.Time, error) {
	if text = strings.TrimSpace(text); text == "" {
		return time.Time{}, nil
	}
	if span, ok := ParseSpan(text); ok {
		return stored(now.Add(span)), nil
	}
	spelled := plainlySpaced(text)
	if clock, ok := parseClock(spelled); ok {
		t := onDay(now, clock)
		if t.Before(now) {
			t = t.AddDate(0, 0, 1)
		}
		return stored(t), nil
	}
	for _, layout := range []string{time.RFC3339, "2006-1-2T15:04:05", "2006-1-2T15:04"} {
		if t, err := time.ParseInLocation(layout, strings.ToUpper(spelled), now.Location()); err == nil {
			return stored(t), nil
		}
	}
	if i := strings.LastIndex(strings.TrimRight(spelled, " APMapm"), " "); i > 0 {
		if clock, ok := parseClock(spelled[i+1:]); ok {
			day, err := parseDay(field, spelled[:i], now.Location())
			return stored(onDay(day, clock)), err
		}
	}
	day, err := parseDay(field, text, now.Location())
	if err != nil && !patterns().yearLast.MatchString(text) {
		err = Errorf(Invalid, "%s %q is not a time; write it as 2h, 1d, 17:30 or 2026-12-30", field, clip(text, 40))
	}
	return stored(day.AddDate(0, 0, 1).Add(-time.Minute)), err
}

// parseClock reads a time of day.
func parseClock(text string) (time.Time, bool) {
	for _, layout := range []string{"15:04", "15:04:05", "3:04PM", "3:04 PM", "3PM", "3 PM"} {
		if clock, err := time.Parse(layout, strings.ToUpper(text)); err == nil {
			return clock, true
		}
	}
	return time.Time{}, false
}

func onDay(day, clock time.Time) time.Time {
	return time.Date(day.Year(), day.Month(), day.Day(), clock.Hour(), clock.Minute(), clock.Second(), 0, day.Location())
}
