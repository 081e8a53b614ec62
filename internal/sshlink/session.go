package sshlink

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"wb/core"
	"wb/internal/shell"
)

// openTimeout covers a shell's start-up files, which ssh's own timeout does not, and a server's start.
const openTimeout = 2 * time.Minute

// Session is a far end that has answered. It reads and writes the far end's HTTP/2 stream.
type Session struct {
	io.Reader
	io.Writer
	Welcome Welcome

	end func() error
}

// Close ends ssh. It may be called more than once.
func (s *Session) Close() error {
	_ = s.end()
	return nil
}

// Open runs the far end and greets it, and never prompts. ctx bounds the session's whole life.
func (t Target) Open(ctx context.Context, hello Hello) (*Session, error) {
	ctx, hangUp := context.WithCancel(ctx)
	late := time.AfterFunc(openTimeout, hangUp)
	session, err := t.open(ctx, hangUp, hello)
	if !late.Stop() {
		err = core.Errorf(core.Unreachable, "%s did not start wb within %v; see whether `ssh %[1]s true` hangs", t.Destination(), openTimeout)
	}
	if err != nil {
		hangUp()
		if session != nil {
			_ = session.Close()
		}
		return nil, err
	}
	return session, nil
}

func (t Target) open(ctx context.Context, hangUp func(), hello Hello) (*Session, error) {
	socket, err := t.master(ctx)
	if err != nil {
		return nil, err
	}
	said, err := newTranscript()
	if err != nil {
		return nil, err
	}
	defer said.close()
	cmd := t.command(ctx, append(append(connectOptions(true), socket...), "-o", "ControlMaster=no"), "sh", "-s")
	cmd.Stderr = said.file
	input, inErr := cmd.StdinPipe()
	output, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, fmt.Errorf("run ssh: %w", err)
	}
	if err := cmd.Start(); err != nil {
		return nil, t.explain(err, "")
	}
	lines := bufio.NewReader(output)
	session := &Session{Reader: lines, Writer: input, end: sync.OnceValue(func() error { hangUp(); return cmd.Wait() })}

	// A write that fails shows as the end of the output, and ssh's own words say why.
	marker := rand.Text() + " "
	_, _ = io.WriteString(input, script(t.WB, marker))
	found, err := lineAfter(lines, marker)
	if err != nil {
		return session, t.explain(err, said.tail())
	}
	if found == "" {
		return session, t.missing()
	}
	hello.Protocol = protocol
	_ = json.NewEncoder(input).Encode(hello)
	line, err := lineAfter(lines, welcomeMarker)
	if err != nil && !strings.Contains(said.tail(), `"far-end"`) {
		return session, t.explain(err, said.tail())
	}
	if err != nil || json.Unmarshal([]byte(line), &session.Welcome) != nil || session.Welcome.Protocol != protocol {
		return session, core.Errorf(core.Unsupported, "this wb is %s and %s has %s, and the two cannot talk; %s", hello.Version, t.Destination(), found, t.howToInstall())
	}
	if refusal := session.Welcome.Refusal; refusal != nil {
		return session, core.Errorf(refusal.Code, "on %s: %s", t.Destination(), refusal.Message)
	}
	return session, nil
}

// script finds wb, prints its version after marker, and becomes the far end. It goes to sh on stdin,
// so the login shell, whichever it is, parses nobody's text. As one compound command it is read
// whole before any of it runs, which leaves the rest of stdin to the far end.
func script(wb, marker string) string {
	places := `wb "$HOME/.local/bin/wb" "$HOME/bin/wb" "$HOME/go/bin/wb" login "${XDG_STATE_HOME:-$HOME/.local/state}"/wb/*/bin/wb`
	if rest, ok := strings.CutPrefix(wb, "~/"); ok {
		places = `"$HOME"/` + shell.Quote(rest)
	} else if wb != "" {
		places = shell.Quote(wb)
	}
	return `{ for wb in ` + places + `; do
	if [ "$wb" = login ]; then wb=$("${SHELL:-sh}" -lc 'echo; command -v wb' </dev/null 2>/dev/null | { while read -r line; do last=$line; done; echo "$last"; }); fi
	if command -v "$wb" >/dev/null 2>&1 && version=$("$wb" --version </dev/null); then
		printf '\n%s%s\n' '` + marker + `' "${version:-an unknown version}"; exec "$wb" far-end
	fi
done; printf '\n%s\n' '` + marker + `'; exit; }
`
}

// lineAfter skips what a shell's start-up files print.
func lineAfter(lines *bufio.Reader, marker string) (string, error) {
	for {
		line, err := lines.ReadString('\n')
		if err != nil {
			return "", errors.New("the connection closed")
		}
		if rest, ok := strings.CutPrefix(line, marker); ok {
			return strings.TrimSpace(rest), nil
		}
	}
}

func (t Target) missing() error {
	if t.WB != "" {
		return core.Errorf(core.NotFound, "%s is not a wb that runs on %s; correct --remote-wb, or %s", t.WB, t.Destination(), t.howToInstall())
	}
	return core.Errorf(core.NotFound, "no wb that runs was found on %s; name it with --remote-wb PATH, or %s", t.Destination(), t.howToInstall())
}

func (t Target) howToInstall() string {
	return fmt.Sprintf("install this version, built for that machine: `ssh %s mkdir -p .local/bin && scp wb %[1]s:.local/bin/wb`", t.Destination())
}
