package claude

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"

	"wb/bridge/internal/host"
	"wb/core"
)

// The inbox keeps no id of the sender's, so a message is known again by a line before and after it.
const (
	markerStart = "[wb "
	markerNote  = "] Relayed by wb, which reads your reply from this conversation.\n"
	markerEnd   = "\n[/wb]"
)

func mark(message core.OrderMessage) string {
	return markerStart + message.UUID + markerNote + message.Text + markerEnd
}

// unmark finds a message inside Claude Code's wrapping. Without a marker it returns no id, and text.
func unmark(text string) (id, inner string) {
	head, body, marked := strings.Cut(text, markerNote)
	start, end := strings.LastIndex(head, markerStart), strings.LastIndex(body, markerEnd)
	if !marked || start < 0 || end < 0 {
		return "", text
	}
	return head[start+len(markerStart):], body[:end]
}

// is also knows a message by Claude Code's preview of it, which has its start without brackets.
func (q queued) is(messageUUID string) bool {
	_, preview, _ := strings.Cut(q.text, "preview: «")
	return strings.HasPrefix(q.text, markerStart+messageUUID) || strings.HasPrefix(preview, "wb "+messageUUID)
}

// post writes a message to the inbox of a running Claude Code, which acknowledges nothing.
func post(ctx context.Context, to holder, message core.OrderMessage) error {
	const timeout = 10 * time.Second
	conn, err := (&net.Dialer{Timeout: timeout}).DialContext(ctx, "unix", to.MessagingSocketPath)
	if err != nil {
		return fmt.Errorf("%w: Claude Code's inbox does not answer; restart it with `claude --resume %s`: %w", host.ErrNotSent, to.SessionID, err)
	}
	defer func() { _ = conn.Close() }()
	_ = conn.SetDeadline(time.Now().Add(timeout))
	line := object{"type": "user", "session_id": to.SessionID, "message": object{"role": "user", "content": mark(message)}}
	if err := json.NewEncoder(conn).Encode(line); err != nil {
		return fmt.Errorf("write to Claude Code's inbox: %w", err)
	}
	return nil
}

// closedInbox says why no message would reach the model, and is empty if wb knows no reason.
func (h home) closedInbox(id string, p holder, running bool) (core.Wait, string) {
	switch {
	case !running:
		return core.WaitNotOpen, fmt.Sprintf("no Claude Code has this conversation open; run `claude --resume %s`, "+
			"or after /clear run `wb session attach NAME --replace` in the new one", id)
	case p.MessagingSocketPath == "":
		return core.WaitNotOpen, "this Claude Code has no inbox; update it with `claude update`, and start it without --bare"
	}
	project := filepath.Join(p.Cwd, ".claude")
	for _, path := range []string{h.path("settings.json"), filepath.Join(project, "settings.json"), filepath.Join(project, "settings.local.json")} {
		var settings struct{ CrossSessionInbound string }
		data, _ := os.ReadFile(path) // No file sets nothing.
		if decode(data, &settings) && (settings.CrossSessionInbound == "hold" || settings.CrossSessionInbound == "refuse") {
			return core.WaitNotOpen, fmt.Sprintf(`%s sets crossSessionInbound to %q, which keeps wb's messages out; set it to "accept"`, path, settings.CrossSessionInbound)
		}
	}
	return "", ""
}
