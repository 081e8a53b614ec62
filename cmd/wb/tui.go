package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"wb/bridge"
	"wb/core"
	"wb/internal/api"
	"wb/internal/home"
	"wb/internal/sshlink"
	"wb/skill"
	"wb/tui"
)

func (a *app) tuiCommand() *cobra.Command {
	var ascii bool
	cmd := &cobra.Command{
		Use:   "tui",
		Short: "Open the cockpit; set up and start what is missing",
		Long:  `Open the cockpit, after setting up and starting what is missing. The server and the bridge go on when you quit; "wb down" stops them.`,
		Example: `wb tui
wb tui -w papers --ascii`,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.openCockpit(cmd.Context(), ascii) },
	}
	asciiFlag(cmd, &ascii)
	return cmd
}

func (a *app) openCockpit(ctx context.Context, ascii bool) (err error) {
	if err := a.agent.refuse("the cockpit"); err != nil {
		return fmt.Errorf("%w. An agent starts with `wb brief`", err)
	}
	if !a.interactive() {
		return core.Errorf(core.Invalid, "the cockpit needs a terminal; without one use `wb up`, `wb status` and the others in `wb --help`")
	}
	config := tui.Config{ASCII: ascii}
	if a.server == "" {
		if err := a.prepareCockpit(ctx, &config); err != nil {
			return err
		}
	}
	// A wrong token or name is better said here than on a screen that can show nothing.
	if _, err := call(ctx, a, api.Status, core.None{}); err != nil {
		return err
	}
	config.Client = a.connection
	ctx, stop := untilSignal(ctx)
	defer stop()
	return tui.Run(ctx, config)
}

func (a *app) interactive() bool { return !a.json && isTerminal(os.Stdin) && isTerminal(os.Stdout) }

func (a *app) prepareCockpit(ctx context.Context, config *tui.Config) error {
	project, err := home.ProjectAt(".")
	if err != nil {
		return err
	}
	dir, adopted, err := a.placeProject(project, func(survey home.Survey) (*home.Home, error) { return a.askWorkbench(project, survey) })
	if err != nil {
		return err
	}
	if a.found, err = home.Init(dir, home.Changes{Projects: adopted}); err != nil {
		return err
	}
	h := a.found
	if !linked(h) {
		if h, err = a.offerLocalDisk(h); err != nil {
			return err
		}
		a.found = h
	}
	if err := a.start(ctx, h, false); err != nil {
		return err
	}
	config.Language, config.ASCII = h.Config.Language, config.ASCII || h.Config.ASCII
	if node := h.Elsewhere(); node != "" {
		warn("workbench %s runs on %s; following it over ssh", h.Name(), node)
		return nil
	}
	if !running(h, bridgeProcess) && !h.Connected() && !slices.ContainsFunc(findHosts(ctx, h), func(host core.Host) bool { return installed(h, host) }) {
		warn("no agent program is installed here, so no bridge was started. Where your agents are, run:\n  %s\n  wb bridge", connectLine(h))
		if config.Setup = firstRun(ctx, h, project); config.Setup != nil {
			config.Setup.Connect = connectLine(h)
		}
		return nil
	}
	// The cockpit works without a bridge, and shows that it is offline.
	if err := startProcess(ctx, h, bridgeProcess); err != nil {
		warn("%v", err)
	}
	config.Setup = firstRun(ctx, h, project)
	return nil
}

func findHosts(ctx context.Context, h *home.Home) []core.Host {
	return bridge.FindHosts(ctx, h.Config.Bridge, anonymousEnv())
}

// installed is also true of a host that is there and does not work, which deserves to be told why.
func installed(h *home.Home, host core.Host) bool {
	settings, named := h.Config.Hosts[host.Name]
	_, notOnPath := exec.LookPath(host.Name)
	return host.Available || !settings.Disabled && (named || notOnPath == nil)
}

