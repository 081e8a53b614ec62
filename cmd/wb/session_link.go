package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) sessionTest() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test SESSION",
		Short: "Prove that messages reach a session, and its replies reach wb",
		Long: `Send a session a nonce, and report each step: queued, delivered, answered and mirrored, or the one
that failed and its fix. The exit status is 4 unless all pass. A session cannot wait: it ends its
turn, the nonce arrives as its next message, and --result then says how it went.`,
		Example: `wb session test lead
wb session test lead --result`,
	}
	onlyResult := cmd.Flags().Bool("result", false, "send nothing; show how the latest test stands")
	timeout := 2 * time.Minute
	timeoutFlag(cmd, &timeout, "stop waiting after `DURATION`")
	return a.onSession(cmd, func(cmd *cobra.Command, args []string) error {
		ctx, session := cmd.Context(), core.Ref{ID: args[0]}
		status, err := call(ctx, a, api.Status, core.None{})
		if err != nil {
			return err
		}
		waits := !*onlyResult && status.Caller.SessionID == 0
		if !*onlyResult {
			if err := a.startLinkTest(ctx, session, waits, timeout); err != nil {
				return err
			}
		}
		test, err := call(ctx, a, api.SessionTestResult, session)
		if err == nil {
			err = a.print(test, func() { a.out.linkTest(test) })
		}
		switch {
		case err != nil || test.Status == "passed":
			return err
		case test.Status == "failed":
			return core.Errorf(core.Conflict, "the link to %s failed", test.Session)
		case waits:
			return core.Errorf(core.Conflict, "the test is not over after %s, and goes on; see `wb session test %s --result`", timeout, test.Session)
		case !a.json && status.Caller.Name == test.Session:
			a.out.aside("End your turn: the nonce comes as your next message. Afterwards: wb session test %s --result", test.Session)
		case !a.json:
			a.out.aside("Not over yet. Later: wb session test %s --result", test.Session)
		}
		return nil
	})
}

func (a *app) startLinkTest(ctx context.Context, session core.Ref, waits bool, timeout time.Duration) error {
	test, err := call(ctx, a, api.SessionTest, session)
	if err == nil && waits {
		_, err = a.awaitReply(ctx, core.Message{ID: test.ID}, timeout)
	}
	return err
}

func (p *printer) linkTest(test core.LinkTest) {
	p.row(p.id(test.ID), cell{text: test.Status}, cell{text: "link to " + test.Session})
	for _, step := range test.Steps {
		p.field(step.Name, remarked(spaced(step.Status), step.Why))
		p.field("fix", step.Fix)
	}
}
