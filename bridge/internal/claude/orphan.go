package claude

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// tag is a variable that everything started by a managed session inherits, and nothing else has.
func tag(id string) string { return "WB_CLAUDE_SESSION=" + id }

// endOrphans ends the commands that a session's process left behind. Claude Code runs
// each in a session of its own, where the end of its process group does not reach.
// A daemon that went on to lead its own session is left alone. It needs Linux's /proc.
func endOrphans(id string) {
	var orphans []int
	for _, dir := range list("/proc", "") {
		pid, err := strconv.Atoi(filepath.Base(dir))
		if err != nil {
			continue
		}
		env, _ := os.ReadFile(filepath.Join(dir, "environ"))
		if !slices.Contains(strings.Split(string(env), "\x00"), tag(id)) {
			continue
		}
		leader, err := unix.Getsid(pid)
		if err != nil {
			continue
		}
		// The leader has ended, or is the shell of a command.
		if command, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", leader)); len(command) == 0 || bytes.Contains(command, []byte(" && eval ")) {
			orphans = append(orphans, pid)
		}
	}
	for _, pid := range orphans {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
}
