package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"wb/core"
)

type logLine struct {
	Process string `json:"process"`
	Text    string `json:"text"`
}

func (a *app) logsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:       "logs [server|bridge|link]",
		Short:     "Print the logs of the background processes",
		Long:      `Print the logs of the background processes. For what happened to the work, see "wb events".`,
		ValidArgs: []string{serverProcess, bridgeProcess, linkProcess},
		Example: `wb logs
wb logs bridge --follow`,
	}
	last := cmd.Flags().UintP("lines", "n", 50, "print the last `N` lines of each; 0 means all")
	follow := cmd.Flags().BoolP("follow", "f", false, "keep printing new lines")
	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		h, err := a.personsHome(cmd)
		if err != nil {
			return err
		}
		if len(names) == 0 {
			names = cmd.ValidArgs
		} else if !slices.Contains(cmd.ValidArgs, names[0]) {
			return core.Errorf(core.Invalid, "there is no log called %q; use server, bridge or link", names[0])
		}
		offsets := make([]int64, len(names))
		for keep := *last; ; keep = 0 {
			for i, name := range names {
				lines, err := readLog(h.LogFile(name), &offsets[i], keep)
				if err != nil {
					return fmt.Errorf("read the %s's log: %w", name, err)
				}
				for _, line := range lines {
					if err := a.print(logLine{name, line}, func() { a.out.row(a.out.muted(name), cell{text: line}) }); err != nil {
						return err
					}
				}
			}
			if err := a.out.flush(); err != nil || !*follow {
				return err
			}
			time.Sleep(250 * time.Millisecond)
		}
	}
	return cmd
}

// readLog gives the last keep whole lines after *offset, or with 0 all, and moves *offset past them.
func readLog(path string, offset *int64, keep uint) (lines []string, err error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() < *offset {
		*offset = 0
	}
	for reader := bufio.NewReader(io.NewSectionReader(file, *offset, info.Size()-*offset)); ; {
		line, err := reader.ReadString('\n')
		if errors.Is(err, io.EOF) {
			return lines, nil
		}
		if err != nil {
			return nil, err
		}
		*offset += int64(len(line))
		if lines = append(lines, strings.TrimSuffix(line, "\n")); keep > 0 && uint(len(lines)) > keep {
			lines = lines[1:]
		}
	}
}
