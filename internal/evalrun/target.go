package evalrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/definition"
	"wb/internal/eval"
)

// skillAgent is the agent that a skill is tested in.
const skillAgent = "skill-under-test"

// target is the definition that a suite tests.
type target struct {
	definition.Parsed
	// preface comes before each message.
	preface string
}

func (t target) label() string {
	return strings.TrimSpace(fmt.Sprint(t.Kind, " ", t.Name, " ", t.Folder))
}

// beside lists where a suite's path may lead: from the suite's folder, or from the one above it.
func (r *Run) beside(path string) []string {
	if filepath.IsAbs(path) {
		return []string{filepath.Clean(path)}
	}
	dir := filepath.Dir(r.SuiteFile)
	return []string{filepath.Join(dir, path), filepath.Join(dir, "..", path)}
}

func (r *Run) findTarget() (target, error) {
	wanted, library := r.Suite.Target, definition.For(r.Settings, os.Getenv)
	kind, skill := core.DefinitionKind(wanted.Type), string(wanted.Skill)
	var found []definition.Parsed
	if wanted.Path == "" {
		for _, folder := range library.Folders() {
			if d := library.Parse(folder); d.Kind == kind && strings.EqualFold(d.Name, cmp.Or(string(wanted.Name), skill)) {
				found = append(found, d)
			}
		}
	} else {
		for _, dir := range r.beside(string(wanted.Path)) {
			dirs := []string{dir}
			if kind == core.DefinitionSkill && skill != "" {
				dirs = []string{filepath.Join(dir, "skills", skill), filepath.Join(dir, skill), dir}
			}
			for _, dir := range dirs {
				if folder := definition.ReadFolder(kind, library.ScopeOf(dir), dir); folder.HasMainFile() {
					found = append(found, library.Parse(folder))
				}
			}
		}
	}
	if len(found) == 0 {
		return target{}, core.Errorf(core.NotFound, "%s: there is no %s at or named %q; a path is relative to the suite, and leads to the folder of the %s.md",
			r.SuiteFile, kind, cmp.Or(wanted.Path, wanted.Name, wanted.Skill), strings.ToUpper(string(kind)))
	}
	t := target{Parsed: found[0]}
	if kind != core.DefinitionSkill && skill != "" {
		t.preface = "Use the skill " + skill + ".\n\n"
	}
	// It is about to be linked into a project, and must keep the trust that it has.
	r.Settings.TrustProjectMCP = r.Settings.TrustProjectMCP || t.Scope == core.ScopeUser
	return t, t.Fault()
}

// install puts the target in a project, with the skills that it has beside it.
func (t target) install(project string) error {
	if t.Scope == core.ScopeBuiltin {
		return nil
	}
	shelf := filepath.Join(project, ".wb")
	if t.Kind == core.DefinitionSkill {
		dir := filepath.Join(shelf, "agents", skillAgent)
		text := fmt.Sprintf("Follow the skill %s, whose files are in %s. This is its text:\n\n%s\n", t.Name, t.Folder, t.Files[0].Text)
		return cmp.Or(os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, "AGENT.md"), []byte(text), 0o600))
	}
	dir := filepath.Join(shelf, string(t.Kind)+"s")
	err := cmp.Or(os.MkdirAll(dir, 0o700), os.Symlink(t.Folder, filepath.Join(dir, t.Name)))
	if parent := filepath.Dir(t.Folder); err == nil && filepath.Base(parent) == filepath.Base(dir) {
		err = os.Symlink(filepath.Join(filepath.Dir(parent), "skills"), filepath.Join(shelf, "skills"))
	}
	return err
}

// A starter starts the sessions of a play, and gives the one that takes the message.
type starter func(ctx context.Context, c *client.Client, directory string) (core.Session, error)

func (r *Run) startTarget(ctx context.Context, c *client.Client, directory string) (core.Session, error) {
	if _, err := client.Call(ctx, c, api.DefinitionList, core.DefinitionList{Fresh: true}); err != nil {
		return core.Session{}, err
	}
	t, model := r.target, string(r.Suite.Sampling.Model)
	if t.Kind == core.DefinitionCrew {
		crew, err := client.Call(ctx, c, api.CrewUp, core.CrewUp{ID: t.Name, Host: r.Host, Model: model, Directory: directory})
		if err != nil {
			return core.Session{}, err
		}
		return crew.Members[0].Session, nil
	}
	in := core.SessionNew{Name: "target", Agent: t.Name, Host: r.Host, Model: model, Role: string(core.RoleExecutor), Directory: directory, Guest: true}
	if t.Kind == core.DefinitionSkill {
		in.Agent = skillAgent
	}
	return client.Call(ctx, c, api.SessionNew, in)
}

func startHost(host, model string) starter {
	return func(ctx context.Context, c *client.Client, directory string) (core.Session, error) {
		return client.Call(ctx, c, api.SessionNew, core.SessionNew{Name: "judge", Host: host, Model: model, Role: string(core.RoleExecutor), Directory: directory, Guest: true})
	}
}

func (r *Run) fixture(source string) (string, os.FileInfo, error) {
	for _, path := range r.beside(source) {
		if info, err := os.Stat(path); err == nil && (info.IsDir() || info.Mode().IsRegular()) {
			return path, info, nil
		}
	}
	return "", nil, core.Errorf(core.NotFound, "%s: there is no file or folder %q; a source is relative to the suite", r.SuiteFile, source)
}

// checkFixtures finds a missing file before any model is paid for.
func (r *Run) checkFixtures() error {
	for _, c := range r.Suite.Cases {
		for _, file := range c.Context.Files {
			if _, _, err := r.fixture(string(file.Source)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Run) copyFixtures(c *eval.Case, work string) error {
	for _, file := range c.Context.Files {
		source, info, err := r.fixture(string(file.Source))
		to := filepath.Join(work, string(file.Target))
		if err == nil && info.IsDir() {
			err = os.CopyFS(to, os.DirFS(source))
		} else if err == nil {
			content, unread := os.ReadFile(source)
			err = errors.Join(unread, os.MkdirAll(filepath.Dir(to), 0o700), os.WriteFile(to, content, info.Mode().Perm()|0o600))
		}
		if err != nil {
			return fmt.Errorf("copy %s into the workspace: %w", file.Source, err)
		}
	}
	return nil
}
