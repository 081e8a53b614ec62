package bridge

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"wb/bridge/internal/acp"
	"wb/bridge/internal/claude"
	"wb/bridge/internal/codex"
	"wb/bridge/internal/command"
	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/config"
	"wb/internal/shell"
)

// knownDrivers are the hosts that need no line of config.
func knownDrivers() []host.Driver {
	return append([]host.Driver{codex.Driver(), claude.Driver()}, acp.Presets()...)
}

// hostNames lists the known hosts, and then those that the settings add.
func hostNames(settings config.Bridge) []string {
	var names []string
	for _, driver := range knownDrivers() {
		names = append(names, driver.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(settings.Hosts)) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// A program is a host as this machine may run it.
type program struct {
	host.Driver
	command []string
	// env is the bridge's environment with the host's own additions.
	env        []string
	configured config.Host
}

// fingerprint changes with the program's file and with how it is run. It holds no credential.
func (p program) fingerprint() string {
	sum := sha256.New()
	fmt.Fprintln(sum, p.command, p.configured.Kind, p.configured.Env)
	if info, err := os.Stat(p.command[0]); err == nil {
		fmt.Fprintln(sum, info.ModTime().UnixNano(), info.Size())
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// findProgram fails with an obstacle.
func findProgram(name string, settings config.Bridge, env []string) (program, error) {
	missing := func(format string, args ...any) (program, error) {
		return program{}, &obstacle{core.ProblemHostMissing, fmt.Sprintf(format, args...)}
	}
	configured := settings.Hosts[name]
	driver, known := driverOf(name, configured.Kind)
	switch {
	case configured.Disabled:
		return missing("%s is disabled in the config.toml of the bridge's machine", name)
	case !known:
		return missing(`wb knows no host named %q; give it a command and kind = "acp" or "command" in the config.toml of the bridge's machine`, name)
	}
	p := program{Driver: driver, env: override(env, configured.Env), configured: configured}
	line := cmp.Or(strings.TrimSpace(configured.Command), driver.Program, name)
	// A command is a program, whose path may hold spaces, or a program and its arguments.
	for _, words := range [][]string{{line}, strings.Fields(line)} {
		if words[0] = lookPath(words[0], p.env); words[0] != "" {
			p.command = slices.Concat(words, configured.Args)
			return p, nil
		}
	}
	if configured.Command != "" {
		return missing("config.toml runs %s as %q, which is not a program; correct it", name, line)
	}
	return missing("%s is not on the bridge's PATH; install it (%s), or name it in config.toml", line, driver.Install)
}

func driverOf(name, kind string) (host.Driver, bool) {
	switch kind {
	case config.KindACP:
		return acp.Driver(name), true
	case config.KindCommand:
		return command.Driver(name), true
	}
	for _, driver := range knownDrivers() {
		if driver.Name == name {
			return driver, true
		}
	}
	return host.Driver{}, false
}

// lookPath finds a program by env's PATH and never by the working directory. It returns "" for none.
func lookPath(program string, env []string) string {
	candidates := []string{program}
	if !strings.Contains(program, "/") {
		for _, dir := range filepath.SplitList(shell.Getenv(env, "PATH")) {
			candidates = append(candidates, filepath.Join(dir, program))
		}
	}
	for _, path := range candidates {
		if !filepath.IsAbs(path) {
			continue
		}
		if _, err := exec.LookPath(path); err == nil {
			return path
		}
	}
	return ""
}
