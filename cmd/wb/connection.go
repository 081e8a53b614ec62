package main

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"net"
	"net/url"
	"os"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/client"
	"wb/internal/home"
)

func (a *app) client() (*client.Client, error) {
	if a.connection != nil {
		return a.connection, nil
	}
	if a.server != "" || a.tokenFile != "" {
		if err := a.agent.refuse("a command with --server or --token-file"); err != nil {
			return nil, err
		}
	}
	config := client.Config{Session: cmp.Or(a.as, os.Getenv("WB_SESSION")), Host: a.agent.host, NativeID: a.agent.nativeID}
	tokenFile := cmp.Or(a.tokenFile, os.Getenv("WB_TOKEN_FILE"))
	if a.server != "" {
		if err := checkServer(a.server, tokenFile); err != nil {
			return nil, err
		}
		config.URL = a.server
	} else {
		h, err := a.home()
		if err != nil {
			return nil, err
		}
		config.Dial, tokenFile = dialer(h), cmp.Or(tokenFile, h.TokenFile(core.OwnerTokenName))
	}
	config.Secret = func() (string, error) { return home.ReadSecret(tokenFile) }
	a.connection = client.New(config)
	return a.connection, nil
}

func checkServer(address, tokenFile string) error {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "" || parsed.User != nil || parsed.RawQuery != "" {
		return core.Errorf(core.Invalid, "--server takes a plain address such as http://127.0.0.1:8796; `wb status` prints it")
	}
	if tokenFile == "" {
		return core.Errorf(core.Invalid, "--server needs --token-file; `wb token create NAME` makes one")
	}
	return nil
}

// homeClient calls with one of the home's own tokens, whoever the caller is.
func homeClient(h *home.Home, token string) *client.Client {
	return client.New(client.Config{Dial: dialer(h), Secret: func() (string, error) { return home.ReadSecret(h.TokenFile(token)) }})
}

func secretClient(dial func(context.Context) (net.Conn, error), secret string) *client.Client {
	return client.New(client.Config{Dial: dial, Secret: func() (string, error) { return secret, nil }})
}

// home finds the caller's workbench, and creates nothing.
func (a *app) home() (h *home.Home, err error) {
	if a.found == nil {
		a.found, err = a.findHome()
	}
	return a.found, err
}

func (a *app) findHome() (*home.Home, error) {
	if a.server != "" {
		return nil, notLocal()
	}
	dir, err := home.Named(a.workbench)
	if err != nil {
		return nil, err
	}
	if dir != "" {
		h, err := home.Open(dir)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, core.Errorf(core.Unreachable, "there is no workbench at %s; check the name, or make it with `wb up`", dir)
		}
		return h, err
	}
	project, err := home.ProjectAt(".")
	if err != nil {
		return nil, err
	}
	survey, err := home.Look(project)
	if err != nil {
		return nil, err
	}
	return survey.Choice()
}

// personsHome is home for a command that the server never sees, and so cannot refuse to an agent.
func (a *app) personsHome(cmd *cobra.Command) (*home.Home, error) {
	if err := a.agent.refuse("`" + cmd.CommandPath() + "`"); err != nil {
		return nil, err
	}
	return a.home()
}

func notLocal() error {
	return core.Errorf(core.Invalid, "this command works on a workbench of this machine, so it cannot take --server")
}
