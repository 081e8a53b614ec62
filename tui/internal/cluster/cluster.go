// Package cluster is the Cluster tab: the load of the machines that the server watches.
package cluster

import (
	"cmp"
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

type tab struct {
	env     *ui.Env
	loader  ui.Loader
	cluster core.Cluster
	scroll  ui.Scroll
}

// New makes the tab.
func New(env *ui.Env) ui.Tab { return &tab{env: env} }

func (t *tab) Load() tea.Cmd {
	return t.loader.Fetch(t.env, ui.Call(api.Cluster, core.None{}, func(cluster core.Cluster) tea.Cmd {
		t.cluster = cluster
		return nil
	}))
}

func (t *tab) Interval() time.Duration { return 2 * time.Second }
func (t *tab) Actions() []ui.Action    { return nil }

func (t *tab) Update(msg tea.Msg) tea.Cmd {
	t.scroll.Move(msg)
	return nil
}

func (t *tab) View(width, height int) ui.Frame {
	e := t.env
	if !t.loader.Loaded {
		return e.Waiting(&t.loader, width, height)
	}
	if len(t.cluster.Machines) == 0 {
		return e.Empty(width, height, e.T("cluster.none"))
	}
	var lines []string
	for _, machine := range t.cluster.Machines {
		lines = append(lines, t.machine(machine, width)...)
	}
	return ui.Frame{Lines: t.scroll.Window(lines, height)}
}

func (t *tab) machine(m core.Machine, width int) []string {
	e, labelWidth := t.env, 10
	for _, disk := range m.Disks {
		labelWidth = min(max(labelWidth, term.Width(term.Line(disk.Mount))), width/4)
	}
	meterWidth := min(max(width-labelWidth-48, 8), 48)
	row := func(label, value string) string { return "   " + e.Fit(label, labelWidth) + "  " + value }
	usage := func(u core.Usage, aside string) string {
		if u.Used.Value == nil || u.Total.Value == nil || *u.Total.Value == 0 {
			return t.unknown(cmp.Or(u.Used.Unknown, u.Total.Unknown))
		}
		return t.gauge(*u.Used.Value / *u.Total.Value, meterWidth) + e.Join(e.T("cluster.of", size(*u.Used.Value), size(*u.Total.Value)), e.Muted.Render(aside))
	}

	var sampled string
	if at := cmp.Or(m.CPU.At, m.Load1.At, m.Memory.Used.At); !at.IsZero() {
		sampled = e.T("cluster.sampled", e.Words.Age(at, e.Now()))
	}
	cpu, cores := t.unknown(m.CPU.Unknown), e.T("cluster.cores_unknown")
	if m.Cores.Value != nil {
		cores = e.N("cluster.cores", int(*m.Cores.Value))
	}
	if m.CPU.Value != nil {
		cpu = t.gauge(*m.CPU.Value/100, meterWidth) + cores
	}
	load := t.unknown(cmp.Or(m.Load1.Unknown, m.Load5.Unknown, m.Load15.Unknown))
	if m.Load1.Value != nil && m.Load5.Value != nil && m.Load15.Value != nil {
		load = fmt.Sprintf("%.2f  %.2f  %.2f  ", *m.Load1.Value, *m.Load5.Value, *m.Load15.Value) + e.Muted.Render(e.T("cluster.load_spans"))
	}
	lines := []string{
		" " + e.Heading(term.Line(m.Name), sampled, width-2),
		row("CPU", cpu), row(e.T("cluster.memory"), usage(m.Memory, "")), row(e.T("cluster.load"), load),
		"", " " + e.Heading(e.T("cluster.disks"), "", width-2),
	}
	for _, disk := range m.Disks {
		lines = append(lines, row(term.Line(disk.Mount), usage(disk.Usage, term.Line(disk.Filesystem))))
	}
	if len(m.Disks) == 0 {
		lines = append(lines, "   "+t.unknown(""))
	}
	return append(lines, "")
}

func (t *tab) gauge(share float64, width int) string {
	style := t.env.Accent
	if share >= 0.9 {
		style = t.env.Warn
	}
	return t.env.Meter(share, style, width) + fmt.Sprintf(" %3.0f%%  ", share*100)
}

func (t *tab) unknown(reason string) string {
	return t.env.Join(t.env.Warn.Render(t.env.T("word.unknown")), t.env.Muted.Render(term.Line(reason)))
}

func size(bytes float64) string {
	units := []string{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}
	for ; bytes >= 1024 && len(units) > 1; units = units[1:] {
		bytes /= 1024
	}
	if bytes >= 100 || units[0] == "B" {
		return fmt.Sprintf("%.0f %s", bytes, units[0])
	}
	return fmt.Sprintf("%.1f %s", bytes, units[0])
}
