package outbox

import (
	"context"
	"encoding/json"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
)

// describe starts the entry for an input. Its Verb is empty if that is not one which is stored.
func describe(path string, in any) Entry {
	switch in := in.(type) {
	case core.TaskReport:
		return Entry{Verb: "report", Task: in.ID, Text: in.Summary}
	case core.TaskProgress:
		return Entry{Verb: "progress", Task: in.ID, Text: in.Text}
	case core.Escalate:
		return Entry{Verb: "escalate", Task: in.Task, Text: in.Text}
	case core.TaskReason:
		if path == api.TaskBlock.Path {
			return Entry{Verb: "block", Task: in.ID, Text: in.Why}
		}
	}
	return Entry{}
}

// sendLate sends an entry as its author. Whatever its file says, only these four can be called.
func (e *Entry) sendLate(ctx context.Context, via *client.Client) error {
	ctx, c := client.WithDelay(client.WithKey(ctx, e.Key), e.StoredAt, e.Epoch), e.Author.client(via)
	switch e.Verb {
	case "report":
		return replay(ctx, c, api.TaskReport, e.Input)
	case "progress":
		return replay(ctx, c, api.TaskProgress, e.Input)
	case "block":
		return replay(ctx, c, api.TaskBlock, e.Input)
	case "escalate":
		return replay(ctx, c, api.Escalate, e.Input)
	}
	return core.Errorf(core.Unsupported, "this wb cannot send a stored %q; retry it with the wb that wrote it", e.Verb)
}

func replay[In, Out any](ctx context.Context, c *client.Client, endpoint api.Endpoint[In, Out], input []byte) error {
	var in In
	if err := json.Unmarshal(input, &in); err != nil {
		return core.Errorf(core.Invalid, "the entry's input cannot be read (%v); send it anew, and drop it", err)
	}
	_, err := client.Call(ctx, c, endpoint, in)
	return err
}
