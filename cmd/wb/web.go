package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/httpserver"
	"wb/internal/api"
	"wb/internal/config"
	"wb/internal/home"
	"wb/internal/link"
)

// invitation is how to get a browser into the dashboard.
type invitation struct {
	URL string `json:"url"`
	httpserver.LoginCode
}

func (a *app) webCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "web",
		Short: "Print the dashboard's address and a one-time login code",
		Long: `Print the dashboard's address and a code that logs one browser in, within five minutes. With
--token-file the browser gets that token's rights, such as a viewer's.

Where the server is on another machine, this also serves the dashboard on local loopback, through
the link, until it is interrupted. Run it again meanwhile for another code.`,
		Example: `wb web
wb web --port 9000`,
	}
	port := cmd.Flags().Int("port", 0, "serve on loopback port `N`, where the server is on another machine (default: the last one, or a free one)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		h, err := a.personsHome(cmd)
		if err != nil {
			return err
		}
		status, err := call(cmd.Context(), a, api.Status, core.None{})
		switch {
		case err != nil:
			return err
		case status.Caller.SessionID != 0:
			return core.Errorf(core.Forbidden, "only a person can log a browser in; drop --as and WB_SESSION")
		case linked(h):
			return a.serveWeb(cmd.Context(), h, *port)
		case *port != 0:
			return core.Errorf(core.Invalid, "this machine's server has the dashboard; change its port with `wb init --port N`")
		case status.URL == "":
			return core.Errorf(core.Conflict, "the dashboard has no address: %s", status.URLProblem)
		}
		code, err := a.loginCode(cmd.Context(), h, h.Dial)
		if err != nil {
			return err
		}
		return a.invite(invitation{status.URL, code})
	}
	return cmd
}

func (a *app) invite(in invitation) error {
	return errors.Join(a.print(in, func() {
		a.out.line("Open  %s", in.URL)
		a.out.line("Code  %s  (works once, until %s)", in.Code, in.ExpiresAt.Local().Format("15:04"))
	}), a.out.flush())
}

// loginCode asks over a private socket, so the token never goes to a port that another user may hold.
func (a *app) loginCode(ctx context.Context, h *home.Home, dial func(context.Context) (net.Conn, error)) (code httpserver.LoginCode, err error) {
	secret, err := home.ReadSecret(cmp.Or(a.tokenFile, os.Getenv("WB_TOKEN_FILE"), h.TokenFile(core.OwnerTokenName)))
	if err != nil {
		return code, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://wb"+httpserver.PathLoginCode, nil)
	if err != nil {
		return code, err
	}
	request.Header.Set("Authorization", "Bearer "+secret)
	response, err := (&http.Client{Transport: link.Socket(dial), Timeout: time.Minute}).Do(request)
	if err != nil {
		return code, core.Errorf(core.Unreachable, "no code was given (%v); see `wb status`", err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode == http.StatusOK {
		return code, json.NewDecoder(response.Body).Decode(&code)
	}
	refusal := &core.Error{}
	if err := json.NewDecoder(response.Body).Decode(refusal); err != nil {
		return code, fmt.Errorf("read the refusal of a login code: %w", err)
	}
	return code, refusal
}

// serveWeb stands in front of the link, or only asks for a code if another `wb web` already does.
func (a *app) serveWeb(ctx context.Context, h *home.Home, port int) error {
	if !h.Config.Web {
		return core.Errorf(core.NotFound, "the dashboard is turned off; set `web = true` in config.toml")
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	last := webFront{}
	record := filepath.Join(h.DataDir(), "web.json")
	if data, err := os.ReadFile(record); err == nil && json.Unmarshal(data, &last) == nil && (port == 0 || port == last.Port) && last.private() {
		if code, err := a.loginCode(ctx, h, last.dial); err == nil {
			return a.invite(invitation{last.url(), code})
		}
	}
	tcp, err := listenLoopback(port, last.Port)
	if err != nil {
		return err
	}
	defer func() { _ = tcp.Close() }()
	dir, err := os.MkdirTemp("", "wb-web")
	if err != nil {
		return fmt.Errorf("make the dashboard's socket: %w", err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	front := webFront{Port: tcp.Addr().(*net.TCPAddr).Port, Socket: filepath.Join(dir, "socket")}
	socket, err := net.Listen("unix", front.Socket)
	if err != nil {
		return fmt.Errorf("make the dashboard's socket: %w", err)
	}
	ended := make(chan error, 1)
	go func() {
		ended <- httpserver.Serve(ctx, httpserver.Config{
			Upstream: link.Proxy(remoteOf(h).URL, link.Socket(dialer(h))), Listeners: []net.Listener{tcp, socket},
			Dashboard: httpserver.Dashboard{LoginFile: filepath.Join(h.DataDir(), "link-logins.json")},
		})
	}()
	data, _ := json.Marshal(front)
	code, err := a.loginCode(ctx, h, front.dial)
	if err == nil {
		err = errors.Join(os.WriteFile(record, data, 0o600), a.invite(invitation{front.url(), code}))
	}
	if err != nil {
		stop()
	} else if !a.json {
		fmt.Fprintln(os.Stderr, "Serving through the link; ctrl+c stops it.")
	}
	return errors.Join(err, <-ended)
}

// webFront is where a workstation's dashboard listens, or last did. Logins belong to a port.
type webFront struct {
	Port   int    `json:"port"`
	Socket string `json:"socket"`
}

func (f webFront) url() string { return "http://" + loopback(f.Port) }

func (f webFront) dial(ctx context.Context) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, "unix", f.Socket)
}

// private reports whether the socket's directory is still this user's: once it is removed, anyone can take its name.
func (f webFront) private() bool {
	info, err := os.Lstat(filepath.Dir(f.Socket))
	return err == nil && info.IsDir() && int(info.Sys().(*syscall.Stat_t).Uid) == os.Getuid()
}

func loopback(port int) string { return net.JoinHostPort(config.DefaultBind, strconv.Itoa(port)) }

func listenLoopback(asked, last int) (net.Listener, error) {
	tcp, err := net.Listen("tcp", loopback(cmp.Or(asked, last, config.DefaultPort)))
	if err != nil && asked == 0 {
		tcp, err = net.Listen("tcp", loopback(0))
	}
	if err != nil {
		return nil, core.Errorf(core.Conflict, "%v; choose another port with --port", err)
	}
	return tcp, nil
}
