package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) fileCommand() *cobra.Command {
	cmd := noun("file", "Browse, read and edit a session's files", a.fileList(), a.fileShow(), a.fileEdit(), a.fileSave())
	cmd.Long = `Reach the files in a session's directory through its bridge. files.access in the bridge's config is
off, read (the default) or edit. Git's, hosts' and wb's own files are always out of reach.`
	for _, verb := range cmd.Commands() {
		verb.ValidArgsFunction = firstArgument(a.completeSessions)
	}
	return cmd
}

func (a *app) fileList() *cobra.Command {
	return &cobra.Command{
		Use:   "list SESSION [PATH]",
		Short: "List a folder",
		Example: `wb file list parser
wb file list parser src`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return show(cmd, a, api.FileShow, core.FileRef{ID: args[0], Path: append(args, "")[1]}, a.out.folder)
		},
	}
}

func (a *app) fileShow() *cobra.Command {
	return &cobra.Command{
		Use:     "show SESSION PATH",
		Short:   "Print a file",
		Example: "wb file show parser src/main.go",
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := call(cmd.Context(), a, api.FileShow, core.FileRef{ID: args[0], Path: args[1]})
			if err == nil && file.Kind == core.FileBinary && !a.json {
				err = core.Errorf(core.Invalid, "%s cannot be shown: %s", file.Path, file.Why)
			}
			if err != nil {
				return err
			}
			return a.print(file, func() { a.out.file(file) })
		},
	}
}

func (a *app) fileSave() *cobra.Command {
	var in core.FileSave
	cmd := &cobra.Command{
		Use:     "save SESSION PATH FILE",
		Short:   "Replace a file's text with that of FILE, or - for stdin",
		Long:    "Replace a file's text, unless it has changed since the revision that `wb file show --json` gave.",
		Example: "wb file save parser src/main.go main.go --revision 5891b5b522d5df08",
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			in.FileRef = core.FileRef{ID: args[0], Path: args[1]}
			if in.Text, err = a.readFile(cmd.Context(), args[2], core.MaxFileBytes); err != nil {
				return err
			}
			return show(cmd, a, api.FileSave, in, a.out.savedFile)
		},
	}
	cmd.Flags().StringVar(&in.Revision, "revision", "", "the `REVISION` that the text was made from")
	return cmd
}

func (a *app) fileEdit() *cobra.Command {
	return &cobra.Command{
		Use:     "edit SESSION PATH",
		Short:   "Open a file in your editor, and save it",
		Long:    "Open a copy of the file in VISUAL or EDITOR, and save it. If the file has changed meanwhile, nothing is saved and your copy is kept.",
		Example: "wb file edit parser src/main.go",
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := a.requireEditor("use `wb file save`"); err != nil {
				return err
			}
			ref := core.FileRef{ID: args[0], Path: args[1]}
			file, err := call(cmd.Context(), a, api.FileShow, ref)
			if err == nil && !file.Editable {
				err = core.Errorf(core.Forbidden, "%s cannot be edited: %s", args[1], cmp.Or(file.Why, "it is a folder"))
			}
			if err != nil {
				return err
			}
			dir, err := os.MkdirTemp("", "wb-edit")
			if err != nil {
				return fmt.Errorf("make a copy to edit: %w", err)
			}
			draft := filepath.Join(dir, path.Base(file.Path))
			if file, err = a.editCopy(cmd.Context(), draft, ref, file); err != nil {
				return core.Errorf(core.CodeOf(err), "%v; your copy is %s", err, draft)
			}
			return cmp.Or(a.print(file, func() { a.out.savedFile(file) }), os.RemoveAll(dir))
		},
	}
}

func (a *app) editCopy(ctx context.Context, draft string, ref core.FileRef, file core.File) (core.File, error) {
	if err := os.WriteFile(draft, []byte(file.Text), 0o600); err != nil {
		return file, err
	}
	if err := runEditor(ctx, draft); err != nil {
		return file, err
	}
	// The bytes go as they are, so that mixed line ends stay mixed.
	text, err := os.ReadFile(draft)
	if err == nil && !utf8.Valid(text) {
		err = core.Errorf(core.Invalid, "the editor did not write UTF-8, so nothing was saved")
	}
	if err != nil || string(text) == file.Text {
		return file, err
	}
	return call(ctx, a, api.FileSave, core.FileSave{FileRef: ref, Text: string(text), Revision: file.Revision})
}

func (p *printer) savedFile(file core.File) {
	p.row(cell{text: file.Path}, p.muted(fmt.Sprintf("%d bytes, revision %s", file.Size, file.Revision)))
}

// file gives a pipe the very bytes, and a terminal harmless ones.
func (p *printer) file(file core.File) {
	switch {
	case file.Kind == core.FileFolder:
		p.folder(file)
	case isTerminal(os.Stdout):
		p.text(file.Text)
	default:
		_, _ = p.w.WriteString(file.Text)
	}
	if file.Kind == core.FileText && file.Revision == "" {
		warn("%s: %s", file.Path, file.Why)
	}
}

func (p *printer) folder(folder core.File) {
	entries := folder.Entries
	if folder.Kind != core.FileFolder {
		entries = []core.FileEntry{{Name: folder.Path, Size: folder.Size, ModifiedAt: folder.ModifiedAt}}
	} else if len(entries) == 0 {
		p.aside("The folder is empty.")
	}
	p.table(rowsOf(entries, func(entry core.FileEntry) []cell {
		return []cell{
			{text: entry.Name + onlyIf(entry.Folder, "/")}, p.muted(onlyIf(!entry.Folder && !entry.ModifiedAt.IsZero(), fmt.Sprint(entry.Size))),
			p.muted(when(entry.ModifiedAt)), p.muted(entry.Why),
		}
	}))
	if len(entries) < folder.EntriesTotal {
		p.aside("the first %d of %d", len(entries), folder.EntriesTotal)
	}
}
