// Package clustertext draws the cluster as terminal lines, for `wb cluster` and the Cluster tab alike.
package clustertext

import (
	"fmt"
	"strings"
	"time"

	"wb/core"
	"wb/internal/i18n"
	"wb/internal/term"
)

// Unless All is set, this many ended jobs and nodes are listed.
const shortList = 6

// Painter draws lines of at most Width columns.
type Painter struct {
	*term.Theme
	Words *i18n.Words
	Now   time.Time
	Width int
	All   bool
}

// Line is one line of the picture.
type Line struct {
	Text string
	// Job is the job that it stands for, if any.
	Job *core.Job
	// Heading says that it begins a section.
	Heading bool
}

// Lines leads with what people ask: their jobs, free GPUs and how jobs ended. Then come nodes, machines and mounts.
func (p Painter) Lines(view core.Cluster) []Line {
	var lines []Line
	slurm := view.JobsSource.Status != core.SourceNotConfigured && view.JobsSource.Status != ""
	if slurm {
		lines = p.scheduler(view)
	}
	for _, machine := range view.Machines {
		lines = append(lines, p.machine(machine)...)
	}
	if len(view.Mounts) > 0 {
		lines = append(lines, p.section(p.t("cluster.mounts"), core.Source{Name: "statfs", Status: core.SourceOK, At: view.Mounts[0].Used.At}, p.disks(view.Mounts, p.labelWidth(view.Mounts))...)...)
	}
	for _, collector := range view.Collectors {
		lines = append(lines, p.section(term.Line(collector.Name), collector.Source, p.values(collector.Values)...)...)
	}
	if !slurm {
		lines = append(lines, p.section("Slurm", core.Source{Status: core.SourceNotConfigured, Detail: p.t("cluster.slurm_off")})...)
	}
	return lines[:len(lines)-1]
}

func (p Painter) t(key string, args ...any) string { return p.Punctuation(p.Words.T(key, args...)) }

// section is a heading with its source and age, what is wrong with that source, and rows.
func (p Painter) section(title string, source core.Source, rows ...Line) []Line {
	name := term.Line(source.Name)
	if name == "this machine" {
		name = p.t("cluster.local")
	}
	heading := p.Bold.Render(title) + " "
	if aside := p.Join(p.muted(name), p.age(source.At)); aside != "" {
		heading += aside + " "
	}
	lines := []Line{{Text: p.Truncate(heading+p.Rule(p.Width-term.Width(heading)), p.Width), Heading: true}}
	if source.Status != core.SourceOK {
		for _, text := range term.Wrap(p.trouble(source), p.Width) {
			lines = append(lines, Line{Text: text})
		}
	}
	return append(append(lines, rows...), Line{})
}

func (p Painter) trouble(source core.Source) string {
	word := term.Line(i18n.Name(p.Words, "source", source.Status))
	if source.Status == core.SourceNotConfigured || source.Status == core.SourceWaiting {
		return p.Join(p.muted(word), p.muted(term.Line(source.Detail)))
	}
	return p.Join(p.Warning().Label(word), p.muted(term.Line(source.Detail)))
}

func (p Painter) age(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return p.muted(p.Words.Age(at, p.Now))
}

func (p Painter) muted(text string) string {
	if text == "" {
		return ""
	}
	return p.Muted.Render(text)
}

func (p Painter) unknown(readings ...core.Reading) string {
	for _, r := range readings {
		if r.Value == nil {
			word := p.t("word.unknown")
			if r.Reason != "" && r.Reason != core.SourceFailed {
				word = term.Line(i18n.Name(p.Words, "source", r.Reason))
			}
			return p.Join(p.Warn.Render(word), p.muted(term.Line(r.Unknown)))
		}
	}
	return ""
}

func (p Painter) row(cells ...string) Line {
	return Line{Text: p.Truncate(strings.Join(cells, "  "), p.Width)}
}

// shorten keeps the first rows of a long list, and says how many more there are.
func (p Painter) shorten(rows []Line) []Line {
	if p.All || len(rows) <= shortList+1 {
		return rows
	}
	return append(rows[:shortList:shortList], p.row(p.muted(p.t("cluster.more", len(rows)-shortList))))
}

func (p Painter) values(values []core.NamedReading) (rows []Line) {
	width := 0
	for _, v := range values {
		width = min(max(width, term.Width(term.Line(v.Name))), p.Width/2)
	}
	for _, v := range values {
		figure := p.unknown(v.Reading)
		if v.Value != nil {
			figure = fmt.Sprintf("%.12g %s", *v.Value, p.muted(term.Line(v.Unit)))
		}
		rows = append(rows, p.row(p.Fit(term.Line(v.Name), width), figure))
	}
	return rows
}
