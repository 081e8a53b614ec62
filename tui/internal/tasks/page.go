package tasks

import (
	"wb/core"
	"wb/internal/graphtext"
	"wb/tui/internal/ui"
)

// page is text being laid out for the detail pane.
type page struct {
	ui.Page
	painter graphtext.Painter
	// links holds the task that a click on a line leads to.
	links map[int]core.TaskID
}
