package ui

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"wb/core"
	"wb/internal/client"
)

// Upload sends a file of this machine, for a message or a report to name. Call it within a Request.
func Upload(ctx context.Context, server *client.Client, path string) (core.Attachment, error) {
	data, err := readAttachment(path)
	if err != nil {
		return core.Attachment{}, err
	}
	return server.Upload(ctx, filepath.Base(path), data)
}

// readAttachment looks before it reads: a pipe or a device might never end.
func readAttachment(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, fmt.Errorf("read the file: %w", err)
	case !info.Mode().IsRegular():
		return nil, core.Errorf(core.Invalid, "%s is not a regular file", path)
	case info.Size() > core.MaxUploadBytes:
		return nil, core.Errorf(core.TooLarge, "%s is over the limit of %d MiB", path, core.MaxUploadBytes>>20)
	}
	return os.ReadFile(path)
}
