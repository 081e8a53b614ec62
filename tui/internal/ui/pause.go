package ui

import (
	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
)

// PauseAll holds every session's automatic turns or, if they are held, lets them go on.
func (e *Env) PauseAll() Action {
	endpoint, label := api.Pause, "shell.pause"
	if e.Status.Paused {
		endpoint, label = api.Resume, "shell.resume"
	}
	return Action{Key: "P", Label: label, Writes: true, Run: func() tea.Cmd {
		return e.Do(Call(endpoint, core.PauseScope{}, func(pauses core.Pauses) tea.Cmd {
			if e.Status.Paused = pauses.All; pauses.All {
				return Say(e.T("shell.paused_note"))
			}
			return nil
		}))
	}}
}
