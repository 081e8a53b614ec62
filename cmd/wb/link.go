package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/config"
	"wb/internal/home"
	"wb/internal/link"
	"wb/internal/secret"
	"wb/internal/sshlink"
)

func (a *app) linkCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "link",
		Short:   "Hold the link to a server on another machine; wb starts this when it is needed",
		Example: "wb link",
		Hidden:  true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			h, err := a.personsHome(cmd)
			if err != nil {
				return err
			}
			if !linked(h) {
				return core.Errorf(core.Conflict, "workbench %s is on this machine and needs no link; see `wb connect --help`", h.Name())
			}
			release, err := become(h, linkProcess)
			if err != nil {
				return err
			}
			defer release()
			socket, err := h.Listen()
			if err != nil {
				return err
			}
			ctx, stop := untilSignal(cmd.Context())
			defer stop()
			log := newLog()
			return link.Run(ctx, socket, link.Config{
				Remote: remoteOf(h).URL, Log: log,
				Open: func(ctx context.Context) (link.Way, error) { return openWay(ctx, h) },
				Own:  func(secret string) bool { return h.Connected() && slices.Contains(ownSecrets(h), secret) },
				Mask: masking(h),
				Up:   func(ctx context.Context) { drainOutbox(ctx, h, log) },
			})
		},
	}
}

// masking knows the credentials in this process's environment and those that the config gives to
// hosts. It is nil on a login node, from which nothing leaves the cluster.
func masking(h *home.Home) func() func(string) string {
	if !h.Connected() {
		return nil
	}
	base := secret.New().With(os.Environ())
	return func() func(string) string {
		masker, hosts := base, h.Config.Hosts
		if current, err := home.Open(h.Dir); err == nil {
			hosts = current.Config.Hosts
		}
		for _, host := range hosts {
			for name, value := range host.Env {
				masker = masker.With([]string{name + "=" + value})
			}
		}
		return masker.Text
	}
}

// linked reports whether the home's server is on another machine: it is a workstation's home, or
// a shared one seen from another login node.
func linked(h *home.Home) bool { return h.Connected() || h.Elsewhere() != "" }

func remoteOf(h *home.Home) config.Remote {
	if node := h.Elsewhere(); node != "" {
		return config.Remote{URL: "ssh://" + node, WB: h.Binary()}
	}
	return h.Config.Remote
}

// sshTarget is nil for a remote that is not reached by ssh.
func sshTarget(h *home.Home, remote config.Remote) (*sshlink.Target, error) {
	address, err := config.ParseRemote(remote.URL)
	if err != nil || address.Scheme != "ssh" {
		return nil, err
	}
	control, err := h.ControlPath(address.User.Username() + "@" + address.Host)
	return &sshlink.Target{Address: address, WB: remote.WB, Control: control}, err
}

func helloFor(h *home.Home, target *sshlink.Target) sshlink.Hello {
	if h.Elsewhere() != "" {
		return sshlink.Hello{Version: buildVersion(), Home: h.Dir, Followed: true}
	}
	return sshlink.Hello{Version: buildVersion(), Workbench: strings.TrimPrefix(target.Address.Path, "/")}
}

func openWay(ctx context.Context, h *home.Home) (link.Way, error) {
	remote := remoteOf(h)
	target, err := sshTarget(h, remote)
	if err != nil {
		return link.Way{}, err
	}
	if target == nil {
		return openLAN(remote)
	}
	session, err := target.Open(ctx, helloFor(h, target))
	if err != nil {
		return link.Way{}, sayWhere(h, err)
	}
	hangUp := func() { _ = session.Close() }
	transport, broken, err := session.Transport(ctx)
	if err != nil {
		hangUp()
	}
	return link.Way{Transport: transport, Broken: broken, Close: hangUp, Node: session.Welcome.Node}, err
}

func openLAN(remote config.Remote) (link.Way, error) {
	address, err := config.ParseRemote(remote.URL)
	if err != nil {
		return link.Way{}, err
	}
	return link.LAN(address, remote.CAFile)
}

// sayWhere explains a failure to follow the server from another login node.
func sayWhere(h *home.Home, err error) error {
	if node := h.Elsewhere(); node != "" && err != nil {
		return fmt.Errorf("workbench %s runs on %s, so use wb there (if %[2]s is gone for good, `wb restore --here`); it could not be followed: %[3]w", h.Name(), node, err)
	}
	return err
}

