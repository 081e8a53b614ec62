package core

import "time"

// IncidentStatus is open or recovered.
type IncidentStatus string

// The statuses of an incident.
const (
	IncidentOpen      IncidentStatus = "open"
	IncidentRecovered IncidentStatus = "recovered"
)

// Incident is a named fault. Raising it again while it is open only counts.
type Incident struct {
	ID     IncidentID     `json:"id"`
	Status IncidentStatus `json:"status"`
	Name   string         `json:"name"`
	// Level is the highest that has been told. It rises with time.
	Level    Level     `json:"level" enum:"log,deputy,controller,person"`
	Count    int       `json:"count"`
	Detail   string    `json:"detail"`
	Raised   Stamp     `json:"raised"`
	LastAt   time.Time `json:"last_at"`
	RisesAt  time.Time `json:"rises_at,omitzero"`
	Recovery *Stamp    `json:"recovery,omitempty"`
}

// IncidentRaise reports a fault.
type IncidentRaise struct {
	Name   string `json:"name"`
	Detail string `json:"detail,omitempty"`
	Level  string `json:"level,omitempty" doc:"where to start: log (the default), deputy, controller or person"`
}

// IncidentRecover reports that a fault, known by its name or id, is over.
type IncidentRecover struct {
	Name   string `json:"name"`
	Detail string `json:"detail,omitempty"`
}

// IncidentList chooses incidents, newest first: the open ones, unless All is set.
type IncidentList struct {
	Page
	All bool `json:"all,omitempty"`
}

// Patience is how long wb waits before it takes something higher. A zero field takes its default.
type Patience struct {
	// Deputy, Controller and Person are the ages at which an incident reaches each: 2, 15 and 60 minutes.
	Deputy, Controller, Person time.Duration
	// OutOfContact is how long the deputy must have been silent for an urgent escalation to skip it: 15 minutes.
	OutOfContact time.Duration
}
