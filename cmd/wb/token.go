package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
	"wb/internal/home"
)

// savedToken is a token whose secret went to a file, so that it is in no terminal or transcript.
type savedToken struct {
	core.Token
	TokenFile string `json:"token_file"`
}

const outUsage = "write the secret to `FILE`, not under the workbench's home"

func (a *app) tokenCommand() *cobra.Command {
	return noun("token", "Manage who may call the API", a.tokenCreate(), a.tokenList(), a.tokenRotate(), a.tokenRevoke())
}

func (a *app) tokenCreate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "create NAME",
		Short: "Create a token, read-only by default",
		Long:  "Create a token, read-only by default. Its secret goes to a private file, whose path is printed.",
		Example: `wb token create wallboard
wb token create laptop --kind owner`,
	}
	kind := cmd.Flags().String("kind", "viewer", "its `KIND`: viewer, owner or bridge")
	_ = cmd.RegisterFlagCompletionFunc("kind", completeWords("viewer", "owner", "bridge"))
	out := fileFlag(cmd, "out", outUsage)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return issueToken(cmd, a, api.TokenCreate, core.TokenCreate{Name: args[0], Kind: *kind}, *out)
	}
	return cmd
}

func (a *app) tokenRotate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rotate NAME",
		Short: "Replace a token's secret",
		Long: `Replace a token's secret, and its file. The old secret stops working at once. "owner" is the
token that you use here, and "local" is this machine's bridge's.`,
		Example:           "wb token rotate owner",
		ValidArgsFunction: firstArgument(a.completeTokens),
	}
	out := fileFlag(cmd, "out", outUsage)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if args[0] == core.OwnerTokenName || args[0] == core.BridgeTokenName {
			if h, err := a.home(); *out != "" || a.server != "" || err == nil && h.Connected() {
				return core.Errorf(core.Invalid, "the server reads the %s token from its home; rotate it on that machine, with no --server or --out", args[0])
			}
		}
		return issueToken(cmd, a, api.TokenRotate, core.Ref{ID: args[0]}, *out)
	}
	return cmd
}

func issueToken[In any](cmd *cobra.Command, a *app, endpoint api.Endpoint[In, core.IssuedToken], in In, out string) error {
	place, err := a.secretPlace(cmd, out)
	if err != nil {
		return err
	}
	issued, err := call(cmd.Context(), a, endpoint, in)
	if err != nil {
		return err
	}
	path := place(issued.ID)
	if issued.Secret == "" {
		if _, err := os.Stat(path); err != nil || a.key == "" {
			return core.Errorf(core.Conflict, "the secret of %s was given once and did not reach %s; run `wb token rotate %[1]s`", issued.ID, path)
		}
	} else if err := home.WriteSecret(path, issued.Secret); err != nil {
		return fmt.Errorf("%w; the secret is lost, so run `wb token rotate %s`", err, issued.ID)
	}
	if issued.ID == core.BridgeTokenName {
		warn("a running bridge has lost its connection; run `wb restart`")
	}
	return a.print(savedToken{issued.Token, path}, func() { a.out.line("%s", path) })
}

// secretPlace settles where a secret will go before one is asked for, since it is given only once.
func (a *app) secretPlace(cmd *cobra.Command, out string) (func(name string) string, error) {
	if out != "" {
		path, err := filepath.Abs(out)
		return func(string) string { return path }, err
	}
	if a.server != "" {
		return nil, core.Errorf(core.Invalid, "with --server, say where the secret goes with --out FILE")
	}
	h, err := a.personsHome(cmd)
	if err != nil {
		return nil, err
	}
	return h.TokenFile, nil
}

func (a *app) tokenList() *cobra.Command {
	var in core.TokenList
	var page core.Page
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List tokens, the active ones by default",
		Example: "wb token list --all",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return showPage(cmd, a, api.TokenList, in, page, listOf(a.out, "No tokens.", a.out.tokenRow))
		},
	}
	cmd.Flags().BoolVar(&in.All, "all", false, "include revoked tokens")
	wholeListFlags(&page, cmd)
	return cmd
}

func (a *app) tokenRevoke() *cobra.Command {
	return &cobra.Command{
		Use:               "revoke NAME",
		Short:             "Make a token stop working",
		Example:           "wb token revoke wallboard",
		ValidArgsFunction: firstArgument(a.completeTokens),
		RunE:              showRef(a, api.TokenRevoke, func(t core.Token) { a.out.row(a.out.tokenRow(t)...) }),
	}
}

func (p *printer) tokenRow(t core.Token) []cell {
	return []cell{p.id(t.ID), {text: string(t.Status)}, {text: string(t.Kind)}, p.muted("created " + when(t.CreatedAt))}
}
