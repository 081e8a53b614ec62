package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
	"wb/internal/home"
	"wb/internal/textfile"
)

// textFlag adds --NAME and --NAME-file. Whichever is given is in *text by the time cmd runs.
func (a *app) textFlag(cmd *cobra.Command, text *string, name, usage string) {
	cmd.Flags().StringVar(text, name, "", usage+" (`TEXT`, or - for stdin)")
	file := fileFlag(cmd, name+"-file", "read --"+name+" from `FILE`")
	before := cmd.PreRunE
	cmd.PreRunE = func(cmd *cobra.Command, args []string) (err error) {
		if before != nil {
			if err := before(cmd, args); err != nil {
				return err
			}
		}
		switch fromFile := cmd.Flags().Changed(name + "-file"); {
		case fromFile && cmd.Flags().Changed(name):
			return core.Errorf(core.Invalid, "give --%s or --%[1]s-file, not both", name)
		case fromFile:
			*text, err = a.readFile(cmd.Context(), *file, core.MaxTextBytes)
		case *text == "-" && !a.toolCall:
			*text, err = a.readFile(cmd.Context(), "-", core.MaxTextBytes)
		}
		return err
	}
}

// textArgument adds --file to a command whose last argument is [TEXT], and returns the function
// that reads the text. It is given the arguments from that place on.
func (a *app) textArgument(cmd *cobra.Command) func(rest []string) (string, error) {
	file := fileFlag(cmd, "file", "read the text from `FILE`")
	return func(rest []string) (string, error) {
		switch {
		case (len(rest) == 0) == (*file == ""):
			return "", core.Errorf(core.Invalid, "give the text once: as an argument, as - for stdin, or with --file; see `%s --help`", cmd.CommandPath())
		case *file != "":
			return a.readFile(cmd.Context(), *file, core.MaxTextBytes)
		case rest[0] == "-" && !a.toolCall:
			return a.readFile(cmd.Context(), "-", core.MaxTextBytes)
		}
		return rest[0], nil
	}
}

func fileFlag(cmd *cobra.Command, name, usage string) *string {
	path := cmd.Flags().String(name, "", usage)
	_ = cmd.RegisterFlagCompletionFunc(name, completeFiles)
	return path
}

// given is value if its flag was on the command line, and otherwise nil.
func given[T any](cmd *cobra.Command, flag string, value *T) *T {
	return pointerIf(cmd.Flags().Changed(flag) || cmd.Flags().Changed(flag+"-file"), value)
}

func pointerIf[T any](holds bool, value *T) *T {
	if !holds {
		return nil
	}
	return value
}

// fileName is how an error names what readFile read.
func fileName(path string) string {
	if path == "-" {
		return "stdin"
	}
	return path
}

func pageFlags(cmd *cobra.Command, page *core.Page) {
	page.Limit = cmd.Flags().Int("limit", 50, "list at most `N`; 0 means all")
	cmd.Flags().StringVar(&page.Cursor, "cursor", "", "go on from `CURSOR`, which the page before gave")
}

// wholeListFlags gives pageFlags to the commands of a list that is whole unless asked otherwise.
func wholeListFlags(page *core.Page, cmds ...*cobra.Command) {
	page.Limit = new(int)
	for _, cmd := range cmds {
		cmd.Flags().IntVar(page.Limit, "limit", 0, "list at most `N`; 0 means all")
		cmd.Flags().StringVar(&page.Cursor, "cursor", "", "go on from `CURSOR`, which the page before gave")
	}
}

func (a *app) readFile(ctx context.Context, path string, limit int) (string, error) {
	if path == "-" {
		if a.toolCall {
			return "", core.Errorf(core.Invalid, "a tool has no stdin; name a file in your directory")
		}
		if a.stdinRead {
			return "", core.Errorf(core.Invalid, "only one text can come from stdin; give the other as a file")
		}
		a.stdinRead = true
		return textfile.Read(os.Stdin, "stdin", limit)
	}
	file, err := a.open(ctx, path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	return textfile.Read(file, path, limit)
}

func (a *app) open(ctx context.Context, path string) (file *os.File, err error) {
	if a.agent.inside() {
		file, err = a.openAsAgent(ctx, path)
	} else {
		file, err = os.Open(path)
	}
	if core.CodeOf(err) == core.Internal {
		err = core.Errorf(core.Invalid, "%s cannot be read: %v", path, err)
	}
	return file, err
}

// sessionDirectory is the caller's, or with the server away the one that it last gave.
func (a *app) sessionDirectory(ctx context.Context) (string, error) {
	s, err := a.sender()
	if err != nil {
		return "", err
	}
	status, err := call(ctx, a, api.Status, core.None{})
	s.Outbox.RememberDirectory(s.Author, status.Caller.Directory)
	if core.CodeOf(err) != core.Unreachable {
		return status.Caller.Directory, err
	}
	if dir := s.Outbox.Directory(s.Author); dir != "" {
		return dir, nil
	}
	return "", fmt.Errorf("give the text itself, since a file cannot be checked against your directory: %w", err)
}

// openAsAgent opens only what lies under the session's directory. A host lets wb out of its
// sandbox, so wb must not read for an agent what the sandbox would have kept from it.
func (a *app) openAsAgent(ctx context.Context, path string) (*os.File, error) {
	dir, err := a.sessionDirectory(ctx)
	if err != nil {
		return nil, err
	}
	if dir == "" {
		return nil, core.Errorf(core.Forbidden, "an agent reads files only under its session's directory, and you have none; run `wb session attach`, or give the text itself")
	}
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return nil, err
	}
	target, err := filepath.Abs(path)
	if err == nil {
		target, err = filepath.EvalSymlinks(target)
	}
	if err != nil {
		return nil, err
	}
	if !home.Within(dir, target) {
		return nil, core.Errorf(core.Forbidden, "%s is outside %s, and an agent reads files only under its session's directory; move the file there, or give the text itself", path, dir)
	}
	relative, err := filepath.Rel(dir, target)
	if err != nil {
		return nil, err
	}
	return os.OpenInRoot(dir, relative)
}

func (a *app) upload(ctx context.Context, path string) (core.Attachment, error) {
	file, err := a.open(ctx, path)
	if err != nil {
		return core.Attachment{}, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, core.MaxUploadBytes+1))
	if err != nil {
		return core.Attachment{}, core.Errorf(core.Invalid, "%s cannot be read: %v", path, err)
	}
	c, err := a.client()
	if err != nil {
		return core.Attachment{}, err
	}
	return c.Upload(ctx, filepath.Base(path), data)
}
