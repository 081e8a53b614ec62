package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (n definitionNoun) edit() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "edit NAME",
		Short: n.words("Change a file of one KIND, if the result is sound"),
		Long: n.words(`Open a file of one KIND in VISUAL or EDITOR, or replace it with --text or --text-file. It is saved
only if the result is sound. Its sessions get the change with their next turn.`),
		Example: n.words("wb KIND edit SAMPLE\nwb KIND edit SAMPLE --text-file draft.md"),
	}
	ref := n.named(cmd)
	var text string
	n.textFlag(cmd, &text, "text", "the file's new text")
	path := cmd.Flags().String("file", "", "the `PATH` in its folder to change or add, such as mcp.json or agents/NAME.md")
	remove := cmd.Flags().Bool("remove", false, "remove that file")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		d, err := n.fetch(cmd.Context(), ref, args[0])
		if err != nil {
			return err
		}
		in := core.DefinitionEdit{DefinitionRef: core.DefinitionRef{ID: d.ID, Scope: string(d.Scope)}, Revision: d.Revision}
		file, err := fileOf(d, cmp.Or(*path, strings.ToUpper(string(d.Kind))+".md"))
		switch typed := given(cmd, "text", &text); {
		case core.CodeOf(err) == core.Conflict:
			return err
		case *remove && (typed != nil || *path == ""):
			return core.Errorf(core.Invalid, "--remove needs --file, and takes no text")
		case *remove:
			in.Remove = []string{file.Path}
		case typed != nil:
			in.Files = []core.DefinitionFile{{Path: file.Path, Text: text}}
		case d.Scope == core.ScopeBuiltin:
			in.Files = []core.DefinitionFile{file} // The server says why not, before anything is typed.
		default:
			return n.editByHand(cmd.Context(), in, file)
		}
		return show(cmd, n.app, api.DefinitionEdit, in, n.saved)
	}
	return cmd
}

func (n definitionNoun) saved(d core.Definition) {
	n.out.row(n.out.definitionRow(d)...)
	n.out.problems(d)
}

// editByHand keeps the draft unless it has been saved.
func (n definitionNoun) editByHand(ctx context.Context, in core.DefinitionEdit, file core.DefinitionFile) error {
	if err := n.agent.refuse("editing a definition"); err != nil {
		return err
	}
	if err := n.requireEditor("give --text or --text-file"); err != nil {
		return err
	}
	draft, err := os.CreateTemp("", "wb-*-"+strings.ReplaceAll(file.Path, "/", "-"))
	if err != nil {
		return err
	}
	if _, err := draft.WriteString(file.Text); errors.Join(err, draft.Close()) != nil {
		return core.Errorf(core.Internal, "the draft %s cannot be written", draft.Name())
	}
	for {
		if err := runEditor(ctx, draft.Name()); err != nil {
			return fmt.Errorf("%w; the draft is %s", err, draft.Name())
		}
		var d core.Definition
		if file.Text, err = n.readFile(ctx, draft.Name(), core.MaxTextBytes); err == nil {
			in.Files = []core.DefinitionFile{file}
			d, err = call(ctx, n.app, api.DefinitionEdit, in)
		}
		if err == nil {
			return errors.Join(os.Remove(draft.Name()), n.print(d, func() { n.saved(d) }))
		}
		if warn("%v", err); core.CodeOf(err) != core.Invalid || !n.confirm("Edit it again?") {
			return core.Errorf(core.CodeOf(err), "your draft is kept; save it with --text-file %s", draft.Name())
		}
	}
}
