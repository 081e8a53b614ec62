package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"wb/core"
)

// exported is what --json says of an export that went to a file.
type exported struct {
	Path string `json:"path"`
	Rows int    `json:"rows"`
}

func (a *app) exportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "export [FILE]",
		Short: "Write versions, tasks and decisions as JSON Lines",
		Long: `Write the versions, tasks and decisions, with their history, to FILE or else to stdout. "wb import"
reads them again. For a copy of everything, with sessions and messages, see "wb backup".`,
		Example: `wb export export.jsonl
wb export > export.jsonl`,
		ValidArgsFunction: firstArgument(completeFiles),
		RunE: func(cmd *cobra.Command, args []string) error {
			toFile := len(args) == 1 && args[0] != "-"
			if err := a.agent.refuse("exporting to a file"); toFile && err != nil {
				return err
			}
			c, err := a.client()
			if err != nil {
				return err
			}
			rows, err := c.Export(cmd.Context())
			if err != nil {
				return err
			}
			defer func() { _ = rows.Close() }()
			if toFile {
				return a.exportToFile(args[0], rows)
			}
			onTerminal := isTerminal(os.Stdout)
			_, err = eachLine(rows, func(line []byte) (err error) {
				if onTerminal {
					return a.out.object(json.RawMessage(line))
				}
				_, err = a.out.w.Write(line)
				return err
			})
			return err
		},
	}
}

// exportToFile leaves an older file as it is unless the whole export arrives.
func (a *app) exportToFile(path string, rows io.Reader) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return core.Errorf(core.Invalid, "%s is not a regular file; name one, or leave it out for stdout", path)
	}
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(0o600))
	if err != nil {
		return core.Errorf(core.Invalid, "%s cannot be written: %v", path, err)
	}
	defer func() { _ = file.Cleanup() }()
	count, err := eachLine(rows, func(line []byte) (err error) {
		_, err = file.Write(line)
		return err
	})
	if err == nil {
		err = file.CloseAtomicallyReplace()
	}
	if err != nil {
		return err
	}
	return a.print(exported{path, count}, func() { a.out.line("exported %d rows to %s", count, path) })
}

func eachLine(rows io.Reader, put func(line []byte) error) (count int, err error) {
	for reader := bufio.NewReader(rows); ; count++ {
		line, err := reader.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return count, nil
		}
		if err != nil {
			return count, core.Errorf(core.Unreachable, "the export broke off after %d rows (%v); run it again", count, err)
		}
		if err := put(line); err != nil {
			return count, err
		}
	}
}
