package conformance

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/shirou/gopsutil/v4/process"

	"wb/core"
	"wb/internal/api"
	"wb/internal/fakemodel"
)

func stop(d *desk) {
	script := filepath.Join(d.project, unique("endless"))
	d.must(os.WriteFile(script, []byte("touch \"$0.started\"\nwhile [ -e \"$0\" ]; do sleep 1; done\n"), 0o600))
	text := d.script(fakemodel.Run("sh " + script))
	message := d.send(d.session, text)
	d.until("the command to start", func() bool {
		if card, asked := d.prompt(); asked {
			d.answer(card, core.VerdictApprove)
		}
		return exists(script + ".started")
	})
	if !running(script) {
		d.Fatal("the command's process cannot be found")
	}

	call(d, api.SessionStop, core.Ref{ID: d.session})

	d.settled(message, core.MessageCancelled)
	d.until("the command to end", func() bool { return !running(script) })
	d.converse(d.session)
	d.wantSeenOnce(text)
}

func running(script string) bool {
	all, _ := process.Processes()
	return slices.ContainsFunc(all, func(p *process.Process) bool {
		args, _ := p.CmdlineSlice()
		return slices.Contains(args, script)
	})
}

// hostProcess returns the latest process that the bridge started for a session and that still runs.
func (d *desk) hostProcess(session string) (_ *process.Process, running bool) {
	noted, err := os.ReadFile(filepath.Join(d.machine.Home, "pid"+session))
	d.must(err)
	for _, line := range slices.Backward(strings.Fields(string(noted))) {
		pid, err := strconv.ParseInt(line, 10, 32)
		d.must(err)
		// The id of a process that has ended may have passed to a stranger.
		if p, err := process.NewProcess(int32(pid)); err == nil {
			if dir, _ := p.Cwd(); dir == d.project {
				return p, true
			}
		}
	}
	return nil, false
}

func hostKilled(d *desk) {
	earlier, _ := d.converse(d.session)
	message, text, _ := d.hold()
	launcher, running := d.hostProcess(d.session)
	if !running {
		d.Fatal("the host's process cannot be found")
	}

	// A launcher's child is the host proper.
	doomed := []*process.Process{launcher}
	for i := 0; i < len(doomed); i++ {
		children, _ := doomed[i].Children()
		doomed = append(doomed, children...)
	}
	for _, p := range slices.Backward(doomed) {
		_ = p.Kill() // A parent may have followed its child.
	}

	if m := d.end(message); m.Status == core.MessageAnswered || m.Why == "" {
		d.Errorf("a turn whose host was killed is %s (%q), want it unanswered, with a reason", m.Status, m.Why)
	}
	if _, request := d.converse(d.session); !contains(request.Body, earlier.Reply) {
		d.Error("the conversation lost its history")
	}
	d.wantSeenOnce(text)
}

func unauthorized(d *desk) {
	d.refusedWith(http.StatusUnauthorized, core.ProblemAuthMissing)
	d.recovers()
}

func rateLimited(d *desk) {
	if session := d.refusedWith(http.StatusTooManyRequests, core.ProblemRateLimited); !session.ResetsAt.IsZero() {
		call(d, api.SessionRestart, core.Ref{ID: d.session})
	}
	d.recovers()
}

func (d *desk) refusedWith(status int, want core.Problem) core.Session {
	m := d.settled(d.send(d.session, d.script(fakemodel.Refuse(status))), core.MessageFailed)
	session := d.show(d.session)
	if session.Problem != want || m.Why == "" || m.Reply != "" {
		d.Errorf("after a %d: problem %q, reason %q, reply %q; want %s, a reason and no reply", status, session.Problem, m.Why, m.Reply, want)
	}
	return session
}

func (d *desk) recovers() {
	d.converse(d.session)
	if got := d.show(d.session).Problem; got != "" {
		d.Errorf("problem after an answer = %s, want none", got)
	}
}
