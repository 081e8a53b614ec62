package main

import (
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/home"
)

func (a *app) initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Make a workbench for this project",
		Long: `Make a workbench for this project: a private config and random tokens. Agents may then be
started in the project. It prints the path of your token, never the token.

Running it again changes only the settings that you give. With -w NAME it joins this
project to that workbench.`,
		Example: `wb init
wb init -w papers --port 8800
wb init --bind 10.0.0.5 --hostname login1 --data-dir /scratch/wb`,
	}
	flags := cmd.Flags()
	bind := flags.String("bind", "", "serve on `IP`: loopback, or one private IPv4 address of this machine")
	port := flags.Int("port", 0, "serve on port `N`; the first free one from 8796 if absent")
	hostname := flags.String("hostname", "", "show `NAME` in the server's URL")
	dataDir := fileFlag(cmd, "data-dir", "keep the database, locks and socket in `DIR`, on a local disk")
	tlsCert := fileFlag(cmd, "tls-cert", "serve HTTPS with the PEM certificate in `FILE`")
	tlsKey := fileFlag(cmd, "tls-key", "the certificate's key is in `FILE`")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if err := a.agent.refuse("`wb init`"); err != nil {
			return err
		}
		changes := home.Changes{Bind: given(cmd, "bind", bind), Port: given(cmd, "port", port), Hostname: given(cmd, "hostname", hostname)}
		for _, path := range []*string{dataDir, tlsCert, tlsKey} {
			if *path == "" {
				continue
			}
			if *path, err = filepath.Abs(*path); err != nil {
				return err
			}
		}
		if *dataDir != "" {
			changes.DataDir = dataDir
		}
		changes.TLSCert, changes.TLSKey = given(cmd, "tls-cert", tlsCert), given(cmd, "tls-key", tlsKey)
		if *tlsCert != "" && *tlsKey != "" {
			if _, err := loadCertificate(*tlsCert, *tlsKey); err != nil {
				return err
			}
		}
		h, err := a.initHome(changes)
		if err != nil {
			return err
		}
		if err := h.CheckDisk(); err != nil && !linked(h) {
			return err
		}
		if changes.Bind != nil || changes.Port != nil || changes.Hostname != nil || changes.TLSCert != nil {
			warnIfRunning(h)
		}
		tokenFile := h.TokenFile(core.OwnerTokenName)
		result := map[string]string{"name": h.Name(), "home": h.Dir, "config_file": h.ConfigFile(), "token_file": tokenFile}
		return a.print(result, func() { a.out.line("%s", tokenFile) })
	}
	return cmd
}

// initHome makes or completes the workbench that is named or that has this project, or else a new
// one. Agents are allowed in the project, unless it is an agent that asks.
func (a *app) initHome(changes home.Changes) (*home.Home, error) {
	dir, changes, err := a.planHome(changes)
	if err != nil {
		return nil, err
	}
	return home.Init(dir, changes)
}

func (a *app) planHome(changes home.Changes) (string, home.Changes, error) {
	project, err := home.ProjectAt(".")
	if err != nil {
		return "", changes, err
	}
	dir, adopted, err := a.placeProject(project, func(home.Survey) (*home.Home, error) { return nil, nil })
	if err != nil {
		return "", changes, err
	}
	changes.Projects = adopted
	if !a.agent.inside() && !project.TooWide() && (project.Repository || adopted != nil) {
		changes.Directories = []string{project.Checkout}
	}
	return dir, changes, nil
}

// placeProject gives the home for a project, and the directories to add to that home's projects.
// Where there are workbenches and none has the project, choose picks one, or nil for a new one.
func (a *app) placeProject(project home.Project, choose func(home.Survey) (*home.Home, error)) (dir string, adopted []string, err error) {
	if a.server != "" {
		return "", nil, notLocal()
	}
	if dir, err = home.Named(a.workbench); err != nil {
		return "", nil, err
	}
	// A workbench that is named does not depend on the others being readable.
	survey, err := home.Look(project)
	if !project.TooWide() && !slices.ContainsFunc(survey.All, func(h *home.Home) bool { return slices.Contains(h.Config.Projects, project.Root) }) {
		adopted = []string{project.Root}
	}
	switch {
	case dir != "":
		return dir, adopted, nil
	case err != nil:
		return "", nil, err
	case survey.Match != nil:
		return survey.Match.Dir, nil, nil
	case len(survey.All) == 1 && !project.Repository:
		return survey.All[0].Dir, nil, nil
	case len(survey.All) > 0:
		chosen, err := choose(survey)
		if err != nil {
			return "", nil, err
		}
		if chosen != nil {
			return chosen.Dir, adopted, nil
		}
	}
	dir, err = home.Unused(project)
	return dir, adopted, err
}

func warnIfRunning(h *home.Home) {
	if running(h, serverProcess) {
		warn("the server is running; a new address takes effect after `wb restart`")
	}
}
