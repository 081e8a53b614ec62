package graphtext

import (
	"wb/core"
	"wb/internal/term"
)

const (
	gap = "  "
	// Columns to the right are dropped before a title is cut to less than fairTitle, and the
	// status is shortened before it is cut to less than leastTitle.
	fairTitle  = 26
	leastTitle = 20
	// A column is no wider than this, however long one of its entries is.
	maxTitle          = 64
	maxStatus         = 24
	maxName           = 12
	maxAcceptedStatus = 34
	// shortStatus holds the name of any status.
	shortStatus = 9
	priorityLen = len("P0")
)

// columns holds the width of each column of a task's text. One of width 0 is left out.
type columns struct {
	flat                                                 bool
	id, title, status, priority, version, assignee, time int
}

func (p *Picture) measure() {
	c := &p.columns
	for _, row := range p.rows {
		task := row.Task
		if task == nil {
			continue
		}
		title := term.Width(term.Line(task.Title))
		if len(row.Undrawn) > 0 && len(row.Undrawn) <= inlineNeeds {
			title += len(gap) + term.Width(p.needs(row.Undrawn))
		}
		c.id = max(c.id, len(task.ID.String()))
		c.title = max(c.title, min(title, maxTitle))
		c.status = max(c.status, term.Width(p.status(*task, maxStatus)))
		c.assignee = max(c.assignee, min(term.Width(p.assignee(*task)), maxName))
		c.time = max(c.time, term.Width(p.Words.Time(task.StatusAt, p.Now)))
		if c.flat {
			c.priority = priorityLen
			c.version = max(c.version, min(term.Width(term.Line(task.Version)), maxName))
		}
	}
	for _, optional := range []*int{&c.time, &c.priority, &c.assignee, &c.version} {
		if p.titleRoom() < min(c.title, fairTitle) {
			*optional = 0
		}
	}
	if lack := min(c.title, leastTitle) - p.titleRoom(); lack > 0 {
		c.status = min(c.status, max(c.status-lack, shortStatus))
	}
	c.title = max(min(c.title, p.titleRoom()), 1)
	// Room that is left over lets an accepted task say both where it was merged and what that rests on.
	room := min(c.status+p.titleRoom()-c.title, maxAcceptedStatus)
	for _, row := range p.rows {
		if row.Task != nil && row.Task.Status == core.TaskAccepted {
			c.status = max(c.status, term.Width(p.status(*row.Task, room)))
		}
	}
}

// indent is the column at which titles start.
func (p *Picture) indent() int { return p.gutter() + 1 + p.columns.id + len(gap) }

func (p *Picture) titleRoom() int {
	c := p.columns
	room := p.Width - p.indent()
	for _, width := range [...]int{c.status, c.priority, c.version, c.assignee, c.time} {
		if width > 0 {
			room -= len(gap) + width
		}
	}
	return room
}

func (p Painter) assignee(task core.TaskBrief) string {
	switch {
	case task.Assignee != "":
		return term.Line(p.Words.Actor(task.Assignee))
	case task.Status.Open():
		return p.Words.T("word.unassigned")
	}
	return ""
}
