package term

import "wb/core"

// Mark is a one-column glyph and its colour. Within a set, the glyphs alone tell marks apart.
type Mark struct {
	Glyph string
	Style
}

// String gives the glyph in its colour.
func (m Mark) String() string { return m.Render(m.Glyph) }

// Label gives the glyph and a word, both in the colour.
func (m Mark) Label(word string) string { return m.Render(m.Glyph + " " + word) }

// Task marks the status of a task. A ready task is brighter than one that waits.
func (t *Theme) Task(status core.TaskStatus, ready bool) Mark {
	switch status {
	case core.TaskDoing:
		return Mark{t.Glyph("◐", "%"), t.Active}
	case core.TaskBlocked:
		return Mark{t.Glyph("⊘", "!"), t.Bad}
	case core.TaskDone:
		return Mark{t.Glyph("◉", "@"), t.Warn}
	case core.TaskAccepted:
		return Mark{t.Glyph("●", "*"), t.Good}
	case core.TaskCancelled:
		return Mark{t.Glyph("✕", "x"), t.Muted}
	}
	if ready {
		return Mark{t.Glyph("○", "o"), t.Accent}
	}
	return Mark{t.Glyph("○", "o"), t.Muted}
}

// Version marks the status of a version.
func (t *Theme) Version(status core.VersionStatus) Mark {
	if status == core.VersionReleased {
		return Mark{t.Glyph("◆", "#"), t.Good}
	}
	return Mark{t.Glyph("◇", "V"), t.Accent}
}

// Activity marks what a session is doing.
func (t *Theme) Activity(activity core.Activity) Mark {
	switch activity {
	case core.ActivityWorking:
		return Mark{t.Glyph("◐", "%"), t.Active}
	case core.ActivityNeedsYou:
		return t.Warning()
	case core.ActivityIdle:
		return Mark{t.Glyph("○", "o"), t.Muted}
	}
	return Mark{"?", t.Muted}
}

// Message marks how far a message has come.
func (t *Theme) Message(status core.MessageStatus) Mark {
	switch status {
	case core.MessageQueued:
		return Mark{t.Glyph("○", "o"), t.Warn}
	case core.MessageSending:
		return Mark{t.Glyph("◔", ">"), t.Active}
	case core.MessageDelivered:
		return Mark{t.Glyph("◐", "%"), t.Active}
	case core.MessageAnswered:
		return Mark{t.Glyph("✓", "+"), t.Muted}
	case core.MessageFailed:
		return t.Failure()
	case core.MessageCancelled:
		return Mark{t.Glyph("✕", "x"), t.Muted}
	}
	return Mark{"?", t.Warn}
}

// Decision marks where a card stands. As with a task, submitted is not yet accepted.
func (t *Theme) Decision(status core.DecisionStatus) Mark {
	switch status {
	case core.DecisionOpen:
		return t.Warning()
	case core.DecisionSubmitted:
		return Mark{t.Glyph("◉", "@"), t.Active}
	case core.DecisionAccepted:
		return Mark{t.Glyph("●", "*"), t.Good}
	case core.DecisionImplemented, core.DecisionAnswered, core.DecisionApproved:
		return t.Fact(true)
	case core.DecisionRefused:
		return Mark{t.Glyph("⊘", "!"), t.Bad}
	}
	return Mark{t.Glyph("✕", "x"), t.Muted}
}

// Paused marks automatic turns that are held.
func (t *Theme) Paused() Mark { return Mark{t.Glyph("‖", "="), t.Warn} }

// Fact marks something that holds, or does not.
func (t *Theme) Fact(holds bool) Mark {
	if holds {
		return Mark{t.Glyph("✓", "+"), t.Good}
	}
	return Mark{t.Glyph("–", "-"), t.Muted}
}

// Warning marks what wants the person's attention.
func (t *Theme) Warning() Mark { return Mark{t.Glyph("▲", "^"), t.Warn} }

// Failure marks what went wrong.
func (t *Theme) Failure() Mark { return Mark{"!", t.Bad} }
