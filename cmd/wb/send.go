package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) sendCommand() *cobra.Command {
	return a.sending(1, &cobra.Command{
		Use:   "send SESSION [TEXT]",
		Short: "Send a message to a session",
		Long: `Queue a message for a session. With --wait, print its reply; the exit status is then 4 if the
message ends in any other way than answered. A session cannot wait.`,
		Example: `wb send parser "T-12 is yours and ready"
wb send parser --file review.md --wait --timeout 10m
wb send parser "Use this layout" --attach sketch.png --now`,
		ValidArgsFunction: firstArgument(a.completeSessions),
	})
}

func (a *app) requestCommand() *cobra.Command {
	return a.sending(0, &cobra.Command{
		Use:   "request [TEXT]",
		Short: "Ask the controller for something",
		Example: `wb request "Add CSV export, with tests"
wb request - --wait < feature.md`,
	})
}

// sending completes a command whose text is the argument at textAt, after the session if it has one.
func (a *app) sending(textAt int, cmd *cobra.Command) *cobra.Command {
	var in core.MessageSend
	readText := a.textArgument(cmd)
	wait := waitFlags(cmd)
	cmd.Flags().BoolVar(&in.Now, "now", false, "steer the turn that is running, if its host can")
	files := cmd.Flags().StringArray("attach", nil, "send `FILE` with it; repeat it for more")
	_ = cmd.RegisterFlagCompletionFunc("attach", completeFiles)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if textAt > 0 {
			if in.Session = args[0]; in.Session == "" {
				return core.Errorf(core.Invalid, "the session's name is empty; `wb request` is for the controller")
			}
		}
		if in.Text, err = readText(args[textAt:]); err != nil {
			return err
		}
		for _, path := range *files {
			file, err := a.upload(cmd.Context(), path)
			if err != nil {
				return err
			}
			in.Attachments = append(in.Attachments, file)
		}
		in.Wait = wait.wanted
		return sendAndShow(cmd, a, api.MessageSend, in, *wait)
	}
	return cmd
}

// waiting says whether a command waits for its message's reply, and with a timeout how long.
type waiting struct {
	wanted  bool
	timeout time.Duration
}

func waitFlags(cmd *cobra.Command) *waiting {
	var wait waiting
	cmd.Flags().BoolVar(&wait.wanted, "wait", false, "wait for the reply, and print it")
	timeoutFlag(cmd, &wait.timeout, "stop waiting after `DURATION`, such as 90s or 10m")
	return &wait
}

// sendAndShow runs a use case that queues a message, and prints the message or else its reply.
func sendAndShow[In any](cmd *cobra.Command, a *app, endpoint api.Endpoint[In, core.Message], in In, wait waiting) error {
	if !wait.wanted {
		if wait.timeout != 0 {
			return core.Errorf(core.Invalid, "--timeout needs --wait")
		}
		return show(cmd, a, endpoint, in, a.out.message)
	}
	message, err := call(cmd.Context(), a, endpoint, in)
	if err != nil {
		return err
	}
	if message, err = a.awaitReply(cmd.Context(), message, wait.timeout); err != nil {
		return err
	}
	if err := a.print(message, func() { a.out.text(message.Reply) }); err != nil || message.Status == core.MessageAnswered {
		return err
	}
	if message.Status.Pending() {
		return core.Errorf(core.Conflict, "%s is still %s after %s, and stands; follow it with `wb message show %[1]s`", message.ID, message.Status, wait.timeout)
	}
	return core.Errorf(core.Conflict, "%s is %s: %s", message.ID, message.Status, message.Why)
}

// awaitReply gives the message once it is settled, or as it stands when the timeout passes.
func (a *app) awaitReply(ctx context.Context, message core.Message, timeout time.Duration) (core.Message, error) {
	told := ""
	err := a.await(ctx, awaited{
		timeout:  timeout,
		concerns: func(event *core.Event) bool { return event.Subject == message.ID.String() },
		look: func(ctx context.Context) (bool, error) {
			latest, err := call(ctx, a, api.MessageShow, core.Ref{ID: message.ID.String()})
			if err != nil {
				return false, err
			}
			if message = latest; message.Status.Pending() && message.Wait != "" && message.Why != told && !a.json {
				told = message.Why
				warn("%s is %s: %s", message.ID, message.Status, message.Why)
			}
			return !message.Status.Pending(), nil
		},
	})
	return message, err
}
