package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) agentCommand() *cobra.Command {
	return noun("agent", "Define agents: instructions, skills and tools for a host", a.definitionVerbs(core.DefinitionAgent)...)
}

// definitionNoun makes the verbs that agents, crews and skills have in common.
type definitionNoun struct {
	*app
	kind core.DefinitionKind
}

func (a *app) definitionVerbs(kind core.DefinitionKind) []*cobra.Command {
	n := definitionNoun{a, kind}
	return []*cobra.Command{n.list(), n.show(), n.create(), n.edit(), n.delete()}
}

// words fills in a text in which KIND is the noun, and SAMPLE a name of its kind.
func (n definitionNoun) words(text string) string {
	sample := map[core.DefinitionKind]string{core.DefinitionAgent: "reviewer", core.DefinitionCrew: "docs-team", core.DefinitionSkill: "changelog"}[n.kind]
	return strings.NewReplacer("KIND", string(n.kind), "SAMPLE", sample).Replace(text)
}

// rereadDefinitions has the bridges look at their files, so that one saved a moment ago counts.
func (a *app) rereadDefinitions(ctx context.Context) error {
	_, err := call(ctx, a, api.DefinitionList, core.DefinitionList{Fresh: true})
	return err
}

// named gives a command whose first argument is a name the flag --scope, and returns what makes the reference.
func (n definitionNoun) named(cmd *cobra.Command) func(name string) (core.DefinitionRef, error) {
	scope := cmd.Flags().String("scope", "", "take the one in `SCOPE` (project, user or builtin), even if another wins over it")
	cmd.ValidArgsFunction = n.completeDefinitions(n.kind)
	return func(name string) (core.DefinitionRef, error) {
		prefix := string(n.kind) + ":"
		return core.DefinitionRef{ID: prefix + strings.TrimPrefix(name, prefix), Scope: *scope}, n.rereadDefinitions(cmd.Context())
	}
}

func (a *app) completeDefinitions(kind core.DefinitionKind) cobra.CompletionFunc {
	return firstArgument(func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return live(cmd, a, api.DefinitionList, core.DefinitionList{Kind: string(kind)}, typed, func(d core.Definition) (string, string) { return d.Name, d.Description })
	})
}

func (n definitionNoun) list() *cobra.Command {
	var page core.Page
	cmd := &cobra.Command{
		Use:     "list",
		Short:   n.words("List the project's KINDs and yours, with what is wrong in any"),
		Example: n.words("wb KIND list"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			in := core.DefinitionList{Kind: string(n.kind), Fresh: true}
			return showPage(cmd, n.app, api.DefinitionList, in, page, func(list core.List[core.Definition]) {
				listOf(n.out, n.words("No KINDs; make one with `wb KIND new NAME`."), n.out.definitionRow)(list)
				for _, d := range list.Items {
					n.out.problems(d)
				}
			})
		},
	}
	wholeListFlags(&page, cmd)
	return cmd
}

func (n definitionNoun) show() *cobra.Command {
	cmd := &cobra.Command{Use: "show NAME", Short: n.words("Show one KIND, with its text"), Example: n.words("wb KIND show SAMPLE")}
	ref := n.named(cmd)
	path := cmd.Flags().String("file", "", "print only the file at `PATH` in its folder")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		d, err := n.fetch(cmd.Context(), ref, args[0])
		if err != nil {
			return err
		}
		if *path == "" {
			return n.print(d, func() { n.out.definitionDetail(d) })
		}
		file, err := fileOf(d, *path)
		if err != nil {
			return err
		}
		return n.print(file, func() { n.out.text(strings.TrimSuffix(file.Text, "\n")) })
	}
	return cmd
}

func (n definitionNoun) fetch(ctx context.Context, ref func(string) (core.DefinitionRef, error), name string) (core.Definition, error) {
	in, err := ref(name)
	if err != nil {
		return core.Definition{}, err
	}
	return call(ctx, n.app, api.DefinitionShow, in)
}

