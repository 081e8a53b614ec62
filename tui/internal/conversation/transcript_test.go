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

func TestADrawnMessageFollowsTheServerTheLanguageAndTheDay(t *testing.T) {
	t.Parallel()
	now := time.Date(2026, 12, 1, 9, 0, 0, 0, time.UTC)
	env := &ui.Env{Theme: term.New(term.Options{Plain: true}), Words: i18n.New(i18n.English), Now: func() time.Time { return now }}
	first := core.Message{ID: 1, Status: core.MessageAnswered, From: "owner", Text: "Go on", Reply: "Done", CreatedAt: now}
	second := first
	second.ID = 2
	first.WakeUp, first.Text = true, strings.Repeat("N-1 a notice\n", 8)+"N-2 the last"
	c := New(env, 1)
	c.messages, c.latest.Loaded = []core.Message{first, second}, true
	fetched := func(reply string, page ...core.Message) func() {
		return func() {
			page[0].Reply = reply
			c.merge(core.List[core.Message]{Items: page})
		}
	}
	for _, step := range []struct {
		change func()
		shows  string
	}{
		{fetched("Joined", second), "Joined"},
		{fetched("Replaced", first, second), "Replaced"},
		{func() { now = now.AddDate(0, 0, 1) }, env.Words.Day(now, now)},
		{func() { env.Words = i18n.New(i18n.Chinese) }, "你"},
		{func() { env.Words = i18n.New(i18n.English) }, env.T("overview.more", 5)},
	} {
		before := strings.Join(c.View("lead", 80, 40), "\n")
		step.change()
		if after := strings.Join(c.View("lead", 80, 40), "\n"); strings.Contains(before, step.shows) || !strings.Contains(after, step.shows) {
			t.Errorf("want %q to appear between\n%s\nand\n%s", step.shows, before, after)
		}
	}
}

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
