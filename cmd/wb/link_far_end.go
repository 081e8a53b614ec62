package main

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/client"
	"wb/internal/home"
	"wb/internal/link"
	"wb/internal/sshlink"
)

func (a *app) farEndCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "far-end",
		Short:   "Be the far end of `wb connect`, on stdin and stdout",
		Example: "wb far-end",
		Hidden:  true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := a.agent.refuse("`wb far-end`"); err != nil {
				return err
			}
			return sshlink.Answer(os.Stdin, os.Stdout, func(hello sshlink.Hello) (sshlink.Welcome, func(io.ReadWriter), error) {
				return admit(cmd.Context(), hello)
			})
		},
	}
}

// admit trusts its caller as the owner: whoever has logged in as this user can read the home.
func admit(ctx context.Context, hello sshlink.Hello) (welcome sshlink.Welcome, carry func(io.ReadWriter), err error) {
	h, err := wantedHome(hello)
	if err != nil {
		return welcome, nil, err
	}
	if h.Connected() || h.Elsewhere() != "" && hello.Followed {
		return welcome, nil, core.Errorf(core.Conflict, "the server of workbench %s is not here; connect to %s", h.Name(), remoteOf(h).URL)
	}
	if h.Elsewhere() != "" {
		return follow(ctx, h, hello)
	}
	if !hello.Start && h.Stopped() {
		return welcome, nil, core.Errorf(core.Unreachable, "the server was stopped with `wb down`; `wb up` starts it, from either machine")
	}
	if err := startProcess(ctx, h, serverProcess); err != nil {
		return welcome, nil, err
	}
	welcome.Workbench = h.Name()
	if hello.Enrol != nil {
		as := func(secret string) *client.Client { return secretClient(h.Dial, secret) }
		if welcome.Enrolment, err = enrol(ctx, as, ownSecrets(h)[0], *hello.Enrol); err != nil {
			return welcome, nil, err
		}
	}
	return welcome, func(stream io.ReadWriter) { serveStream(ctx, h, stream) }, nil
}

// serveStream ends when the server has gone, so that the link comes back through admit, which starts it.
func serveStream(ctx context.Context, h *home.Home, stream io.ReadWriter) {
	ctx, end := context.WithCancel(ctx)
	defer end()
	node, _ := os.Hostname()
	sshlink.Serve(ctx, stream, link.Proxy(node, link.Socket(func(ctx context.Context) (net.Conn, error) {
		conn, err := h.Dial(ctx)
		if err != nil && ctx.Err() == nil {
			end()
		}
		return conn, err
	})))
}

// follow passes the whole stream on to the login node that has the database.
func follow(ctx context.Context, h *home.Home, hello sshlink.Hello) (sshlink.Welcome, func(io.ReadWriter), error) {
	target, err := sshTarget(h, remoteOf(h))
	if err != nil {
		return sshlink.Welcome{}, nil, err
	}
	target.Control, hello.Workbench, hello.Home, hello.Followed = "", "", h.Dir, true
	session, err := target.Open(ctx, hello)
	if err != nil {
		return sshlink.Welcome{}, nil, sayWhere(h, err)
	}
	session.Welcome.Node = h.Elsewhere()
	return session.Welcome, func(stream io.ReadWriter) {
		sshlink.Splice(stream, session)
		_ = session.Close()
	}, nil
}

// wantedHome makes a workbench only on a machine that has none, so that a mistyped name makes nothing.
func wantedHome(hello sshlink.Hello) (*home.Home, error) {
	if hello.Home != "" {
		return home.Open(hello.Home)
	}
	dir, err := home.Named(hello.Workbench)
	if err != nil {
		return nil, err
	}
	if dir != "" {
		if h, err := home.Open(dir); !errors.Is(err, fs.ErrNotExist) {
			return h, err
		}
	}
	survey, err := home.Look(home.Project{})
	switch {
	case err != nil:
		return nil, err
	case dir == "" && len(survey.All) == 1:
		return survey.All[0], nil
	case len(survey.All) > 0:
		return nil, core.Errorf(core.NotFound, "the workbenches are %s; name one in the address, as in ssh://HOST/%s", strings.Join(survey.Names(), ", "), survey.Names()[0])
	case !hello.Start || hello.Enrol != nil && hello.Enrol.Known:
		return nil, core.Errorf(core.NotFound, "there is no workbench; to begin afresh, run `wb connect -w NEW-NAME ADDRESS`")
	case dir == "":
		if dir, err = home.Named("default"); err != nil {
			return nil, err
		}
	}
	return home.Init(dir, home.Changes{})
}
