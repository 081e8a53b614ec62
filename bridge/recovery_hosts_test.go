package bridge

import (
	"fmt"
	"os"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/config"
)

// hostSteps are the moments of a delivery on a host whose prompt and end of turn contain these marks.
func hostSteps(prompt, end string, afterItsEnd core.MessageStatus) []step {
	return []step{
		{"order on its way", []string{fromServer, `"kind":"deliver"`}, false, core.MessageAnswered, 1},
		{"text streaming", []string{toServer, "/text"}, true, core.MessageFailed, 1},
		{"host finished", []string{fromHost, end}, false, afterItsEnd, 1},
		{"result on its way", []string{toServer, "/result", answer}, false, core.MessageAnswered, 1},
		{"message on its way to the host", []string{toHost, prompt}, false, core.MessageUnknown, 0},
	}
}

// One conversation meets every fault in turn, since these hosts are slow to start.
func TestNoFaultAtAnyStepRepeatsAMessageOrLosesAKeptReplyOnOtherHosts(t *testing.T) {
	t.Parallel()
	for host, steps := range map[string][]step{
		"claude": hostSteps(`"type":"user"`, `"type":"result"`, core.MessageAnswered),
		// Its history keeps the reply, and does not show whether the turn was over.
		"opencode": hostSteps("session/prompt", "stopReason", core.MessageUnknown),
	} {
		t.Run(host, func(t *testing.T) {
			t.Parallel()
			r := newRigOn(t, host)
			r.setup.Settings.Hosts[host] = config.Host{Command: r.script("tapped", fmt.Sprintf(`exec '%s' tap %s %s "$@"`, must(os.Executable())(t), r.wire.tap.URL, host))}
			kill := r.spawnBridge()
			r.newSession("lead")
			r.converse("lead", "ready?")

			for _, s := range steps {
				text := "cut with the " + s.name + "."
				message, trap, gate := s.reachWith(r, text)
				r.wire.cut()
				r.awaitBridge(core.BridgeOffline)
				trap.verdict <- s.marks[0] == toHost || s.marks[0] == fromHost
				gate.Open()
				r.wire.mend()
				if m := r.settled(message, core.MessageAnswered); m.Reply != answer {
					t.Errorf("%s: reply = %q, want %q", text, m.Reply, answer)
				}
				r.wantSeen(text, 1)
				r.converse("lead", "still there?")
			}
			for _, s := range steps {
				text := "killed with the " + s.name + "."
				message, trap, _ := s.reachWith(r, text)
				kill()
				trap.verdict <- false
				r.awaitBridge(core.BridgeOffline)
				kill = r.spawnBridge()
				want := s.afterKill
				// opencode may store half a reply as it ends, and that looks like a whole one.
				if host == "opencode" && s.midTurn && await(r, api.MessageShow, message, "its end", ended).Status == core.MessageUnknown {
					want = core.MessageUnknown
				}
				if m := r.settled(message, want); !s.midTurn && s.seenAfterKill > 0 && m.Reply != answer {
					t.Errorf("%s: reply = %q, want %q", text, m.Reply, answer)
				}
				r.converse("lead", "still there?")
				r.wantSeen(text, s.seenAfterKill)
			}
		})
	}
}
