package cluster

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"time"

	"wb/core"
)

const (
	tailBytes   = 256 << 10
	tailTimeout = 5 * time.Second
	// A read on a hung mount never ends, so only this many are ever under way.
	tailsAtOnce = 4
)

// Tail gives the last lines of a job's log.
func (s *Sampler) Tail(ctx context.Context, path string, lines int) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, tailTimeout)
	defer cancel()
	late := core.Errorf(core.Conflict, "%s does not answer; its filesystem may be hung", path)
	select {
	case s.tailing <- struct{}{}:
	case <-ctx.Done():
		return "", late
	}
	done := make(chan result[string], 1)
	go func() {
		text, err := readTail(path)
		<-s.tailing
		done <- result[string]{value: text, err: err}
	}()
	select {
	case got := <-done:
		if errors.Is(got.err, fs.ErrNotExist) {
			return "", core.Errorf(core.NotFound, "there is no file %s on the server's machine", path)
		}
		if got.err != nil {
			return "", core.Errorf(core.Conflict, "%v", got.err)
		}
		return lastLines(got.value, lines), nil
	case <-ctx.Done():
		return "", late
	}
}

func readTail(path string) (string, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", errors.New(path + " is not a plain file")
	}
	data, err := io.ReadAll(io.NewSectionReader(file, max(0, info.Size()-tailBytes), tailBytes))
	return strings.ToValidUTF8(string(data), "\uFFFD"), err
}

// lastLines keeps of a line that was redrawn, as a progress bar's is, only its last state.
func lastLines(text string, count int) string {
	lines := strings.Split(strings.TrimRight(text, "\r\n"), "\n")
	lines = lines[max(0, len(lines)-count):]
	for i, line := range lines {
		line = strings.TrimRight(line, "\r")
		lines[i] = line[strings.LastIndexByte(line, '\r')+1:]
	}
	return strings.Join(lines, "\n")
}
