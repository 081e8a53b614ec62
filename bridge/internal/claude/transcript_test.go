package claude

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"wb/core"
)

func TestATranscriptIsReadByWholeLinesAndAgainIfRewritten(t *testing.T) {
	t.Parallel()
	tr := &transcript{home: home(t.TempDir()), id: uuid.NewString()}
	path := tr.home.path("projects", "shop", tr.id+".jsonl")
	typed := func(text string) string {
		return encode(object{"type": "user", "uuid": text, "turnOrigin": "human", "message": object{"content": text}}) + "\n"
	}
	want := func(file string, texts ...string) {
		t.Helper()
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
		var got []string
		err := tr.view(func(h *history) {
			for _, entry := range h.entries {
				if entry.Person {
					got = append(got, entry.Text)
				}
			}
		})
		if err != nil || !slices.Equal(got, texts) {
			t.Errorf("read %q, %v; want %q", got, err, texts)
		}
	}
	start := typed("one") + "not JSON\n" + `{"type":"new-kind","uuid":"x","message":{"content":"private"}}` + "\n"

	want(start+typed("two")[:20], "one")
	want(start+typed("two")+typed("one"), "one", "two")
	want(typed("three"), "three")
}

func TestOnlyTheInboxsOwnMarkerNamesAMessage(t *testing.T) {
	t.Parallel()
	quoted := newMessage("quoted")
	message := newMessage("As you were told:\n" + mark(quoted))
	h := newHistory()
	for origin, text := range map[string]string{"peer": "A warning.\n" + mark(message) + "\nAnother.", "human": mark(quoted)} {
		h.note([]byte(encode(object{"type": "user", "uuid": origin, "turnOrigin": origin, "message": object{"content": text}})))
	}

	if len(h.exchanges) != 1 || h.exchanges[message.UUID] == nil || (queued{text: mark(message)}).is(quoted.UUID) {
		t.Errorf("exchanges = %v, want the one that the inbox delivered", h.exchanges)
	}
}

// A model on loopback cannot cause this frame, which only a subscription's limit does.
func TestAUsageLimitSaysWhenItResets(t *testing.T) {
	t.Parallel()
	turn := &turn{waiting: map[string]bool{"m": true}}
	for line := range strings.Lines(`{"type":"rate_limit_event","rate_limit_info":{"status":"rejected","resetsAt":1800000000}}
{"type":"result","is_error":true,"api_error_status":429,"result":"Limit reached","user_message_uuids":["m"]}`) {
		var f frame
		decode([]byte(line), &f)
		turn.note(&f)
	}

	if progress, result := turn.state(); result.Problem != core.ProblemRateLimited || progress.ResetsAt.Unix() != 1800000000 || progress.Usage.CostUSD != nil {
		t.Errorf("progress = %+v, want the limit's end and no cost", progress)
	}
}
