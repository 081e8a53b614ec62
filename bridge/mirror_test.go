package bridge

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"wb/bridge/internal/host"
	"wb/bridge/internal/transcript"
	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
)

func TestTheMirrorStartsAtTheAttachingWhateverTheServersClockSays(t *testing.T) {
	t.Parallel()
	for _, ahead := range []time.Duration{-3 * time.Hour, 0, 3 * time.Hour} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Date", time.Now().Add(ahead).UTC().Format(http.TimeFormat))
			_, _ = io.WriteString(w, "{}")
		}))
		t.Cleanup(server.Close)
		b := &bridge{Config: setup{URL: server.URL}.config(t.Output())}
		must(client.Call(t.Context(), b.Client, api.BridgeSessions, core.None{}))(t)
		attached := time.Now()
		m := b.newMirror(core.OrderSession{MirrorStartAt: attached.Add(ahead)})

		turns := m.turnsOf(host.Page{Entries: []host.Entry{
			{ID: "1", Person: true, Text: "before", At: attached.Add(-time.Hour)},
			{ID: "2", Person: true, Text: "after", At: attached.Add(time.Hour)},
		}}, &transcript.Reader{})

		if len(turns) != 1 || turns[0].Text != "after" || turns[0].At.Sub(attached).Round(time.Hour) != ahead+time.Hour {
			t.Errorf("with the server %s ahead: %+v, want only the later turn, by the server's clock", ahead, turns)
		}
	}
}
