package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
)

const progressBarWidth = 30

// progressBar keeps one line on a terminal, and writes nothing anywhere else. It is safe for concurrent use.
type progressBar struct {
	mutex sync.Mutex
	// terminal is nil once there is nowhere to draw.
	terminal *os.File
	shown    string
}

func newProgressBar(file *os.File) *progressBar {
	if !isTerminal(file) || os.Getenv("TERM") == "dumb" {
		return &progressBar{}
	}
	return &progressBar{terminal: file}
}

// show takes bytes, if the total is 0 for unknown.
func (b *progressBar) show(done, total int64) {
	if total == 0 {
		b.say(fmt.Sprintf("Reading: %d MiB", done>>20))
		return
	}
	done = min(done, total)
	filled := int(progressBarWidth * done / total)
	b.say(fmt.Sprintf("Reading [%s%s] %d%%", strings.Repeat("#", filled), strings.Repeat(" ", progressBarWidth-filled), 100*done/total))
}

func (b *progressBar) say(line string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.terminal != nil && line != b.shown {
		fmt.Fprint(b.terminal, "\r", line, "\x1b[K")
		b.shown = line
	}
}

// erase clears the line for good.
func (b *progressBar) erase() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.terminal != nil && b.shown != "" {
		fmt.Fprint(b.terminal, "\r\x1b[K")
	}
	b.terminal = nil
}
