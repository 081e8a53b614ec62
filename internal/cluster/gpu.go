package cluster

import (
	"cmp"
	"context"
	"math"
	"strconv"
	"strings"
	"time"

	"wb/core"
)

// Only old fields are asked for, since one that a driver does not know fails the whole query.
const gpuArguments = "--query-gpu=index,uuid,utilization.gpu,memory.used,memory.total,temperature.gpu,power.draw,name --format=csv,noheader,nounits"

func readGPUs(ctx context.Context) ([]core.GPU, error) {
	now := time.Now()
	out, err := program{argv: strings.Fields("nvidia-smi " + gpuArguments)}.run(ctx)
	if err != nil {
		return nil, err
	}
	return parseGPUs(out, now)
}

// parseGPUs keeps the cards that answered. nvidia-smi prints its errors among them.
func parseGPUs(out output, now time.Time) ([]core.GPU, error) {
	const mebibyte = 1 << 20
	gpus := []core.GPU{}
	for line := range strings.Lines(out.stdout) {
		f := strings.SplitN(strings.TrimSpace(line), ", ", 8)
		if _, err := strconv.Atoi(f[0]); err != nil || len(f) != 8 {
			if strings.Contains(line, "Unable to determine the device handle") {
				lost := core.Reading{Reason: core.SourceFailed, Unknown: strings.TrimSpace(line), At: now}
				gpus = append(gpus, core.GPU{Index: "?", Busy: lost, Memory: core.Space{Used: lost, Total: lost}, Temperature: lost, Power: lost})
			}
			continue
		}
		gpus = append(gpus, core.GPU{
			Index: f[0], Name: f[7], Busy: parsed(f[2], 1, now), Temperature: parsed(f[5], 1, now), Power: parsed(f[6], 1, now),
			Memory: core.Space{Used: parsed(f[3], mebibyte, now), Total: parsed(f[4], mebibyte, now)},
		})
	}
	if len(gpus) > 0 || out.exit == 0 || strings.Contains(out.stdout, "No devices were found") {
		return gpus, nil
	}
	said, _, _ := strings.Cut(cmp.Or(strings.TrimSpace(out.stdout), out.complaint()), "\n")
	switch out.exit {
	case 4:
		return nil, fault{core.SourceNoPermission, said}
	case 124:
		return nil, fault{core.SourceTimedOut, "nvidia-smi timed out"}
	case 127:
		return nil, fault{core.SourceToolMissing, "nvidia-smi is not installed"}
	}
	return nil, fault{core.SourceFailed, said}
}

// parsed reads a number. Anything else is unknown, with that text as its reason.
func parsed(text string, unit float64, at time.Time) core.Reading {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err == nil && !math.IsNaN(n*unit) && !math.IsInf(n*unit, 0) {
		return core.Reading{Value: new(n * unit), At: at}
	}
	reading := core.Reading{Reason: core.SourceFailed, Unknown: cmp.Or(strings.Trim(text, "[] "), "not reported"), At: at}
	if strings.Contains(text, "Permission") {
		reading.Reason = core.SourceNoPermission
	}
	return reading
}
