package bridge

import (
	"context"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"wb/bridge/internal/codex"
	"wb/bridge/internal/host"
	"wb/core"
)

func drivers() []host.Driver { return []host.Driver{codex.Driver()} }

// FindHosts describes every host that wb can drive, and any other that hosts
// names. It asks each program that it finds for its version. hosts and env are
// as in [Config].
func FindHosts(ctx context.Context, hosts map[string]string, env []string) []core.Host {
	var names []string
	for _, driver := range drivers() {
		names = append(names, driver.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(hosts)) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	found := make([]core.Host, len(names))
	for i, name := range names {
		found[i].Name = name
		_, command, err := locate(name, hosts, env)
		if err == nil {
			found[i].Version, err = askVersion(ctx, command, env)
		}
		if found[i].Available = err == nil; err != nil {
			found[i].Reason = err.Error()
		}
	}
	return found
}

// locate returns a host's driver and the command that starts its program.
func locate(name string, hosts map[string]string, env []string) (host.Driver, []string, error) {
	known := drivers()
	i := slices.IndexFunc(known, func(d host.Driver) bool { return d.Name == name })
	if i < 0 {
		return host.Driver{}, nil, &obstacle{core.ProblemHostMissing, fmt.Sprintf("this version of wb cannot drive a host named %q", name)}
	}
	configured := strings.TrimSpace(hosts[name])
	if configured == "" {
		if path := lookPath(name, env); path != "" {
			return known[i], []string{path}, nil
		}
		return host.Driver{}, nil, &obstacle{core.ProblemHostMissing, fmt.Sprintf(
			"%s is not on the bridge's PATH; install it with `%s`, or name it in config.toml, then run `wb restart`", name, known[i].Install)}
	}
	// A command is a program, whose path may hold spaces, or a program and its arguments.
	for _, command := range [][]string{{configured}, strings.Fields(configured)} {
		if command[0] = lookPath(command[0], env); command[0] != "" {
			return known[i], command, nil
		}
	}
	return host.Driver{}, nil, &obstacle{core.ProblemHostMissing, fmt.Sprintf(
		"config.toml runs %s as %q, which is not a program; correct it, then run `wb restart`", name, configured)}
}

// lookPath finds a program by env's PATH and never by the working directory. It returns "" for none.
func lookPath(program string, env []string) string {
	candidates := []string{program}
	if !strings.Contains(program, "/") {
		for _, dir := range filepath.SplitList(getenv(env, "PATH")) {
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

func askVersion(ctx context.Context, command, env []string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, command[0], append(slices.Clone(command[1:]), "--version")...)
	cmd.Env, cmd.WaitDelay = hostEnv(env, nil), time.Second
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("`%s` does not work (%w); repair it, then run `wb restart`", cmd, err)
	}
	return regexp.MustCompile(`\d+\.\d+\S*`).FindString(string(out)), nil
}