// connectLine is what a workstation runs to reach this workbench.
func connectLine(h *home.Home) string {
	node, _ := os.Hostname()
	address := url.URL{Scheme: "ssh", Host: cmp.Or(h.Config.Hostname, node), Path: "/" + h.Name()}
	if name := os.Getenv("USER"); name != "" {
		address.User = url.User(name)
	}
	return "wb connect " + sshlink.Quote(address.String())
}

// offerLocalDisk moves a new workbench's data off a shared home, if the person agrees.
func (a *app) offerLocalDisk(h *home.Home) (*home.Home, error) {
	disk, local := home.FilesystemAt(h.DataDir()), h.LocalDataDir()
	if !disk.Shared || h.HasDatabase() || home.FilesystemAt(local).Shared {
		return h, nil
	}
	a.out.line("%s is on %s, where a database can be corrupted.", h.DataDir(), disk.Name)
	a.out.line("wb can keep it in %s, on this machine's disk. The config and hourly snapshots stay", local)
	a.out.line("in your home, since a site may clean that directory while wb is not running.")
	if !a.confirm("Keep the database there?") {
		return h, nil
	}
	return home.Init(h.Dir, home.Changes{DataDir: &local})
}

// confirm takes enter for yes. With no terminal the answer is no.
func (a *app) confirm(question string) bool {
	if !a.interactive() || a.agent.inside() {
		return false
	}
	fmt.Fprint(a.out.w, question, " [Y/n] ")
	if a.out.flush() != nil {
		return false
	}
	answers := bufio.NewScanner(os.Stdin)
	return answers.Scan() && slices.Contains([]string{"", "y", "yes"}, strings.ToLower(strings.TrimSpace(answers.Text())))
}

func (a *app) askWorkbench(project home.Project, survey home.Survey) (*home.Home, error) {
	a.out.line("%s belongs to no workbench yet.", project.Root)
	rows := [][]cell{{a.out.id("  enter"), {text: "make a new one"}, {}}}
	for i, h := range survey.All {
		rows = append(rows, []cell{a.out.id(fmt.Sprint("  ", i+1)), {text: "join " + h.Name()}, a.out.muted(join(h.Config.Projects))})
	}
	a.out.table(rows)
	for answers := bufio.NewScanner(os.Stdin); ; {
		fmt.Fprint(a.out.w, "Which? ")
		if err := a.out.flush(); err != nil {
			return nil, err
		}
		if !answers.Scan() {
			return nil, core.Errorf(core.Invalid, "no workbench was chosen, and nothing was changed")
		}
		answer := strings.TrimSpace(answers.Text())
		if answer == "" {
			return nil, nil
		}
		if i := slices.Index(survey.Names(), answer); i >= 0 {
			return survey.All[i], nil
		}
		if n, err := strconv.Atoi(answer); err == nil && n >= 1 && n <= len(survey.All) {
			return survey.All[n-1], nil
		}
	}
}

// firstRun gives the set-up to offer, or nil once it has been done for this repository.
func firstRun(ctx context.Context, h *home.Home, project home.Project) *tui.Setup {
	marker := filepath.Join(h.Dir, "set-up")
	allowed := h.Allows(project.Here)
	if _, err := os.Stat(marker); err == nil && (allowed || !project.Repository) {
		return nil
	}
	files, err := skill.Files(os.Getenv)
	if err != nil {
		warn("the skill cannot be installed: %v", err)
	}
	if allowed && len(files) == 0 {
		return nil
	}
	setup := &tui.Setup{Directory: project.Checkout, Hosts: findHosts(ctx, h)}
	for _, file := range files {
		setup.Files = append(setup.Files, file.Path)
	}
	var changes home.Changes
	if !allowed {
		setup.Files, changes.Directories = append(setup.Files, h.ConfigFile()), []string{project.Checkout}
	}
	setup.Apply = func(context.Context) error {
		if _, err := home.Init(h.Dir, changes); err != nil {
			return err
		}
		if _, err := skill.Install(os.Getenv); err != nil {
			return err
		}
		return os.WriteFile(marker, nil, 0o600)
	}
	return setup
}
