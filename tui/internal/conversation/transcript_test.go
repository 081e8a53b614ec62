package conversation

import (
	"strings"
	"testing"
	"time"

	"wb/core"
	"wb/internal/i18n"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

func BenchmarkFrameOf300Messages(b *testing.B) {
	env := &ui.Env{Theme: term.New(term.Options{}), Words: i18n.New(i18n.English), Now: time.Now}
	c := New(env, 1)
	for id := range core.MessageID(300) {
		c.messages = append(c.messages, core.Message{
			ID: id + 1, Status: core.MessageAnswered, From: "owner", Text: "Go on", CreatedAt: time.Now(),
			Reply: strings.Repeat("A **reply** with `code` and 中文.\n\n", 20),
		})
	}
	c.latest.Loaded = true
	c.View("lead", 120, 40)
	for b.Loop() {
		c.View("lead", 120, 40)
	}
}