func fileOf(d core.Definition, path string) (core.DefinitionFile, error) {
	i := slices.IndexFunc(d.Files, func(f core.DefinitionFile) bool { return strings.EqualFold(f.Path, path) })
	switch {
	case i < 0:
		return core.DefinitionFile{Path: path}, core.Errorf(core.NotFound, "%s has no file %s; see `wb %s show %[1]s`", d.Name, path, d.Kind)
	case d.Files[i].Private:
		return d.Files[i], core.Errorf(core.Conflict, "%s may define servers of its own, so its text stays in %s", path, d.Folder)
	}
	return d.Files[i], nil
}

func (n definitionNoun) create() *cobra.Command {
	in := core.DefinitionCreate{Kind: string(n.kind)}
	cmd := &cobra.Command{
		Use:   "new NAME",
		Short: n.words("Make a new KIND from a template, or as a copy"),
		Long:  n.words("Make a new KIND from a template, in the project's .wb/KINDs, or with --scope user in ~/.config/wb/KINDs."),
		Example: n.words(`wb KIND new SAMPLE --description "What it is for"
wb KIND new mine --from SAMPLE --scope user`),
		RunE: func(cmd *cobra.Command, args []string) error {
			if in.Name = args[0]; in.From != "" {
				if err := n.rereadDefinitions(cmd.Context()); err != nil {
					return err
				}
			}
			return show(cmd, n.app, api.DefinitionCreate, in, func(d core.Definition) {
				n.out.row(n.out.definitionRow(d)...)
				n.out.aside("It is in %s; change it with `wb %s edit %s`.", d.Folder, d.Kind, d.Name)
			})
		},
	}
	cmd.Flags().StringVar(&in.Description, "description", "", "what it is for, in one line of `TEXT`")
	cmd.Flags().StringVar(&in.Scope, "scope", "", "where to keep it, `SCOPE`: project, which is the default, or user")
	cmd.Flags().StringVar(&in.From, "from", "", "copy the one called `NAME`")
	cmd.Flags().StringVar(&in.Bridge, "bridge", "", "the `BRIDGE` whose machine keeps it, if several are online")
	if n.kind != core.DefinitionSkill {
		cmd.Flags().StringVar(&in.Host, "host", "", "the agent program, `HOST`, that it runs on")
	}
	if n.kind == core.DefinitionAgent {
		cmd.Flags().StringVar(&in.Role, "role", "", roleUsage)
	}
	return cmd
}

func (n definitionNoun) delete() *cobra.Command {
	cmd := &cobra.Command{Use: "delete NAME", Short: n.words("Move one KIND's folder to the trash beside it"), Example: n.words("wb KIND delete SAMPLE")}
	ref := n.named(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in, err := ref(args[0])
		if err != nil {
			return err
		}
		return show(cmd, n.app, api.DefinitionDelete, core.DefinitionDelete{DefinitionRef: in}, func(d core.Definition) { n.out.line("Deleted %s.", d.Folder) })
	}
	return cmd
}

func (p *printer) definitionRow(d core.Definition) []cell {
	status := cell{onlyIf(d.Status != core.DefinitionOK, string(d.Status)), p.theme.Warn}
	return []cell{p.id(d.Name), p.muted(string(d.Scope)), p.muted(join([]string{d.Host, string(d.Role), counted(len(d.Members), "members")})), status, {text: clip(d.Description, 100)}}
}

func (p *printer) problems(d core.Definition) {
	for _, problem := range d.Problems {
		p.row(cell{problem.Error(), p.theme.Warn})
	}
}

func (p *printer) definitionDetail(d core.Definition) {
	p.row(p.definitionRow(d)...)
	p.problems(d)
	p.field("folder", d.Folder)
	for _, m := range d.Members {
		p.field("member", remarked(m.Name, join([]string{string(m.Role), onlyIf(m.Primary, "primary"), cmp.Or(m.Host, d.Host), m.Model, labelled("running as", m.Session)})))
	}
	p.field("skills", join(d.Skills))
	p.field("MCP servers", join(d.MCPServers))
	if len(d.Files) == 0 {
		return
	}
	var others []string
	for _, file := range d.Files[1:] {
		others = append(others, file.Path)
	}
	p.field("other files", join(others))
	fmt.Fprintln(p.w)
	p.text(strings.TrimSuffix(d.Files[0].Text, "\n"))
}
