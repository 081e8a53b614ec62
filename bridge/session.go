package bridge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"wb/bridge/internal/awake"
	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/api"
)

// session is the bridge's hold on a session.
type session struct {
	// turn is nil between turns.
	turn atomic.Pointer[turn]

	// inUse guards the rest, and is held for the whole of a turn.
	inUse        sync.Mutex
	conversation host.Conversation
	// opened is how the conversation was opened, without its native id and its Ask.
	opened      host.Spec
	tokenIssued bool
	// uses counts the jobs so far, so that an idle timer can tell that it is out of date.
	uses int
}

func (s *session) close() {
	if s.conversation != nil {
		s.conversation.Close()
	}
}

// use gives a job the session. When done is called the session begins to idle.
func (b *bridge) use(s *session) (done func()) {
	s.inUse.Lock()
	s.uses++
	return func() {
		defer s.inUse.Unlock()
		settings, _ := b.settings() // With no config the default holds.
		if s.conversation == nil || settings.IdleLimit() == 0 {
			return
		}
		if v, ok := s.conversation.(host.Volatile); ok && v.Volatile() {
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

func (b *bridge) start(j *job) core.OrderResult {
	conversation, directory, err := b.open(j.ctx, j.session, j.Session)
	if err != nil {
		return unstarted(j, err)
	}
	return core.OrderResult{Outcome: core.OrderDone, NativeID: conversation.NativeID(), Directory: directory}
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
	if wanted.Directory, err = allowedDirectory(wanted.Directory, settings.Directories); err != nil {
		return program{}, host.Spec{}, err
	}
	p, err := findProgram(wanted.Host, settings, b.Env)
	if err != nil {
		return program{}, host.Spec{}, err
	}
	identity := b.identity(wanted.ID, p.env)
	spec := host.Spec{
		Session: wanted, Command: p.command, Env: hostEnv(p.env, identity), AgentEnv: identity, Version: b.Version,
		StateDir: b.stateDir(wanted.ID), Permission: permissionOf(wanted, settings),
	}
	if wb := lookPath(filepath.Join(b.Home, "bin", "wb"), nil); wb != "" {
		spec.MCP = []string{wb, "mcp"}
	}
	return p, spec, os.MkdirAll(spec.StateDir, 0o700)
}

// open returns the session's conversation and directory, starting the host if need be.
func (b *bridge) open(ctx context.Context, s *session, wanted core.OrderSession) (host.Conversation, string, error) {
	p, spec, err := b.prepare(s.named(wanted))
	if err == nil && spec.Permission == host.PermissionReadOnly {
		err = b.refuseUnable(p.Name, host.AbilityReadOnly)
	}
	if err != nil {
		s.close()
		return nil, "", err
	}
	how := spec
	how.Session = core.OrderSession{Host: spec.Session.Host, Directory: spec.Session.Directory}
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
	ctx, cancel := hostDeadline(ctx)
	defer cancel()
	if err := checkFree(ctx, p, spec); err != nil {
		return nil, "", err
	}
	spec.Ask = func(ctx context.Context, prompt host.Prompt) host.Answer { return b.ask(ctx, s.turn.Load(), prompt) }
	conversation, err := p.Open(ctx, spec)
	if err != nil {
		return nil, "", err
	}
	s.conversation, s.opened = conversation, how
	return conversation, spec.Session.Directory, nil
}

// checkFree is locate for a conversation that is to be changed. The host of a
// killed bridge holds it a moment longer.
func checkFree(ctx context.Context, p program, spec host.Spec) error {
	const tries, pause = 10, 500 * time.Millisecond
	for range tries {
		if native, err := locate(ctx, p, spec); err != nil || !native.Held {
			return err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return host.ErrHeld
}

// locate checks that this host has the conversation, and has it in the session's
// directory. Otherwise naming an allowed directory would open any conversation.
func locate(ctx context.Context, p program, spec host.Spec) (host.Native, error) {
	if p.Locate == nil || spec.Session.NativeID == "" {
		return host.Native{}, nil
	}
	native, err := p.Locate(ctx, spec)
	if err != nil {
		return native, fmt.Errorf("look for %s in %s: %w", spec.Session.NativeID, p.Name, err)
	}
	if directory, _ := resolveDirectory(native.Directory); native.Directory != "" && directory != spec.Session.Directory {
		return native, &obstacle{core.ProblemPermissionDenied, fmt.Sprintf(
			"%s has this conversation in %s, and the session is in %s", p.Name, native.Directory, spec.Session.Directory)}
	}
	return native, nil
}

// hostDeadline bounds a request to a host that involves no model.
func hostDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	return awake.WithTimeout(ctx, time.Minute, errors.New("the host did not answer within a minute"), nil)
}

func (b *bridge) issueToken(ctx context.Context, id core.SessionID) error {
	b.tokenFiles.RLock()
	defer b.tokenFiles.RUnlock()
	token, err := request(ctx, b, api.SessionToken, core.Ref{ID: id.String()})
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

func (b *bridge) stateDir(id core.SessionID) string {
	return filepath.Join(b.Home, "bridge", "sessions", id.String())
}
