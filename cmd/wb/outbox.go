package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/outbox"
)

// sender makes the caller's writes. It needs a home, which a call to a --server has not.
func (a *app) sender() (outbox.Sender, error) {
	h, err := a.home()
	if err != nil {
		return outbox.Sender{}, err
	}
	c, err := a.client()
	if err != nil {
		return outbox.Sender{}, err
	}
	author := outbox.Author{Session: cmp.Or(a.as, os.Getenv("WB_SESSION")), Host: a.agent.host, NativeID: a.agent.nativeID}
	author.TokenFile, err = filepath.Abs(cmp.Or(a.tokenFile, os.Getenv("WB_TOKEN_FILE"), h.TokenFile(core.OwnerTokenName)))
	return outbox.Sender{Outbox: outbox.At(h.Dir), Via: c, Author: author, Key: a.key, Left: a.tellOfEntry}, err
}

func (a *app) tellOfEntry(e outbox.Entry) {
	if e.Status == outbox.Refused {
		warn("your stored %s was refused (%s); it is set aside as %s in `wb outbox`", describeEntry(e), e.Problem.Message, e.ID)
	} else if !a.json {
		warn("your stored %s is now delivered", describeEntry(e))
	}
}

// visibleAuthor is nil for the person, who sees everyone's entries. A session sees its own.
func (a *app) visibleAuthor(s outbox.Sender) *outbox.Author {
	if !a.agent.inside() && s.Author.Session == "" && a.tokenFile == "" && os.Getenv("WB_TOKEN_FILE") == "" {
		return nil
	}
	return &s.Author
}

func (a *app) outboxCommand() *cobra.Command {
	var page core.Page
	list := &cobra.Command{Use: "list", Short: "List what is stored, and what was set aside", Example: "wb outbox list"}
	list.RunE = func(*cobra.Command, []string) error { return a.listOutbox(page) }
	cmd := noun("outbox", "See the reports that the server does not have yet",
		list,
		a.outboxVerb(&cobra.Command{Use: "show ID", Short: "Show all that an entry holds", Example: "wb outbox show O-k3v7qa"},
			func(_ *cobra.Command, _ outbox.Sender, e outbox.Entry) error {
				return a.print(e, func() { a.out.entry(e) })
			}),
		a.outboxVerb(&cobra.Command{
			Use: "retry ID", Short: "Send an entry again, as its author", Example: "wb outbox retry O-k3v7qa",
			Long: "Send an entry again, as its author. One that was refused after a restore is sent to the restored database, so check first that it still holds.",
		}, a.retryEntry),
		a.outboxVerb(&cobra.Command{Use: "drop ID", Short: "Remove an entry for good, and print what it held", Example: "wb outbox drop O-k3v7qa"},
			func(cmd *cobra.Command, s outbox.Sender, e outbox.Entry) error {
				e, err := s.Outbox.Drop(cmd.Context(), e)
				if err != nil {
					return err
				}
				return a.print(e, func() { a.out.entry(e) })
			}))
	cmd.Long = `See the reports, progress, blockers and escalations on this machine that the server does not have yet.
A stored entry is sent by the bridge, by the server when it starts, or by its author's next write.
One that is refused then is set aside, and holds up nothing. This needs no server.`
	cmd.RunE = list.RunE
	wholeListFlags(&page, cmd, list)
	return cmd
}

func (a *app) listOutbox(page core.Page) error {
	s, err := a.sender()
	if err != nil {
		return err
	}
	entries, err := s.Outbox.List(a.visibleAuthor(s))
	if err != nil {
		return err
	}
	list := core.List[outbox.Entry]{Items: entries, Total: len(entries)}
	return printPage(a, list, page, listOf(a.out, "The outbox is empty.", a.out.entryRow))
}

func (a *app) outboxVerb(cmd *cobra.Command, do func(*cobra.Command, outbox.Sender, outbox.Entry) error) *cobra.Command {
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := a.sender()
		if err != nil {
			return err
		}
		e, err := s.Outbox.Find(a.visibleAuthor(s), args[0])
		if err != nil {
			return err
		}
		return do(cmd, s, e)
	}
	return cmd
}

func (a *app) retryEntry(cmd *cobra.Command, s outbox.Sender, e outbox.Entry) error {
	e, err := s.Outbox.Retry(cmd.Context(), s.Via, e)
	switch {
	case err != nil:
		return err
	case e.Problem != nil:
		return core.Errorf(e.Problem.Code, "%s is not delivered, and stays in the outbox as %s: %s", e.ID, e.Status, e.Problem.Message)
	}
	return a.print(e, func() { a.out.row(a.out.entryRow(e)...) })
}

func describeEntry(e outbox.Entry) string {
	noun := map[string]string{"block": "blocker", "escalate": "escalation"}[e.Verb]
	return cmp.Or(noun, e.Verb) + onlyIf(e.Task != "", " on "+asTaskID(e.Task))
}

func describeAuthor(author outbox.Author) string {
	switch {
	case author.Session != "":
		return author.Session
	case author.Host != "":
		return fmt.Sprint(author.Host, " ", author.NativeID)
	case author.TokenFile == "":
		return "unknown"
	case filepath.Base(author.TokenFile) == "token":
		return core.OwnerName
	}
	return filepath.Base(author.TokenFile)
}

func (p *printer) entryRow(e outbox.Entry) []cell {
	problem := ""
	if e.Problem != nil {
		problem = e.Problem.Message
	}
	return []cell{
		p.id(e.ID), {text: string(e.Status)}, {text: describeEntry(e)}, p.muted("by " + describeAuthor(e.Author)), p.muted(when(e.StoredAt)),
		{text: remarked(clip(e.Text, 60), problem)},
	}
}

func (p *printer) entry(e outbox.Entry) {
	p.row(p.entryRow(e)[:5]...)
	if e.Problem != nil {
		p.field("problem", e.Problem.Message)
	}
	p.field("text", e.Text)
}

func (p *printer) stored(e outbox.Entry) {
	why := "the server cannot be reached"
	if e.Problem.Code != core.Unreachable {
		why = e.Problem.Message
	}
	p.line("Your %s is stored but not yet delivered: %s. It waits as %s in `wb outbox` and is sent by itself; do not send it again.", describeEntry(e), why, e.ID)
}
