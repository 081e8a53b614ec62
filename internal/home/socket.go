package home

import (
	"context"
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
	var dialer net.Dialer
	return dialer.DialContext(ctx, "unix", path)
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
