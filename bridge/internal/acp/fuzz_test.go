package acp

import (
	"encoding/json"
	"strings"
	"testing"

	sdk "github.com/coder/acp-go-sdk"
)

// hiddenUpdates have the word "private" where no screen may show it.
const hiddenUpdates = `{"sessionId":"ours","update":{"sessionUpdate":"agent_thought_chunk","content":{"type":"text","text":"private"}}}
{"sessionId":"other","update":{"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":"private"}}}
{"sessionId":"ours","update":{"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":"private"},"_meta":{"parentToolCallId":"c"}}}
{"sessionId":"ours","update":{"sessionUpdate":"tool_call_update","toolCallId":"c","rawOutput":"private","content":[{"type":"content","content":{"type":"text","text":"private"}}]}}
`

func FuzzUpdates(f *testing.F) {
	f.Add(`{"sessionId":"ours","update":{"sessionUpdate":"agent_message_chunk","messageId":"m","content":{"type":"text","text":"Hello"},"_meta":{"usage":{"inputTokens":9,"outputTokens":1}}}}
{"sessionId":"ours","update":{"sessionUpdate":"tool_call","toolCallId":"c","title":"ls","kind":"execute","rawInput":{"subagent_type":"x"},"locations":[{"path":"/a"}]}}
{"sessionId":"ours","update":{"sessionUpdate":"tool_call_update","toolCallId":"c","status":"failed","content":[{"type":"diff","path":"/b","newText":""}]}}`)
	f.Add(`{"sessionId":"ours","update":{"sessionUpdate":"plan","entries":[{"content":"Read","priority":"high","status":"pending"}]}}
{"sessionId":"ours","update":{"sessionUpdate":"usage_update","used":9,"size":200,"cost":{"amount":0.5,"currency":"USD"}}}
{"sessionId":"ours","update":{"sessionUpdate":"config_option_update","configOptions":[{"type":"select","id":"model","name":"Model","category":"model","currentValue":"m","options":[]}]}}`)
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "private") {
			t.Skip()
		}
		c := &conversation{id: "ours", turn: &turn{}}
		a, said := &agent{listener: c}, ""
		for line := range strings.Lines(strings.ReplaceAll(text+"\n", "\n", "\n"+hiddenUpdates)) {
			_, _ = a.handle(t.Context(), sdk.ClientMethodSessionUpdate, json.RawMessage(line))
			if !strings.HasPrefix(c.turn.text.String(), said) {
				t.Fatalf("the reply went from %q to %q", said, c.turn.text.String())
			}
			said = c.turn.text.String()
		}

		if posted, err := json.Marshal([]any{said, c.turn.steps(false), c.inspection, c.cost}); err != nil || strings.Contains(string(posted), "private") {
			t.Fatalf("the server would be sent %s (%v)", posted, err)
		}
	})
}
