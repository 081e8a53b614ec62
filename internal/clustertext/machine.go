package clustertext

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"wb/core"
	"wb/internal/term"
)

func (p Painter) machine(m core.Machine) []Line {
	if m.Source.At.IsZero() {
		return p.section(term.Line(m.Name), m.Source)
	}
	width := p.labelWidth(m.Disks)
	// The figure gives way to the sparkline, which keeps its place at the right edge.
	row := func(label, figure string, history []*float64, top float64) Line {
		line := p.row(p.Fit(label, width), figure)
		if spark := p.sparkline(history, top); spark != "" {
			line.Text = p.Fit(line.Text, p.Width-term.Width(spark)-2) + "  " + spark
		}
		return line
	}
	cpu, cores := p.unknown(m.CPU), p.t("cluster.cores_unknown")
	if m.Cores.Value != nil {
		cores = p.Words.N("cluster.cores", int(*m.Cores.Value))
	}
	if cpu == "" {
		cpu = p.gauge(*m.CPU.Value, 0) + cores
	}
	load := p.unknown(m.Load1, m.Load5, m.Load15)
	if load == "" {
		load = fmt.Sprintf("%.2f  %.2f  %.2f  ", *m.Load1.Value, *m.Load5.Value, *m.Load15.Value) + p.muted(p.t("cluster.load_spans"))
	}
	network := p.unknown(m.Received, m.Sent)
	if network == "" {
		network = p.t("cluster.traffic", term.Size(*m.Received.Value), term.Size(*m.Sent.Value))
	}
	rows := []Line{
		row("CPU", cpu, m.History.CPU, 100), row(p.t("cluster.memory"), p.usage(m.Memory, 0), m.History.Memory, 100),
		row(p.t("cluster.network"), network, m.History.Network, 0), row(p.t("cluster.load"), load, nil, 0),
	}
	if source := m.GPUSource; source.Status != core.SourceOK && source.Status != core.SourceToolMissing && source.Status != "" {
		rows = append(rows, row("GPU", p.Join(p.trouble(source), p.age(source.At)), nil, 0))
	}
	for i, gpu := range m.GPUs {
		if i > 0 {
			m.History.GPU = nil
		}
		rows = append(rows, row("GPU "+term.Line(gpu.Index), p.gpu(gpu), m.History.GPU, 100))
	}
	return p.section(term.Line(m.Name), m.Source, append(rows, p.disks(m.Disks, width)...)...)
}

func (p Painter) gpu(gpu core.GPU) string {
	facts := []string{p.unknown(gpu.Memory.Used, gpu.Memory.Total)}
	if facts[0] == "" {
		facts[0] = p.t("cluster.of", term.Size(*gpu.Memory.Used.Value), term.Size(*gpu.Memory.Total.Value))
	}
	facts = append(facts, p.muted(term.Line(strings.TrimPrefix(gpu.Name, "NVIDIA "))))
	if gpu.Temperature.Value != nil {
		facts = append(facts, p.muted(fmt.Sprintf("%.0f%s", *gpu.Temperature.Value, p.Glyph("°C", " C"))))
	}
	if gpu.Power.Value != nil {
		facts = append(facts, p.muted(fmt.Sprintf("%.0f W", *gpu.Power.Value)))
	}
	if gpu.Busy.Value == nil {
		return p.Join(slices.Compact(append([]string{p.unknown(gpu.Busy)}, facts...))...)
	}
	return p.gauge(*gpu.Busy.Value, 0) + p.Join(facts...)
}

func (p Painter) labelWidth(disks []core.Disk) int {
	width := 8
	for _, disk := range disks {
		width = min(max(width, term.Width(term.Line(disk.Mount))), max(p.Width/5, 8))
	}
	return width
}

func (p Painter) disks(disks []core.Disk, labelWidth int) (rows []Line) {
	for _, disk := range disks {
		limit := ""
		if disk.Limit != 0 {
			limit = p.muted(p.t("cluster.limit", fmt.Sprint(disk.Limit)))
		}
		rows = append(rows, p.row(p.Fit(term.Line(disk.Mount), labelWidth), p.Join(p.usage(disk.Space, disk.Limit), p.muted(term.Line(disk.Filesystem)), limit)))
	}
	return rows
}

func (p Painter) usage(u core.Space, limit float64) string {
	if why := p.unknown(u.Used, u.Total); why != "" || *u.Total.Value == 0 {
		return cmp.Or(why, p.unknown(core.Reading{}))
	}
	return p.gauge(100**u.Used.Value / *u.Total.Value, limit) + p.t("cluster.of", term.Size(*u.Used.Value), term.Size(*u.Total.Value))
}

// gauge is a bar and a percent.
func (p Painter) gauge(percent, limit float64) string {
	style, width := p.Accent, min(max(p.Width/8, 6), 20)
	if percent > cmp.Or(limit, 90) {
		style = p.Warn
	}
	return p.Meter(percent/100, style, width) + fmt.Sprintf(" %3.0f%%  ", percent)
}

// sparkline draws the hour, each column the highest of its minutes, with a dot where none was
// measured. Its top is the highest point if none is given.
func (p Painter) sparkline(points []*float64, top float64) string {
	if p.Width < 70 || !slices.ContainsFunc(points, func(point *float64) bool { return point != nil }) {
		return ""
	}
	span := 4
	if p.Width >= 150 {
		span = 1
	} else if p.Width >= 100 {
		span = 2
	}
	var peaks []float64
	for minutes := range slices.Chunk(points, span) {
		peak := -1.0
		for _, point := range minutes {
			if point != nil {
				peak = max(peak, *point)
			}
		}
		peaks = append(peaks, peak)
	}
	top = cmp.Or(top, slices.Max(peaks), 1)
	levels := []rune(p.Glyph("▁▂▃▄▅▆▇█", "_,-~=+*#"))
	var line strings.Builder
	for _, peak := range peaks {
		if peak < 0 {
			line.WriteString(p.Faint.Render(p.Glyph("·", ".")))
		} else {
			line.WriteString(p.Accent.Render(string(levels[min(int(peak/top*float64(len(levels))), len(levels)-1)])))
		}
	}
	return line.String() + p.muted(" 1h")
}
