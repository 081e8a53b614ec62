package codex

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"wb/bridge/internal/host"
	"wb/core"
)

// hiddenLines have the word "private" where no screen may show it.
const hiddenLines = `{"method":"item/reasoning/textDelta","params":{"turnId":"t","itemId":"a","delta":"private"}}
{"method":"item/commandExecution/outputDelta","params":{"turnId":"t","itemId":"a","delta":"private"}}
{"method":"item/completed","params":{"turnId":"t","item":{"type":"reasoning","id":"r","text":"private","content":["private"]}}}
{"method":"item/completed","params":{"turnId":"t","item":{"type":"commandExecution","id":"c","command":"ls","aggregatedOutput":"private"}}}
`

func FuzzNotifications(f *testing.F) {
	f.Add(`{"method":"turn/started","params":{"threadId":"ours","turn":{"id":"t"}}}
{"method":"item/agentMessage/delta","params":{"turnId":"t","itemId":"a","delta":"Hel"}}
{"method":"item/completed","params":{"turnId":"t","item":{"type":"fileChange","id":"f","changes":[{"path":"a.go"}],"startedAtMs":1798275000000}}}
{"method":"thread/tokenUsage/updated","params":{"threadId":"ours","turnId":"t","tokenUsage":{"total":{"inputTokens":9},"last":{"inputTokens":9}}}}
{"method":"turn/plan/updated","params":{"threadId":"ours","plan":[{"step":"Read","status":"inProgress"}]}}
{"method":"turn/completed","params":{"threadId":"ours","turn":{"id":"t","status":"completed"}}}`)
	f.Add(`A wrapper's banner
{"id":1,"error":{"code":-32601}}
{"method":"error","params":{"turnId":"t","willRetry":true,"error":{"message":"Try again at 3:04 PM","codexErrorInfo":{"x":{"httpStatusCode":429}}}}}
{"method":"account/rateLimits/updated","params":{"rateLimits":{"primary":{"usedPercent":100,"resetsAt":1800000000000}}}}
{"method":"item/started","params":{"turnId":"u","item":{"type":"collabAgentToolCall","tool":"spawnAgent","receiverThreadIds":["sub"],"startedAtMs":1798275000000000}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "private") {
			t.Skip()
		}
		ours := newThread(host.Spec{Session: core.OrderSession{NativeID: "ours"}})
		rest := strings.ReplaceAll(text+"\n", "\n", "\n"+hiddenLines)
		next := func() ([]byte, error) {
			line, after, found := strings.Cut(rest, "\n")
			if rest = after; !found {
				return nil, io.EOF
			}
			return []byte(line), nil
		}
		newConn(nil).read(next, func(read frame) {
			// A request would wait for the person.
			if read.ID == nil {
				ours.handle(read)
			}
		})

		for _, turn := range ours.turns {
			result := turn.result()
			posted, err := json.Marshal([]any{result, turn.progress(), ours.meter.usage, ours.resetsAt, ours.todos, ours.subagents})
			if err != nil || strings.Contains(string(posted), "private") {
				t.Fatalf("the server would be sent %s (%v)", posted, err)
			}
			if result.Outcome == core.OrderDone && !strings.Contains(text, `completed"`) {
				t.Fatalf("the turn is done, and Codex never said so: %+v", turn)
			}
		}
	})
}
