package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"wb/core"
	"wb/internal/home"
	"wb/skill"
	"wb/tui"
)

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

// hasAgents reports whether a bridge, online or not, has brought an agent program.
func hasAgents(bridges []core.Bridge) bool {
	return slices.ContainsFunc(bridges, func(bridge core.Bridge) bool {
		return slices.ContainsFunc(bridge.Hosts, func(host core.Host) bool { return host.Available })
	})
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
