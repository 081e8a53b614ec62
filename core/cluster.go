package core

import "time"

// Cluster is the latest sample of the machines that wb watches. It is a live value, not an event.
type Cluster struct {
	Machines []Machine `json:"machines"`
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
	Memory Usage   `json:"memory"`
	Disks  []Disk  `json:"disks"`
}

// Disk is one mounted filesystem.
type Disk struct {
	Mount      string `json:"mount"`
	Filesystem string `json:"filesystem"`
	Usage
}

// Usage is how many bytes of something are taken.
type Usage struct {
	Used  Reading `json:"used"`
	Total Reading `json:"total"`
}

// Reading is one measured number. A missing one has no Value and says why; it is never 0.
type Reading struct {
	Value   *float64  `json:"value"`
	Unknown string    `json:"unknown,omitempty"`
	At      time.Time `json:"at,omitzero"`
}
