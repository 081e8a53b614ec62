package host

import "time"

// Time gives the time that a host names in milliseconds since 1970. It is zero for 0, and for a
// number that is no date, which could not even be posted to the server.
func Time(millis int64) time.Time {
	if at := time.UnixMilli(millis); millis > 0 && at.Year() < 9999 {
		return at
	}
	return time.Time{}
}
