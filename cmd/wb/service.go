package main

import (
	"cmp"
	"context"
	"os"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/daemon"
	"wb/internal/home"
	"wb/internal/service"
)

func (a *app) serviceCommand() *cobra.Command {
	return noun("service", "Have systemd or launchd keep the server or the bridge running", a.serviceInstall(), a.serviceStatus(), a.serviceUninstall())
}

// serviceOf passes on only the variables that say where programs and their settings are: a service's file is no place for a key.
func serviceOf(h *home.Home, process string) service.Service {
	node, _ := os.Hostname()
	run := background(h, process)
	env := []string{"WB_HOME=" + h.Dir, daemon.LogVariable + "=" + run.Log}
	for _, name := range []string{"PATH", "LANG", "SLURM_CONF", "CODEX_HOME", "CLAUDE_CONFIG_DIR", "XDG_CONFIG_HOME", "XDG_STATE_HOME"} {
		if value := os.Getenv(name); value != "" {
			env = append(env, name+"="+value)
		}
	}
	return service.Service{
		Name: "wb-" + h.Name() + "-" + process, Description: "wb " + process + " of workbench " + h.Name(),
		Command: run.Command, Env: env, Log: run.Log, Node: node,
	}
}

// serviceVerb gives act the processes that are named: with none, both.
func (a *app) serviceVerb(cmd *cobra.Command, act func(ctx context.Context, h *home.Home, processes []string) error) *cobra.Command {
	cmd.Use += " [server|bridge]"
	cmd.ValidArgs = []string{serverProcess, bridgeProcess}
	cmd.RunE = func(cmd *cobra.Command, processes []string) error {
		h, err := a.personsHome(cmd)
		if err != nil {
			return err
		}
		if len(processes) == 0 {
			processes = cmd.ValidArgs
		} else if processes[0] != serverProcess && processes[0] != bridgeProcess {
			return core.Errorf(core.Invalid, "there is no service called %q; use server or bridge", processes[0])
		}
		if node := h.Elsewhere(); node != "" {
			return core.Errorf(core.Conflict, "workbench %s runs on %s; manage its services there", h.Name(), node)
		}
		return act(cmd.Context(), h, processes)
	}
	return cmd
}

func (a *app) serviceInstall() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Install your own service; it needs no sudo",
		Long: `Install your own service: a systemd user unit or, for the bridge on macOS, a launchd agent.
With no name it is the server's, or after "wb connect" the bridge's.`,
		Example: `wb service install --start
wb service install bridge`,
	}
	start := cmd.Flags().Bool("start", false, "start it now, in place of one that is running")
	return a.serviceVerb(cmd, func(ctx context.Context, h *home.Home, processes []string) error {
		process := processes[0]
		if len(processes) > 1 && (h.Connected() || runtime.GOOS == "darwin") {
			process = bridgeProcess
		}
		if process == serverProcess && runtime.GOOS == "darwin" {
			return core.Errorf(core.Unsupported, "on macOS only the bridge can be a service; `wb up` starts the server")
		}
		if err := cmp.Or(mayRun(h, process), h.InstallBinary()); err != nil {
			return err
		}
		// A service that cannot be enabled must not cost the process that is running.
		if err := serviceOf(h, process).Install(ctx, false); err != nil {
			return err
		}
		if *start {
			if err := handOver(ctx, h, process); err != nil {
				return err
			}
		}
		return a.showServices(ctx, h, []string{process})
	})
}

// handOver holds the turn, so that no link starts a server between the two steps.
func handOver(ctx context.Context, h *home.Home, process string) error {
	done, err := takeTurn(h, "up")
	if err != nil {
		return err
	}
	defer done()
	if _, err := background(h, process).Stop(ctx); err != nil {
		return err
	}
	if err := serviceOf(h, process).Install(ctx, true); err != nil {
		return err
	}
	for deadline := time.Now().Add(30 * time.Second); !running(h, process); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			return core.Errorf(core.Unreachable, "the service was started, but the %s is not running; see `wb logs %[1]s`", process)
		}
	}
	return nil
}

func (a *app) serviceStatus() *cobra.Command {
	return a.serviceVerb(&cobra.Command{
		Use: "status", Short: "Say whether a service runs, and whether it will outlive logout", Example: "wb service status",
	}, a.showServices)
}

func (a *app) serviceUninstall() *cobra.Command {
	cmd := &cobra.Command{Use: "uninstall", Short: "Stop and remove the services; the workbench stays", Example: "wb service uninstall"}
	return a.serviceVerb(cmd, func(ctx context.Context, h *home.Home, processes []string) error {
		for _, process := range processes {
			if err := serviceOf(h, process).Uninstall(ctx); err != nil {
				return err
			}
		}
		return a.showServices(ctx, h, processes)
	})
}

func (a *app) showServices(ctx context.Context, h *home.Home, processes []string) error {
	list := core.List[service.State]{Total: len(processes)}
	for _, process := range processes {
		state, err := serviceOf(h, process).State(ctx)
		if err != nil {
			return err
		}
		list.Items = append(list.Items, state)
	}
	return a.print(list, func() {
		for i, state := range list.Items {
			if state.Installed {
				a.out.field(processes[i], state.Running+"\n"+state.File+"\n"+state.Logout)
			} else {
				a.out.field(processes[i], "not installed")
			}
		}
	})
}
