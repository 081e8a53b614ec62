package main

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/client"
	"wb/internal/config"
	"wb/internal/home"
	"wb/internal/link"
	"wb/internal/shell"
	"wb/internal/sshlink"
)

func (a *app) connectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "connect [ADDRESS]",
		Short: "Tie this workstation to a workbench on another machine",
		Long: `Tie this workstation to a workbench on another machine. "wb bridge" then runs agents here for
it, and every other command works on it. With no address, log in again.

ssh://[USER@]HOST[:PORT][/WORKBENCH] uses your own ssh and its config, needs no open port or
forwarding, and starts the server if it is down. https:// and http:// take --token-file.`,
		Example: `wb connect ssh://login1
wb connect ssh://login1/papers --remote-wb /opt/wb/bin/wb
wb connect https://login1:8796 --token-file laptop.token`,
	}
	remoteWB := cmd.Flags().String("remote-wb", "", "run the wb at `PATH` on the far machine")
	caFile := fileFlag(cmd, "ca-file", "for https, trust the certificates in `FILE`")
	share := cmd.Flags().Bool("ssh-config", false, "let agents use the login: write an ssh config in which the host wb is the far machine, and print its path")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := a.agent.refuse("`wb connect`"); err != nil {
			return err
		}
		h, changes, err := a.homeToConnect(len(args) > 0)
		if err != nil {
			return err
		}
		if len(args) == 0 && h.Elsewhere() != "" {
			err = a.reach(cmd.Context(), h)
		} else {
			remote := h.Config.Remote
			if len(args) > 0 {
				remote.URL = args[0]
			}
			if cmd.Flags().Changed("remote-wb") {
				remote.WB = *remoteWB
			}
			if *caFile != "" {
				if remote.CAFile, err = filepath.Abs(*caFile); err != nil {
					return err
				}
			}
			changes.Remote = &remote
			h, err = a.connect(cmd.Context(), h, changes)
		}
		if err != nil {
			return err
		}
		if *share {
			return a.shareLogin(cmd.Context(), h)
		}
		a.found, a.tokenFile = h, ""
		if err := a.showStatus(cmd.Context()); err != nil || a.json || !h.Connected() || running(h, bridgeProcess) {
			return err
		}
		a.out.aside("Next, `wb bridge` runs this machine's agents for it.")
		return nil
	}
	return cmd
}

// homeToConnect may give a home that has not been made: a connection that fails must leave none.
func (a *app) homeToConnect(addressed bool) (*home.Home, home.Changes, error) {
	if !addressed {
		h, err := a.home()
		if core.CodeOf(err) == core.Unreachable || err == nil && !linked(h) {
			err = core.Errorf(core.Invalid, "say where the workbench is, as in `wb connect ssh://login1`")
		}
		return h, home.Changes{}, err
	}
	dir, changes, err := a.planHome(home.Changes{})
	if err != nil {
		return nil, changes, err
	}
	h, err := home.Open(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return &home.Home{Dir: dir}, changes, nil
	case err == nil && (h.HasDatabase() || h.Elsewhere() != ""):
		err = core.Errorf(core.Conflict, "workbench %s has a database of its own, which connecting would hide; use another name, as in `wb connect -w cluster ADDRESS`", h.Name())
	}
	return h, changes, err
}

func (a *app) connect(ctx context.Context, h *home.Home, changes home.Changes) (*home.Home, error) {
	remote := changes.Remote
	address, err := config.ParseRemote(remote.URL)
	if err != nil {
		return nil, err
	}
	moved := true
	if was, err := config.ParseRemote(h.Config.Remote.URL); err == nil && address.Scheme == was.Scheme {
		address.Path = cmp.Or(address.Path, was.Path)
		moved = address.Host != was.Host || address.User.Username() != was.User.Username()
	}
	remote.URL = address.String()
	secrets := ownSecrets(h)
	held := &sshlink.Enrolment{Name: workstationName()}
	if h.Connected() {
		held = &sshlink.Enrolment{Name: remote.Name, Owner: secrets[0], Bridge: secrets[1], Known: remote.URL != h.Config.Remote.URL}
	}
	if address.Scheme == "ssh" {
		held, err = a.enrolOverSSH(ctx, h, remote, held)
	} else {
		held, err = a.enrolOverLAN(ctx, *remote, held)
	}
	if err != nil {
		if moved {
			logOut(ctx, h, *remote)
		}
		_ = os.Remove(h.Dir) // It goes only if it is empty.
		return nil, err
	}
	if moved {
		logOut(ctx, h, h.Config.Remote)
	}
	remote.Name = held.Name
	if err := errors.Join(home.WriteSecret(h.TokenFile(core.OwnerTokenName), held.Owner), home.WriteSecret(h.TokenFile(core.BridgeTokenName), held.Bridge)); err != nil {
		return nil, err
	}
	if h, err = home.Init(h.Dir, changes); err != nil {
		return nil, err
	}
	return h, renewLink(ctx, h)
}

