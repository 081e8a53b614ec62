package tui

import (
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/i18n"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

func TestOnlyAFailedFetchGivesWayToTheStaleLine(t *testing.T) {
	t.Parallel()
	unset := func(string) string { return "" }
	down := news{down: core.Errorf(core.Unreachable, "no server")}
	fetch, write := ui.Notice{Text: "no view", Failed: true, Fetch: true}, ui.Notice{Text: "not saved", Failed: true}
	for _, c := range []struct {
		order []tea.Msg
		want  string
	}{
		{[]tea.Msg{fetch, down}, "Not updated since"},
		{[]tea.Msg{down, fetch}, "Not updated since"},
		{[]tea.Msg{write, down}, "not saved"},
	} {
		r := newRoot(&ui.Env{Theme: term.New(term.Detect(unset)), Words: i18n.New(i18n.Detect("en", unset)), Now: time.Now}, nil, false)
		r.width, r.connected = 80, true
		for _, msg := range c.order {
			r.update(msg)
		}
		if shown := strings.Join(r.noticeLines(), " "); !strings.Contains(shown, c.want) {
			t.Errorf("after %+v the line is %q, want %q", c.order, shown, c.want)
		}
	}
}
