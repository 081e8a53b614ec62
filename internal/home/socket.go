package home

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
)

const (
	socketName = "wb.sock"
	// maxSocketPath is macOS's limit, the smaller of the two systems'.
	maxSocketPath = 103
)

// Listen opens the workbench's socket. The caller holds the server's lock, so a socket that is
// already there was left by a server that has ended.
func (h *Home) Listen() (net.Listener, error) {
	if err := os.Remove(filepath.Join(h.DataDir(), socketName)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("remove the last server's socket: %w", err)
	}
	path, done, err := h.shortSocketPath()
	if err != nil {
		return nil, err
	}
	defer done()
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: path})
	if err != nil {
		return nil, fmt.Errorf("open the socket: %w", err)
	}
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(fmt.Errorf("make the socket private: %w", err), listener.Close())
	}
	listener.SetUnlinkOnClose(false)
	return listener, nil
}

// Dial connects to the workbench's socket.
func (h *Home) Dial(ctx context.Context) (net.Conn, error) {
	path, done, err := h.shortSocketPath()
	if err != nil {
		return nil, err
	}
	defer done()
	// A data directory may lie where another user could have put a socket first, to be sent the token.
	if h.Config.DataDir != "" && !missing(path) && !ours(path) {
		return nil, fmt.Errorf("the socket in %s belongs to another user", h.DataDir())
	}
	var dialer net.Dialer
	return dialer.DialContext(ctx, "unix", path)
}

// ControlPath is the socket of the ssh master connection to a machine. ssh adds 17 bytes to it, so
// one that would be too long is put under /tmp.
func (h *Home) ControlPath(machine string) (string, error) {
	sum := sha256.Sum256([]byte(h.Dir + "\x00" + machine))
	name := hex.EncodeToString(sum[:5]) + ".ssh"
	if path := filepath.Join(h.DataDir(), name); len(path) <= maxSocketPath-17 {
		return path, nil
	}
	dir := userDir("/tmp")
	return filepath.Join(dir, name), makeUserDir(dir)
}

// shortSocketPath names the socket within the system's limit, if need be through a private link
// that lasts until done is called. The link is not put in TMPDIR, which can be as long as the home.
func (h *Home) shortSocketPath() (path string, done func(), err error) {
	if path = filepath.Join(h.DataDir(), socketName); len(path) <= maxSocketPath {
		return path, func() {}, nil
	}
	dir, err := os.MkdirTemp("/tmp", "wb")
	if err != nil {
		return "", nil, fmt.Errorf("shorten the socket's path: %w", err)
	}
	link := filepath.Join(dir, "data")
	done = func() { _, _ = os.Remove(link), os.Remove(dir) }
	if err := os.Symlink(h.DataDir(), link); err != nil {
		done()
		return "", nil, fmt.Errorf("shorten the socket's path: %w", err)
	}
	return filepath.Join(link, socketName), done, nil
}
