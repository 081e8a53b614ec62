package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/home"
	"wb/internal/snapshot"
)

// workbench is a throwaway workbench, run by the binary under test.
type workbench struct {
	shape
	dir, binary string
	home        *home.Home
	// The rest are set once it runs. owner calls over the socket.
	owner       *client.Client
	url, secret string
	server      *process.Process
	// firstOverview is how long one took that was asked for at once, while the server read every task's outline.
	firstOverview time.Duration
}

func (r *run) newWorkbench() (*workbench, error) {
	dir, err := os.MkdirTemp(r.dir, "w")
	if err != nil {
		return nil, err
	}
	w := &workbench{dir: dir, binary: r.binary}
	w.home, err = home.Init(filepath.Join(dir, "home"), home.Changes{Port: new(0), Directories: []string{dir}})
	return w, err
}

// startFrom starts a server and a bridge on a copy of a seeded database.
func (w *workbench) startFrom(ctx context.Context, s shape, seed string) error {
	w.shape = s
	self, err := os.Executable()
	if err != nil {
		return err
	}
	config, err := os.ReadFile(w.home.ConfigFile())
	if err != nil {
		return err
	}
	config = fmt.Appendf(config, "\n[hosts]\n%s = { kind = \"acp\", command = %q, args = [%q] }\n", hostName, self, hostArgument)
	err = errors.Join(
		os.WriteFile(w.home.ConfigFile(), config, 0o600),
		copyFile(seed, w.home.Database()),
		// A recent snapshot puts off the hourly one, and the marker the cockpit's first-run dialog.
		os.MkdirAll(w.home.Snapshots(), 0o700),
		os.WriteFile(snapshot.Path(w.home.Snapshots(), snapshot.Hourly, time.Now()), nil, 0o600),
		os.WriteFile(filepath.Join(w.home.Dir, "set-up"), nil, 0o600),
	)
	if err != nil {
		return err
	}
	if err := w.up(ctx); err != nil {
		return err
	}
	var overview core.Overview
	w.firstOverview, err = timeOf(func() (err error) {
		overview, err = client.Call(ctx, w.owner, api.Overview, core.OverviewQuery{})
		return err
	})
	if err == nil && (overview.Tasks.Total != s.tasks || overview.Tasks.Ready == 0 || len(overview.Sessions) != s.sessions || overview.Seq < 10*int64(s.tasks)) {
		err = fmt.Errorf("it has %+v, %d sessions and %d events; delete %s", overview.Tasks, len(overview.Sessions), overview.Seq, seed)
	}
	return err
}

func (w *workbench) up(ctx context.Context, flags ...string) error {
	_, err := output(w.command(w.binary, append([]string{"up"}, flags...)...))
	if err != nil {
		// Some part of it may be running.
		return errors.Join(err, w.command(w.binary, "down").Run())
	}
	return w.awaitServer(ctx)
}

// awaitServer connects to a server that has been started.
func (w *workbench) awaitServer(ctx context.Context) (err error) {
	w.owner = client.New(client.Config{Dial: w.home.Dial, Secret: w.ownSecret})
	if w.secret, err = home.ReadSecret(w.home.TokenFile(core.OwnerTokenName)); err != nil {
		return err
	}
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		status, err := client.Call(ctx, w.owner, api.Status, core.None{})
		if core.CodeOf(err) != core.Unreachable || time.Now().After(deadline) {
			w.url, w.server = status.URL, &process.Process{Pid: int32(status.PID)}
			return err
		}
	}
}

func (w *workbench) ownSecret() (string, error) { return w.secret, nil }

// overTCP gives a client with connections of its own, which acts as a session unless that is empty.
func (w *workbench) overTCP(session string) *client.Client {
	return client.New(client.Config{URL: w.url, Secret: w.ownSecret, Session: session})
}

// emptyRequest is the baseline of the rows that time a request.
func (w *workbench) emptyRequest(ctx context.Context) *subject {
	health := api.Endpoint[core.None, core.None]{Method: http.MethodGet, Path: api.PathHealth}
	return request(ctx, w, "an empty request", health, core.None{}, func(core.None) bool { return true })
}

// request times a call. An answer that is not sound ends the run.
func request[In, Out any](ctx context.Context, w *workbench, name string, endpoint api.Endpoint[In, Out], in In, sound func(Out) bool) *subject {
	return &subject{name: name, run: func() (time.Duration, error) {
		return timeOf(func() error {
			out, err := client.Call(ctx, w.owner, endpoint, in)
			if err == nil && !sound(out) {
				err = fmt.Errorf("the answer is not what the workbench holds: %.300s", fmt.Sprintf("%+v", out))
			}
			return err
		})
	}}
}

func (w *workbench) close() error {
	if w.owner != nil {
		w.owner.Close()
		if _, err := output(w.command(w.binary, "down")); err != nil {
			return err
		}
	}
	return os.RemoveAll(w.dir)
}

// command gives a program none of the caller's settings, and a PATH as long as the caller's that
// leads to no program, since a search of PATH is a part of some libraries' start-up.
func (w *workbench) command(program string, args ...string) *exec.Cmd {
	var path []string
	for i := range filepath.SplitList(os.Getenv("PATH")) {
		path = append(path, filepath.Join(w.dir, fmt.Sprint("path", i)))
	}
	cmd := exec.Command(program, args...)
	cmd.Dir = w.dir
	cmd.Env = []string{"HOME=" + w.dir, "WB_HOME=" + w.home.Dir, "PATH=" + strings.Join(path, ":"), "TERM=xterm-256color", "LANG=C.UTF-8"}
	return cmd
}

// copyFile also syncs the copy, or the first timed fsync would wait for it.
func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	copied, err := os.OpenFile(to, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, source)
	return errors.Join(err, copied.Sync(), copied.Close())
}
