package notify

import (
	"context"
	"errors"
	"fmt"
	"html"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"wb/core"
)

// showOnDesktop passes the text as arguments, never as part of a script.
func showOnDesktop(ctx context.Context, m Message) error {
	var lines []string
	for _, line := range m.Lines {
		lines = append(lines, strings.TrimSpace(line.Text+" "+line.Link))
	}
	body := strings.Join(lines, "\n")
	// notify-send reads backslash escapes in the body, and the desktop reads markup.
	command := []string{"notify-send", "--app-name=wb", "--", m.Title, strings.ReplaceAll(html.EscapeString(body), `\`, `\\`)}
	if runtime.GOOS == "darwin" {
		command = []string{"osascript", "-e", "on run argv", "-e", "display notification (item 2 of argv) with title (item 1 of argv)", "-e", "end run", m.Title, body}
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.WaitDelay = time.Second
	out, err := cmd.CombinedOutput()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return &core.PostError{Why: command[0] + " is not on the bridge's PATH; install it there", Final: true}
	case err != nil:
		return &core.PostError{Why: fmt.Sprintf("%s failed (%v): %.200s", command[0], err, strings.TrimSpace(string(out)))}
	}
	return nil
}
