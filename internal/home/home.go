// Package home finds, creates and describes the directory that holds a workbench.
package home

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"wb/core"
	"wb/internal/config"
	"wb/internal/textfile"
)

// Home is a workbench's directory, with its config as it was last read.
type Home struct {
	Dir    string
	Config config.Config
}

// Open reads the home at dir. The error is fs.ErrNotExist if there is none.
func Open(dir string) (*Home, error) {
	h := &Home{Dir: dir}
	var err error
	if h.Config, err = config.Load(h.ConfigFile()); err != nil {
		return nil, &ConfigError{Home: h, cause: err}
	}
	return h, nil
}

// ConfigError says that a home's config is absent or at fault.
type ConfigError struct {
	// Home has no Config, so only its own paths can be trusted.
	Home  *Home
	cause error
}

func (e *ConfigError) Error() string { return e.cause.Error() }
func (e *ConfigError) Unwrap() error { return e.cause }

// Connected reports whether this is a workstation's home, whose server is another's.
func (h *Home) Connected() bool { return h.Config.Remote.URL != "" }

// BridgeName is the id by which the server knows this home's bridge.
func (h *Home) BridgeName() string {
	if h.Connected() {
		return h.Config.Remote.Name
	}
	return core.BridgeTokenName
}

// Snapshots holds copies of the database. It is in the home, which outlasts a local disk.
func (h *Home) Snapshots() string { return filepath.Join(h.Dir, "snapshots") }

// Name is what the workbench is called.
func (h *Home) Name() string { return filepath.Base(h.Dir) }

// ConfigFile is the path of config.toml.
func (h *Home) ConfigFile() string { return filepath.Join(h.Dir, "config.toml") }

// DataDir holds what must be on a local disk: the database, the locks and the socket.
func (h *Home) DataDir() string { return cmp.Or(h.Config.DataDir, h.Dir) }

// Database is the path of the SQLite file.
func (h *Home) Database() string { return filepath.Join(h.DataDir(), "wb.db") }

// LockFile is the path of the lock called name.
func (h *Home) LockFile(name string) string { return filepath.Join(h.DataDir(), name+".lock") }

// LogFile is where the background process called name writes.
func (h *Home) LogFile(name string) string { return filepath.Join(h.Dir, "logs", name+".log") }

// TokenFile is where the secret of the token called name is kept.
func (h *Home) TokenFile(name string) string {
	if name == core.OwnerTokenName {
		return filepath.Join(h.Dir, "token")
	}
	return filepath.Join(h.Dir, "tokens", name+".token")
}

// ReadSecret reads a token file.
func ReadSecret(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("read the token: %w", err)
	}
	defer func() { _ = file.Close() }()
	text, err := textfile.Read(file, path, core.MaxTextBytes)
	if err != nil {
		return "", err
	}
	words := strings.Fields(text)
	if len(words) != 1 {
		return "", core.Errorf(core.Unauthenticated, "%s must hold one token and nothing else", path)
	}
	return words[0], nil
}

// WriteSecret replaces a token file at once, and leaves it readable by its owner alone.
func WriteSecret(path, secret string) error {
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = renameio.WriteFile(path, []byte(secret+"\n"), 0o600, renameio.IgnoreUmask())
	}
	if err != nil {
		return fmt.Errorf("save the token: %w", err)
	}
	return nil
}

func missing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}