// sshConfigFile exists only once the person has asked for it.
func sshConfigFile(h *home.Home) string { return filepath.Join(h.Dir, "ssh_config") }

func (a *app) shareLogin(ctx context.Context, h *home.Home) error {
	target, err := sshTarget(h, remoteOf(h))
	if err != nil || target == nil {
		return cmp.Or[error](err, core.Errorf(core.Conflict, "this workstation is not connected over ssh, so there is no login to share"))
	}
	path := sshConfigFile(h)
	if err := os.WriteFile(path, []byte(target.SharedConfig(ctx)), 0o600); err != nil {
		return err
	}
	return a.print(map[string]string{"ssh_config": path}, func() { a.out.line("%s", path) })
}

// enrolOverSSH adds the workbench's name to remote, so that one made there later is not taken for it.
func (a *app) enrolOverSSH(ctx context.Context, h *home.Home, remote *config.Remote, held *sshlink.Enrolment) (*sshlink.Enrolment, error) {
	if a.tokenFile != "" {
		return nil, core.Errorf(core.Invalid, "over ssh wb fetches its own tokens; leave out --token-file")
	}
	target, err := sshTarget(h, *remote)
	if err != nil {
		return nil, err
	}
	welcome, err := a.greet(ctx, h, target, held)
	if err != nil {
		return nil, err
	}
	if welcome.Enrolment == nil {
		return nil, core.Errorf(core.Internal, "%s gave no tokens", target.Destination())
	}
	target.Address.Path = "/" + welcome.Workbench
	remote.URL = target.Address.String()
	return welcome.Enrolment, nil
}

func (a *app) enrolOverLAN(ctx context.Context, remote config.Remote, held *sshlink.Enrolment) (*sshlink.Enrolment, error) {
	way, err := openLAN(remote)
	if err != nil {
		return nil, err
	}
	defer way.Close()
	dial, stop := link.InProcess(link.Proxy(remote.URL, way.Transport))
	defer stop()
	as := func(secret string) *client.Client { return secretClient(dial, secret) }
	secret := held.Owner
	if a.tokenFile != "" {
		if secret, err = home.ReadSecret(a.tokenFile); err != nil {
			return nil, core.Errorf(core.Invalid, "%v", err)
		}
	}
	const advice = "on the server run `wb token create laptop --kind owner`, copy that file here, and give it with --token-file"
	if secret == "" {
		return nil, core.Errorf(core.Invalid, "%s needs a token; %s", remote.URL, advice)
	}
	caller, err := callerOf(ctx, as(secret))
	switch {
	case core.CodeOf(err) == core.Unauthenticated:
		return nil, core.Errorf(core.Unauthenticated, "%s refuses the token, which is revoked or another workbench's; %s", remote.URL, advice)
	case err != nil:
		return nil, err
	case caller.Kind != string(core.TokenOwner):
		return nil, core.Errorf(core.Forbidden, "that is a %s's token, and a workstation's own are made with an owner's; %s", caller.Kind, advice)
	}
	return enrol(ctx, as, secret, *held)
}

// connectLine is what a workstation runs to reach this workbench.
func connectLine(h *home.Home) string {
	node, _ := os.Hostname()
	address := url.URL{Scheme: "ssh", Host: cmp.Or(h.Config.Hostname, node), Path: "/" + h.Name()}
	if name := os.Getenv("USER"); name != "" {
		address.User = url.User(name)
	}
	return "wb connect " + shell.Quote(address.String())
}
