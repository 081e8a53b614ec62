package core

import "time"

// Cluster is the latest sample of the machines that wb watches. It is a live value, not an event.
type Cluster struct {
	// Jobs are the server's user's, with each array folded into one: live ones first, then the
	// newest. Jobs and Nodes are null unless their source has answered at some time.
	Jobs        []Job  `json:"jobs"`
	JobsSource  Source `json:"jobs_source"`
	Nodes       []Node `json:"nodes"`
	NodesSource Source `json:"nodes_source"`
	// GPUs sums the nodes' GPUs by type.
	GPUs []GPUPool `json:"gpus"`
	// Machines starts with the server's own.
	Machines   []Machine   `json:"machines"`
	Mounts     []Disk      `json:"mounts"`
	Collectors []Collector `json:"collectors"`
}

// SourceStatus is how a source of numbers stands.
type SourceStatus string

// Only SourceOK and SourceStale come with values. Stale ones are the last that were read, and the
// source's Detail says why there are no newer.
const (
	SourceOK            SourceStatus = "ok"
	SourceStale         SourceStatus = "stale"
	SourceWaiting       SourceStatus = "waiting"
	SourceNotConfigured SourceStatus = "not_configured"
	SourceToolMissing   SourceStatus = "tool_missing"
	SourceNoPermission  SourceStatus = "no_permission"
	SourceTimedOut      SourceStatus = "timed_out"
	SourceUnreachable   SourceStatus = "unreachable"
	SourceFailed        SourceStatus = "failed"
)

// Source says where some values come from, and how old they are.
type Source struct {
	// Name is the tool or file, such as squeue or ssh gpu01.
	Name   string       `json:"name"`
	Status SourceStatus `json:"status"`
	Detail string       `json:"detail,omitempty"`
	// At is when the values were read, and FirstFailedAt when reading them began to fail.
	At            time.Time `json:"at,omitzero"`
	FirstFailedAt time.Time `json:"first_failed_at,omitzero"`
}

// Node is one of the scheduler's.
type Node struct {
	Name       string   `json:"name"`
	Partitions []string `json:"partitions"`
	State      string   `json:"state"`
	// Usable says that a job could be given it: it is not down, draining or silent.
	Usable   bool   `json:"usable"`
	Reason   string `json:"reason,omitempty"`
	CPUsUsed int    `json:"cpus_used"`
	CPUs     int    `json:"cpus"`
	// Memory is what is allocated to jobs.
	Memory Space     `json:"memory"`
	Load   Reading   `json:"load"`
	GPUs   []GPUPool `json:"gpus"`
}

// GPUPool counts the GPUs of one type. Free ones are on usable nodes only.
type GPUPool struct {
	Type  string `json:"type"`
	Free  int    `json:"free"`
	Used  int    `json:"used"`
	Total int    `json:"total"`
}

// GPU is one card in a machine.
type GPU struct {
	Index string `json:"index"`
	Name  string `json:"name"`
	// Busy is in percent, Temperature in °C and Power in watts.
	Busy        Reading `json:"busy"`
	Memory      Space   `json:"memory"`
	Temperature Reading `json:"temperature"`
	Power       Reading `json:"power"`
}

// LoadHistory is the last hour, a point a minute, ending at At. A point that was not measured is null.
type LoadHistory struct {
	At time.Time `json:"at,omitzero"`
	// CPU, Memory and GPU are in percent, and Network in bytes a second both ways.
	CPU     []*float64 `json:"cpu"`
	Memory  []*float64 `json:"memory"`
	Network []*float64 `json:"network"`
	GPU     []*float64 `json:"gpu"`
}

// Collector is the numbers that a configured program printed.
type Collector struct {
	Name   string         `json:"name"`
	Source Source         `json:"source"`
	Values []NamedReading `json:"values"`
}

// NamedReading is one of a collector's numbers.
type NamedReading struct {
	Name string `json:"name"`
	Unit string `json:"unit,omitempty"`
	Reading
}

// Machine is one computer's load.
type Machine struct {
	Name  string  `json:"name"`
	Cores Reading `json:"cores"`
	// CPU is the busy share of all cores, in percent.
	CPU    Reading `json:"cpu"`
	Load1  Reading `json:"load1"`
	Load5  Reading `json:"load5"`
	Load15 Reading `json:"load15"`
	Memory Space   `json:"memory"`
	Disks  []Disk  `json:"disks"`
	// Received and Sent are bytes a second.
	Received  Reading     `json:"received"`
	Sent      Reading     `json:"sent"`
	GPUs      []GPU       `json:"gpus"`
	GPUSource Source      `json:"gpu_source"`
	Source    Source      `json:"source"`
	History   LoadHistory `json:"history"`
	// DownAfter is how long its source may fail before that is an incident; 0 for ever.
	DownAfter time.Duration `json:"-"`
}

// Disk is one mounted filesystem.
type Disk struct {
	Mount      string `json:"mount"`
	Filesystem string `json:"filesystem"`
	Space
	// Limit is the percent past which it is an incident; 0 for none.
	Limit float64 `json:"limit,omitempty"`
}

// Space is how many bytes of something are taken.
type Space struct {
	Used  Reading `json:"used"`
	Total Reading `json:"total"`
}

// Reading is one measured number. A missing one has no Value and says why; it is never 0.
type Reading struct {
	Value   *float64     `json:"value"`
	Reason  SourceStatus `json:"reason,omitempty"`
	Unknown string       `json:"unknown,omitempty"`
	At      time.Time    `json:"at,omitzero"`
}
