package codex

import (
	"cmp"
	"context"
	"errors"
	"time"

	"wb/bridge/internal/host"
)

// stored is a thread as any server can describe it. Only Status depends on which.
type stored struct {
	ID, Name, Preview, Cwd, Path, Model string
	UpdatedAt                           int64
	Status                              struct {
		Type        string
		ActiveFlags []string
	}
}

func (c *conn) describe(ctx context.Context, threadID string) (stored, error) {
	var reply struct{ Thread stored }
	err := c.call(ctx, "thread/read", object{"threadId": threadID}, &reply)
	return reply.Thread, err
}

func (s stored) native(home string) host.Native {
	return host.Native{
		ID: s.ID, Title: host.Title(cmp.Or(s.Name, s.Preview)), Directory: s.Cwd,
		UpdatedAt: time.Unix(s.UpdatedAt, 0), Held: readLock(home, s.ID).held,
	}
}

func discover(ctx context.Context, spec host.Spec) ([]host.Native, error) {
	s, err := onlooker(ctx, spec)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	// By default Codex lists one provider's threads, and none that `codex exec` made.
	query := object{
		"limit": 100, "sortKey": "updated_at", "modelProviders": []string{},
		"sourceKinds": []string{"cli", "vscode", "exec", "appServer"},
	}
	if spec.Session.Directory != "" {
		query["cwd"] = spec.Session.Directory
	}
	var found []host.Native
	err = list(ctx, s.conn, "thread/list", query, func(thread stored) bool {
		found = append(found, thread.native(s.home))
		return true
	})
	return found, err
}

func locate(ctx context.Context, spec host.Spec) (host.Native, error) {
	s, err := onlooker(ctx, spec)
	if err != nil {
		return host.Native{}, err
	}
	defer s.Close()
	thread, err := s.describe(ctx, spec.Session.NativeID)
	if err != nil {
		return host.Native{}, err
	}
	return thread.native(s.home), nil
}

func archive(ctx context.Context, spec host.Spec) error { return putAway(ctx, spec, "thread/archive") }

func remove(ctx context.Context, spec host.Spec) error { return putAway(ctx, spec, "thread/delete") }

func putAway(ctx context.Context, spec host.Spec, method string) error {
	s, err := onlooker(ctx, spec)
	if err != nil {
		return err
	}
	defer s.Close()
	err = s.callAsWriter(ctx, method, object{"threadId": spec.Session.NativeID}, nil)
	if errors.Is(err, host.ErrNoConversation) {
		return nil // That is also Codex's answer the second time.
	}
	return err
}
