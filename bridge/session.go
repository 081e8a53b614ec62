package bridge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
)

// session is the bridge's hold on a managed session. Its jobs use it one at a time.
type session struct {
	conversation host.Conversation
	directory    string
	tokenIssued  bool
}

func (s *session) close() {
	if s.conversation != nil {
		s.conversation.Close()
	}
}

// An obstacle is a failure that lasts until a person removes it.
type obstacle struct {
	problem core.Problem
	reason  string
}

func (o *obstacle) Error() string { return o.reason }

func problemOf(err error) core.Problem {
	if o, ok := errors.AsType[*obstacle](err); ok {
		return o.problem
	}
	return ""
}

func (b *bridge) start(j *job) core.OrderResult {
	conversation, directory, err := b.open(j.ctx, j.session, j.Session)
	if err != nil {
		return unstarted(j, err)
	}
	return core.OrderResult{Outcome: core.OrderDone, NativeID: conversation.NativeID(), Directory: directory}
}

func (b *bridge) release(j *job) core.OrderResult {
	j.session.close()
	*j.session = session{}
	_ = os.Remove(b.tokenFile(j.Session.ID)) // The server no longer honours it.
	return core.OrderResult{Outcome: core.OrderDone}
}

// open returns the session's conversation and directory, starting the host if need be.
func (b *bridge) open(ctx context.Context, s *session, wanted core.OrderSession) (host.Conversation, string, error) {
	// An order made before the result of the session's start does not name its conversation.
	if wanted.NativeID == "" && s.conversation != nil {
		wanted.NativeID, wanted.Directory = s.conversation.NativeID(), s.directory
	}
	var err error
	if wanted.Directory, err = allowedDirectory(wanted.Directory, b.Directories()); err != nil {
		s.close()
		return nil, "", err
	}
	if c := s.conversation; c != nil && c.Alive() && c.NativeID() == wanted.NativeID && s.directory == wanted.Directory {
		return c, s.directory, nil
	}
	s.close()

	driver, command, err := locate(wanted.Host, b.Hosts, b.Env)
	if err != nil {
		return nil, "", err
	}
	if !s.tokenIssued {
		if err := b.issueToken(ctx, wanted.ID); err != nil {
			return nil, "", fmt.Errorf("get the session's token: %w", err)
		}
		s.tokenIssued = true
	}
	identity := b.identity(wanted.ID)
	ctx, cancel := hostDeadline(ctx)
	defer cancel()
	conversation, err := driver.Open(ctx, host.Spec{
		Session: wanted, Command: command, Env: hostEnv(b.Env, identity), AgentEnv: identity, Version: b.Version,
	})
	if err != nil {
		return nil, "", err
	}
	s.conversation, s.directory = conversation, wanted.Directory
	return conversation, s.directory, nil
}

// hostDeadline bounds a request to a host that involves no model.
func hostDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, time.Minute, errors.New("the host did not answer within a minute"))
}

func (b *bridge) issueToken(ctx context.Context, id core.SessionID) error {
	var token core.IssuedToken
	err := b.persist(ctx, func() (err error) {
		token, err = client.Call(ctx, b.Client, api.SessionToken, core.Ref{ID: id.String()})
		return err
	})
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(b.tokenFile(id)), 0o700); err != nil {
		return err
	}
	return writeDurably(b.tokenFile(id), []byte(token.Secret+"\n"))
}

func (b *bridge) tokenFile(id core.SessionID) string {
	return filepath.Join(b.Home, "bridge", "tokens", id.String())
}
