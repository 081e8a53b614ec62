package agenttest

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// binaryVariable carries the built program's path into the network namespace. Set it to test a
// finished program, such as a release's.
const binaryVariable = "WB_E2E_BINARY"

// IsolateWithWB is Isolate for tests that run wb itself. It builds wb once,
// before the network goes, since the build may fetch modules.
func IsolateWithWB(m *testing.M) int {
	if os.Getenv(binaryVariable) != "" {
		return Isolate(m)
	}
	dir, err := os.MkdirTemp("", "wb-build")
	if err == nil {
		defer func() { _ = os.RemoveAll(dir) }()
		err = build(filepath.Join(dir, "wb"))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "agenttest: build wb:", err)
		return 1
	}
	return Isolate(m)
}

func build(path string) error {
	if out, err := exec.Command("go", "build", "-o", path, "wb/cmd/wb").CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	return os.Setenv(binaryVariable, path)
}

// InstallWB puts WB on the machine's PATH.
func (m *Machine) InstallWB(t testing.TB) {
	t.Helper()
	m.Install(t, "wb", WB(t))
}

// WB is the path of the wb that IsolateWithWB built. It also lists the source folders, which is
// how `go test` learns that a cached result depends on files it does not import.
func WB(t testing.TB) string {
	t.Helper()
	root, err := Repository()
	must(t, err)
	must(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && path != root && entry.IsDir() && (entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".")) {
			return filepath.SkipDir
		}
		return err
	}))
	return os.Getenv(binaryVariable)
}
