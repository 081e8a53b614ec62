package main

import (
	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) briefCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "brief",
		Short: "Say who you are, what you hold and what to do next",
		Long:  "Say who you are, what you hold and what to do next, in under 2 KB. An agent runs this first, and again after a compaction.",
		Example: `wb brief
wb brief --as parser`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return show(cmd, a, api.Brief, core.None{}, func(b core.Brief) { a.out.brief(b, a.outboxSize()) })
		},
	}
}

// outboxSize counts what `wb outbox` would list, which only this machine knows.
func (a *app) outboxSize() int {
	s, err := a.sender()
	if err != nil {
		return 0
	}
	entries, _ := s.Outbox.List(a.visibleAuthor(s))
	return len(entries)
}

func (p *printer) brief(b core.Brief, undelivered int) {
	p.field("you", describeCaller(b.Caller))
	part := func(heading string, tasks []core.TaskBrief, total int) {
		if len(tasks) == 0 {
			return
		}
		p.aside("%s (%d of %d):", heading, len(tasks), total)
		p.table(rowsOf(tasks, func(t core.TaskBrief) []cell {
			title := clip(t.Title, 64)
			if len(t.Flags) > 0 {
				title = clip("("+join(t.Flags)+") "+t.Title, 64)
			}
			return []cell{p.id(t.ID), p.taskStatus(t), {text: title}}
		}))
	}
	part("yours", b.Tasks, b.TasksTotal)
	part("to review", b.Review, b.ReviewTotal)
	part("ready", b.Ready, b.ReadyTotal)
	p.field("inbox", counted(b.Inbox, "waiting"))
	p.field("answers to check", join(b.Submitted))
	p.field("outbox", counted(undelivered, "not delivered; see `wb outbox`"))
	p.field("next", b.Next)
}
