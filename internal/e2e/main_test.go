package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"wb/internal/agenttest"
)

// binaryVariable carries the built program's path into the network namespace.
const binaryVariable = "WB_E2E_BINARY"

func TestMain(m *testing.M) {
	code, err := run(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

// run builds wb once, before the network goes, since the build may fetch modules.
func run(m *testing.M) (int, error) {
	if os.Getenv(binaryVariable) != "" {
		return agenttest.Isolate(m), nil
	}
	dir, err := os.MkdirTemp("", "wb-e2e")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	binary := filepath.Join(dir, "wb")
	if out, err := exec.Command("go", "build", "-o", binary, "wb/cmd/wb").CombinedOutput(); err != nil {
		return 0, fmt.Errorf("build wb: %w\n%s", err, out)
	}
	if err := os.Setenv(binaryVariable, binary); err != nil {
		return 0, err
	}
	return agenttest.Isolate(m), nil
}

// binary returns the built wb. It also lists the source folders, which is how
// `go test` learns that a cached result depends on files it does not import.
func binary(t *testing.T) string {
	t.Helper()
	root, err := agenttest.Repository()
	if err != nil {
		t.Fatal(err)
	}
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && path != root && entry.IsDir() && (entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".")) {
			return filepath.SkipDir
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return os.Getenv(binaryVariable)
}
