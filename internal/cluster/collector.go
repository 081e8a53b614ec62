package cluster

import (
	"context"
	"strings"
	"time"

	"wb/core"
)

const mostValues = 100

func readCollector(ctx context.Context, argv []string) ([]core.NamedReading, error) {
	now := time.Now()
	out, err := program{argv: argv}.run(ctx)
	if err != nil {
		return nil, err
	}
	if out.exit != 0 {
		return nil, fault{core.SourceFailed, out.complaint()}
	}
	return parseValues(out.stdout, now)
}

// parseValues reads lines of NAME NUMBER [UNIT]. A name that has spaces ends at a colon or an equals sign.
func parseValues(text string, now time.Time) ([]core.NamedReading, error) {
	var values []core.NamedReading
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		end := strings.LastIndexAny(line, ":=")
		if end < 0 {
			end = strings.IndexAny(line+" ", " \t")
		}
		figure, unit, _ := strings.Cut(strings.Join(strings.Fields(strings.Replace(strings.TrimLeft(line[end:], ":="), "%", " %", 1)), " "), " ")
		values = append(values, core.NamedReading{Name: strings.TrimSpace(line[:end]), Unit: unit, Reading: parsed(figure, 1, now)})
	}
	if len(values) == 0 || len(values) > mostValues {
		return nil, fault{core.SourceFailed, "it must print 1 to 100 lines of NAME NUMBER [UNIT]"}
	}
	return values, nil
}
