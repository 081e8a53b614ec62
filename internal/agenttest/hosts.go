package agenttest

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"wb/internal/fakemodel"
)

// InstallHosts puts the named hosts, and no other, on the machine's PATH and points them at model.
func (m *Machine) InstallHosts(t testing.TB, model *fakemodel.Server, names ...string) {
	t.Helper()
	installers := map[string]func(testing.TB, *fakemodel.Server){
		"claude":   m.InstallClaude,
		"codex":    m.InstallCodex,
		"opencode": m.installOpencode,
		"qwen":     m.installQwen,
	}
	for _, name := range names {
		install, ok := installers[name]
		if !ok {
			t.Fatalf("no host named %q is pinned", name)
		}
		install(t, model)
	}
}

// native returns a file of a pinned package's build for this platform. The
// package's own launcher is put in place by an install script, and none is run.
func native(t testing.TB, pkg, file string) string {
	t.Helper()
	root, err := Repository()
	must(t, err)
	build := pkg + "-" + runtime.GOOS + "-" + strings.ReplaceAll(runtime.GOARCH, "amd64", "x64")
	path := filepath.Join(root, "internal", "agenttest", "node_modules", build, file)
	if _, err := os.Stat(path); err != nil {
		missing(t, "the pinned "+build+" is not installed; run `npm ci --ignore-scripts --prefix internal/agenttest`")
	}
	return path
}

func pinned(t testing.TB, name string) string {
	t.Helper()
	root, err := Repository()
	must(t, err)
	path := filepath.Join(root, "internal", "agenttest", "node_modules", ".bin", name)
	if _, err := os.Stat(path); err != nil {
		missing(t, "the pinned "+name+" is not installed; run `npm ci --ignore-scripts --prefix internal/agenttest`")
	}
	return path
}

// node sees through a version manager's shim, which would not work in a scratch home.
func node(t testing.TB) string {
	t.Helper()
	path, err := exec.Command(Require(t, "node"), "--print", "process.execPath").Output()
	must(t, err)
	return strings.TrimSpace(string(path))
}