// ownSecrets are the owner's and the bridge's, each empty if it cannot be read.
func ownSecrets(h *home.Home) []string {
	owner, _ := home.ReadSecret(h.TokenFile(core.OwnerTokenName))
	bridge, _ := home.ReadSecret(h.TokenFile(core.BridgeTokenName))
	return []string{owner, bridge}
}

// dialer reaches the home's socket. Where a link should answer there and none does, it starts one.
func dialer(h *home.Home) func(context.Context) (net.Conn, error) {
	return func(ctx context.Context) (net.Conn, error) {
		conn, err := h.Dial(ctx)
		if err == nil || sandboxed() || !linked(h) {
			return conn, err
		}
		if err := startLink(ctx, h); err != nil {
			return nil, err
		}
		return h.Dial(ctx)
	}
}

// startLink has a turn of its own, since whoever has the workbench's turn may need the link.
func startLink(ctx context.Context, h *home.Home) error {
	done, err := takeTurn(h, "link-up")
	if err != nil {
		return err
	}
	defer done()
	// On another login node the copy in the home is the running server's.
	if !running(h, linkProcess) && h.Connected() {
		if err := h.InstallBinary(); err != nil {
			return err
		}
	}
	_, err = background(h, linkProcess).Start(ctx, func(ctx context.Context) error {
		conn, err := h.Dial(ctx)
		if err == nil {
			_ = conn.Close()
		}
		return err
	})
	return startFailure(linkProcess, err)
}

// linkState also tries the bridge's token, which nothing else uses once the bridge has been turned away.
func linkState(ctx context.Context, h *home.Home) (link.State, error) {
	bridge := homeClient(h, core.BridgeTokenName)
	defer bridge.Close()
	if _, err := client.Call(ctx, bridge, api.Status, core.None{}); h.Connected() && core.CodeOf(err) == core.Unauthenticated {
		return link.State{Status: link.Revoked, Why: err.Error()}, nil
	}
	return link.Ask(ctx, h.Dial)
}

// reach is what starting the server means where it is another machine's: log in if the person is
// there to do so, have the server started at the far end, and bring the link up.
func (a *app) reach(ctx context.Context, h *home.Home) error {
	owner := homeClient(h, core.OwnerTokenName)
	defer owner.Close()
	if running(h, linkProcess) {
		if _, err := client.Call(ctx, owner, api.Status, core.None{}); core.CodeOf(err) != core.Unreachable {
			return err
		}
	}
	target, err := sshTarget(h, remoteOf(h))
	if err != nil {
		return err
	}
	if target != nil {
		if _, err := a.greet(ctx, h, target, nil); err != nil {
			return sayWhere(h, err)
		}
	}
	return renewLink(ctx, h)
}

// greet logs in, and has the far end start its server if it is down.
func (a *app) greet(ctx context.Context, h *home.Home, target *sshlink.Target, enrol *sshlink.Enrolment) (sshlink.Welcome, error) {
	if err := h.MakeDataDir(); err != nil {
		return sshlink.Welcome{}, err
	}
	if isTerminal(os.Stdin) && !a.agent.inside() {
		if err := target.Login(ctx); err != nil {
			return sshlink.Welcome{}, err
		}
	}
	hello := helloFor(h, target)
	hello.Start, hello.Enrol = true, enrol
	session, err := target.Open(ctx, hello)
	if err != nil {
		return sshlink.Welcome{}, err
	}
	return session.Welcome, session.Close()
}

// renewLink replaces a link that may have stopped trying, and waits for the server's answer.
func renewLink(ctx context.Context, h *home.Home) error {
	if _, err := background(h, linkProcess).Stop(ctx); err != nil {
		return err
	}
	owner := homeClient(h, core.OwnerTokenName)
	defer owner.Close()
	_, err := client.Call(ctx, owner, api.Status, core.None{})
	return err
}

// logOut closes the ssh master connection, if the home keeps one to remote.
func logOut(ctx context.Context, h *home.Home, remote config.Remote) {
	if target, err := sshTarget(h, remote); err == nil && target != nil {
		target.Logout(ctx)
	}
}
