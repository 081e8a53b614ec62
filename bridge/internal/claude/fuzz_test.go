package claude

import (
	"encoding/json"
	"strings"
	"testing"

	"wb/core"
)

// hiddenLines have the word "private" where no screen may show it.
const hiddenLines = `{"type":"stream_event","event":{"type":"content_block_delta","delta":{"type":"thinking_delta","text":"private"}}}
{"type":"stream_event","parent_tool_use_id":"t","event":{"delta":{"type":"text_delta","text":"private"}}}
{"type":"assistant","message":{"content":[{"type":"thinking","text":"private"}]}}
{"type":"assistant","isSidechain":true,"parent_tool_use_id":"t","message":{"content":"private"}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"t","text":"private","content":"private"}]}}
`

// withHiddenLines puts them after every line of text.
func withHiddenLines(t *testing.T, text string) string {
	if strings.Contains(text, "private") {
		t.Skip()
	}
	return strings.ReplaceAll(text+"\n", "\n", "\n"+hiddenLines)
}

func mustBeFitToPost(t *testing.T, values ...any) {
	t.Helper()
	if posted, err := json.Marshal(values); err != nil || strings.Contains(string(posted), "private") {
		t.Fatalf("the server would be sent %s (%v)", posted, err)
	}
}

func FuzzStream(f *testing.F) {
	f.Add(`{"type":"stream_event","event":{"type":"message_start","message":{"usage":{"input_tokens":9}}}}
{"type":"stream_event","event":{"delta":{"type":"text_delta","text":"Hel"}}}
{"type":"assistant","uuid":"a","message":{"content":[{"type":"text","text":"Hello"},{"type":"tool_use","id":"t","name":"Bash","input":{"command":"ls"}}]}}
{"type":"result","user_message_uuids":["our-message"],"model_usage_since_last_result":{"m":{"inputTokens":9,"costUSD":0.5}},"permission_denials":[{"tool_name":"Edit"}]}`)
	f.Add(`{"type":"system","subtype":"api_retry","error":"rate_limit","error_status":429}
{"type":"rate_limit_event","rate_limit_info":{"status":"rejected","resetsAt":1800000000000}}
{"type":"result","user_message_uuids":["another"]}
{"type":"command_lifecycle","command_uuid":"another","state":"completed"}`)
	f.Fuzz(func(t *testing.T, text string) {
		turn := &turn{waiting: map[string]bool{"our-message": true}}
		for line := range strings.Lines(withHiddenLines(t, text)) {
			if read := new(frame); decode([]byte(line), read) {
				turn.note(read)
			}
		}
		progress, result := turn.state()
		mustBeFitToPost(t, progress, result)
		if !strings.Contains(text, "our-message") && (turn.over() || result.Outcome == core.OrderDone) {
			t.Fatalf("the turn ended as %+v, and nothing named its message", result)
		}
	})
}

func FuzzTranscript(f *testing.F) {
	f.Add(`{"type":"queue-operation","operation":"enqueue","content":"Hi","timestamp":"2026-12-01T09:00:00Z"}
{"type":"user","uuid":"u","turnOrigin":"sdk","message":{"content":"Hi"},"timestamp":"2026-12-01T09:00:00Z"}
{"type":"assistant","uuid":"a","message":{"content":[{"type":"text","text":"Hello"}],"stop_reason":"end_turn"}}
{"type":"system","subtype":"turn_duration"}
{"type":"last-prompt","cutUuid":"u"}`)
	f.Add(encode(object{"type": "user", "uuid": "p", "turnOrigin": "peer", "message": object{"content": mark(newMessage("From wb"))}}) + `
{"type":"attachment","uuid":"q","attachment":{"type":"queued_command","commandMode":"prompt","prompt":"And this","origin":{"kind":"human"}}}
{"type":"assistant","uuid":"e","isApiErrorMessage":true,"apiErrorStatus":401,"message":{"content":"No"}}
{"type":"user","message":{"content":"[Request interrupted by user]"}}`)
	f.Fuzz(func(t *testing.T, text string) {
		h := newHistory()
		for line := range strings.Lines(withHiddenLines(t, text)) {
			h.note([]byte(line))
		}
		mustBeFitToPost(t, h.entries, h.name())
		for _, e := range h.exchanges {
			mustBeFitToPost(t, e.result())
		}

		// A resumed session writes its records again.
		shown := func() (texts int) {
			for _, entry := range h.entries {
				texts += min(len(entry.Text), 1)
			}
			return texts
		}
		before := shown()
		for line := range strings.Lines(text) {
			h.note([]byte(line))
		}
		if after := shown(); after != before {
			t.Fatalf("%d texts became %d when the records were repeated", before, after)
		}
	})
}
