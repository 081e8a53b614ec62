package clustertext

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"wb/core"
	"wb/internal/i18n"
	"wb/internal/term"
)

func (p Painter) scheduler(view core.Cluster) []Line {
	var live, ended []Line
	for i, row := range p.JobRows(view.Jobs) {
		if view.Jobs[i].Status.Live() {
			live = append(live, row)
		} else {
			ended = append(ended, row)
		}
	}
	if view.Jobs != nil && len(live) == 0 {
		live = []Line{p.row(p.muted(p.t("cluster.no_jobs")))}
	}
	lines := p.section(p.t("cluster.jobs"), view.JobsSource, live...)
	quiet := func(s core.Source) core.Source { s.Status = core.SourceOK; return s }
	if len(view.GPUs) > 0 {
		lines = append(lines, p.section(p.t("cluster.free_gpus"), view.NodesSource, p.pools(view.GPUs)...)...)
	}
	if len(ended) > 0 {
		lines = append(lines, p.section(p.t("cluster.ended"), quiet(view.JobsSource), p.shorten(ended)...)...)
	}
	return append(lines, p.section(p.t("cluster.nodes"), view.NodesSource, p.shorten(p.nodes(view.Nodes))...)...)
}

// JobRows gives each job one line.
func (p Painter) JobRows(jobs []core.Job) []Line {
	var id, task, name, status int
	for _, job := range jobs {
		id, status = min(max(id, len(job.ID)), 16), max(status, term.Width(p.Status(job.Status)))
		name = min(max(name, term.Width(term.Line(job.Name))), p.Width/5)
		if job.Task != 0 {
			task = max(task, len(job.Task.String())+2)
		}
	}
	rows := make([]Line, len(jobs))
	for i, job := range jobs {
		link := ""
		if job.Task != 0 {
			link = job.Task.String()
		}
		rows[i] = p.row(p.Accent.Render(p.Fit(term.Line(job.ID), id)), term.Pad(link, task)+p.Fit(term.Line(job.Name), name), term.Pad(p.Status(job.Status), status), p.Facts(job))
		rows[i].Job = &jobs[i]
	}
	return rows
}

// Status is a job's status with its glyph and colour.
func (p Painter) Status(status core.JobStatus) string {
	mark, known := map[core.JobStatus]term.Mark{
		core.JobPending: p.Task(core.TaskTodo, false), core.JobRunning: p.Task(core.TaskDoing, false), core.JobCompleted: p.Fact(true),
		core.JobCancelled: p.Task(core.TaskCancelled, false), core.JobFailed: p.Failure(), core.JobTimedOut: p.Failure(),
	}[status]
	if !known {
		mark = p.Warning()
	}
	return mark.Label(term.Line(i18n.Name(p.Words, "job", status)))
}

// Facts says why a job waits, or how long it has run, or how it ended.
func (p Painter) Facts(job core.Job) string {
	var facts []string
	for _, status := range slices.Sorted(maps.Keys(job.Tally)) {
		facts = append(facts, fmt.Sprint(job.Tally[status], " ", i18n.Name(p.Words, "job", status)))
	}
	if job.ExitCode != nil && *job.ExitCode != 0 {
		facts = append(facts, p.t("cluster.exit", *job.ExitCode))
	}
	if job.Signal != 0 {
		facts = append(facts, p.t("cluster.signal", job.Signal))
	}
	if job.Seconds != nil {
		ran := p.Words.Duration(time.Duration(*job.Seconds) * time.Second)
		if job.LimitSeconds != nil && job.Status == core.JobRunning {
			ran = p.t("cluster.of", ran, p.Words.Duration(time.Duration(*job.LimitSeconds)*time.Second))
		}
		facts = append(facts, ran)
	}
	switch job.Status {
	case core.JobPending, core.JobStuck, core.JobUnknown:
		if facts = append(facts, term.Line(job.Reason)); job.Status == core.JobPending && !job.StartAt.IsZero() {
			facts = append(facts, p.t("cluster.expected", p.Words.Time(job.StartAt, p.Now)))
		}
	case core.JobFailed:
		if job.State != "FAILED" {
			facts = append(facts, term.Line(job.State))
		}
	case core.JobRunning:
		facts = append(facts, p.muted(term.Line(job.Nodes)))
	default:
	}
	if job.GPUs != "" && job.Status.Live() {
		facts = append(facts, p.muted("GPU "+term.Line(job.GPUs)))
	}
	return p.Join(facts...)
}

