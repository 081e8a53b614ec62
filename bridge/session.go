package bridge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"wb/bridge/internal/awake"
	"wb/bridge/internal/host"
	"wb/core"
)

// session is the bridge's hold on a session.
type session struct {
	// turn is nil between turns.
	turn       atomic.Pointer[turn]
	awaitsSlot atomic.Bool

	// inUse guards the rest, and is held for the whole of a turn.
	inUse        sync.Mutex
	conversation host.Conversation
	// opened is how the conversation was opened, without its native id and its Ask.
	opened      host.Spec
	tokenIssued bool
	// epoch is the database that the rest belongs to.
	epoch string
	// uses counts the jobs so far, so that an idle timer can tell that it is out of date.
	uses int
}

func (s *session) close() {
	if s.conversation != nil {
		s.conversation.Close()
	}
}

// volatile reports whether the conversation would be lost with its process.
func (s *session) volatile() bool {
	v, ok := s.conversation.(host.Volatile)
	return ok && v.Volatile()
}

func (s *session) forget() {
	s.close()
	s.conversation, s.tokenIssued = nil, false
}

// use gives a job the session. When done is called the session begins to idle.
func (b *bridge) use(s *session) (done func()) {
	s.inUse.Lock()
	return b.inUse(s)
}

// inUse is use for a caller that has the lock.
func (b *bridge) inUse(s *session) (done func()) {
	s.uses++
	// A restored database may have revoked the token, or given the session's id to another.
	if epoch := b.Client.Epoch(); epoch != s.epoch {
		s.forget()
		s.epoch = epoch
	}
	return func() {
		defer s.inUse.Unlock()
		settings, _ := b.settings() // With no config the default holds.
		if s.conversation == nil || settings.IdleLimit() == 0 || s.volatile() {
			return
		}
		last := s.uses
		time.AfterFunc(settings.IdleLimit(), func() {
			s.inUse.Lock()
			defer s.inUse.Unlock()
			if s.uses == last {
				s.close()
			}
		})
	}
}

// named completes a session whose order was made before the result of its start.
func (s *session) named(wanted core.OrderSession) core.OrderSession {
	if wanted.NativeID == "" && s.conversation != nil {
		directory, _ := resolveDirectory(wanted.Directory)
		if wanted.Directory == "" || directory == s.opened.Session.Directory {
			wanted.NativeID, wanted.Directory = s.conversation.NativeID(), s.opened.Session.Directory
		}
	}
	return wanted
}

// prepare works out, from the present config alone, how a session's host may be run.
func (b *bridge) prepare(wanted core.OrderSession) (program, host.Spec, error) {
	settings, err := b.settings()
	if err != nil {
		return program{}, host.Spec{}, err
	}
	if wanted.Directory, err = allowedDirectory(wanted.Directory, b.directories(settings)); err != nil {
		return program{}, host.Spec{}, err
	}
	// Drivers put these in arguments and paths.
	for _, word := range []string{wanted.NativeID, wanted.Model, wanted.Effort} {
		if strings.HasPrefix(word, "-") || strings.Contains(word, "..") {
			return program{}, host.Spec{}, &obstacle{reason: fmt.Sprintf("%q cannot name a conversation, a model or an effort", word)}
		}
	}
	p, err := findProgram(wanted.Host, settings, b.Env)
	if err != nil {
		return program{}, host.Spec{}, err
	}
	var identity map[string]string
	if wanted.ID != 0 {
		identity = b.identity(wanted.ID, p.env)
	}
	spec := host.Spec{
		Session: wanted, Command: p.command, Env: hostEnv(p.env, identity), AgentEnv: identity, Version: b.Version,
		StateDir: b.stateDir(wanted.ID), Permission: permissionOf(wanted, settings), Model: wanted.Model, Effort: wanted.Effort,
		Writable: b.writable(wanted.Directory),
	}
	if wb := lookPath(filepath.Join(b.Home, "bin", "wb"), nil); wb != "" {
		spec.MCP = []string{wb, "mcp"}
	}
	return p, spec, os.MkdirAll(spec.StateDir, 0o700)
}

// open returns the session's conversation and directory, starting the host if need be.
func (b *bridge) open(ctx context.Context, s *session, wanted core.OrderSession) (host.Conversation, string, error) {
	wanted = s.named(wanted)
	p, spec, err := b.prepare(wanted)
	if err == nil && spec.Permission == host.PermissionReadOnly {
		err = b.refuseUnable(p.Name, host.AbilityReadOnly)
	}
	if err == nil {
		err = b.applyProfile(&spec)
	}
	if err != nil {
		s.close()
		return nil, "", err
	}
	how := spec
	how.Session = core.OrderSession{Host: spec.Session.Host, Directory: spec.Session.Directory, Instructions: spec.Session.Instructions}
	if s.volatile() {
		how.Session.Instructions = s.opened.Session.Instructions // A new name or role is not worth its history.
		how.Servers = s.opened.Servers
	}
	if c := s.conversation; c != nil && c.Alive() && c.NativeID() == spec.Session.NativeID && reflect.DeepEqual(how, s.opened) {
		return c, spec.Session.Directory, nil
	}
	s.close()

	if !s.tokenIssued {
		if err := b.issueToken(ctx, wanted.ID); err != nil {
			return nil, "", fmt.Errorf("get the session's token: %w", err)
		}
		s.tokenIssued = true
	}
	// On a busy machine some hosts need over a minute to start.
	ctx, cancel := awake.WithTimeout(ctx, 3*time.Minute, errors.New("the host did not start within three minutes"), nil)
	defer cancel()
	if _, err := b.locate(ctx, p, &spec, wanted); err != nil {
		return nil, "", err
	}
	spec.Ask = func(ctx context.Context, prompt host.Prompt) host.Answer { return b.ask(ctx, s.turn.Load(), prompt) }
	conversation, err := p.Open(ctx, spec)
	if err != nil {
		return nil, "", err
	}
	how.Session.Directory = spec.Session.Directory
	s.conversation, s.opened = conversation, how
	return conversation, spec.Session.Directory, nil
}

// hostDeadline bounds a request to a host that involves no model.
func hostDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	return awake.WithTimeout(ctx, time.Minute, errors.New("the host did not answer within a minute"), nil)
}

func (b *bridge) stateDir(id core.SessionID) string {
	return filepath.Join(b.Home, "bridge", "sessions", id.String())
}
