package tasks

import (
	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/tui/internal/review"
)

func (t *tab) startReview(task core.TaskBrief) tea.Cmd {
	t.review = &openReview{review.New(t.env, task.ID, t.width), t.detail.open}
	t.detail.open = true
	return t.review.Load()
}

// openReview is the face that the open detail shows while its task is reviewed.
type openReview struct {
	*review.Page
	// overDetail says that the detail was open before.
	overDetail bool
}

func (t *tab) closeReview() tea.Cmd {
	t.detail.open, t.review = t.review.overDetail, nil
	return t.refresh()
}
