package config

import (
	"fmt"
	"strings"
	"time"

	"wb/core"
)

// Span is a length of time as it is written, such as "90s". Empty means the default.
type Span string

// Or gives the length, or usual if none is written.
func (s Span) Or(usual time.Duration) time.Duration {
	if s == "" {
		return usual
	}
	length, _ := core.ParseSpan(string(s)) // check has refused what it cannot read.
	return length
}

func (s Span) check(key string) error {
	if s.Or(time.Second) < time.Second {
		return fmt.Errorf("%s is %q; write a length of time of a second or more, such as '90s', '15m' or '1d'", key, s)
	}
	return nil
}

// TimeLimit is a Span that may also be "never", which is 0.
type TimeLimit Span

func (l TimeLimit) or(usual time.Duration) time.Duration { return Span(l).Or(usual) }

func (l TimeLimit) check(key string) error {
	if l.or(time.Second) == 0 && !strings.EqualFold(strings.TrimSpace(string(l)), "never") {
		return fmt.Errorf("%s is %q; write a length of time such as '90s', '15m' or '1d', or 'never'", key, l)
	}
	return nil
}