// JobDetail is everything that is known of a job, but its log.
func (p Painter) JobDetail(job core.Job) []Line {
	moment := func(key string, at time.Time) string {
		if at.IsZero() || (key == "cluster.started" && job.Seconds == nil) {
			return ""
		}
		return p.t(key, p.Words.Moment(at, p.Now))
	}
	fields := [][2]string{
		{"cluster.state", p.Join(p.Status(job.Status), p.Facts(job))},
		{"cluster.where", p.Join(term.Line(job.Partition), term.Line(job.Nodes))},
		{"cluster.time", p.Join(moment("cluster.submitted", job.SubmittedAt), moment("cluster.started", job.StartAt))},
	}
	if job.Task != 0 {
		fields = append(fields, [2]string{"cluster.task", p.Accent.Render(job.Task.String())})
	}
	var rows []Line
	for _, field := range fields {
		if field[1] != "" {
			rows = append(rows, p.row(p.muted(term.Pad(p.t(field[0]), 6)), field[1]))
		}
	}
	if len(job.Parts) > 0 {
		rows = append(append(rows, Line{}), p.JobRows(job.Parts)...)
	}
	return p.section(p.Truncate(term.Line(job.ID+" "+job.Name), p.Width*2/3), core.Source{Name: "Slurm", Status: core.SourceOK, At: job.SeenAt}, rows...)
}

func (p Painter) pools(pools []core.GPUPool) (rows []Line) {
	width := 0
	for _, pool := range pools {
		width = max(width, term.Width(term.Line(pool.Type)))
	}
	for _, pool := range pools {
		unusable := ""
		if n := pool.Total - pool.Used - pool.Free; n > 0 {
			unusable = p.muted(p.t("cluster.unusable", n))
		}
		rows = append(rows, p.row(term.Pad(term.Line(pool.Type), width), p.Join(p.t("cluster.free", pool.Free, pool.Total), unusable)))
	}
	return rows
}

// nodes puts first those with free GPUs, and last those that are unusable.
func (p Painter) nodes(nodes []core.Node) (rows []Line) {
	rank := func(n core.Node) (free int) {
		for _, pool := range n.GPUs {
			free += pool.Free
		}
		return map[bool]int{true: -free, false: 1}[n.Usable]
	}
	nodes = slices.SortedStableFunc(slices.Values(nodes), func(a, b core.Node) int { return cmp.Compare(rank(a), rank(b)) })
	var name, state int
	for _, node := range nodes {
		name, state = max(name, term.Width(term.Line(node.Name))), max(state, len(node.State))
	}
	for _, node := range nodes {
		mark := map[bool]term.Mark{true: p.Fact(true), false: p.Warning()}[node.Usable]
		var facts []string
		for _, pool := range node.GPUs {
			facts = append(facts, term.Line(pool.Type)+" "+p.t("cluster.free", pool.Free, pool.Total))
		}
		facts = append(facts, term.Line(node.Reason), p.muted(term.Line(strings.Join(node.Partitions, ","))))
		rows = append(rows, p.row(term.Pad(term.Line(node.Name), name), mark.Label(term.Pad(term.Line(node.State), state)),
			term.Pad(fmt.Sprintf("CPU %d/%d", node.CPUsUsed, node.CPUs), 11), p.Join(facts...)))
	}
	return rows
}
