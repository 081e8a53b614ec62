package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// Repos are the repositories that tasks may name.
type Repos map[string]Repo

// Repo is one repository, and the only commands that a task can have run in it.
type Repo struct {
	// Path is the project directory if empty.
	Path string `toml:"path"`
	// Base is the branch that work starts from and lands on.
	Base string `toml:"base"`
	// Setup is a shell command that makes a new worktree fit for use.
	Setup string `toml:"setup"`
	// Checks are shell commands, by name.
	Checks map[string]string `toml:"checks"`
	// Timeout bounds the set-up command, and each check.
	Timeout TimeLimit `toml:"timeout"`
}

// Repo finds a repository by name, in any letter case, with its Path filled in. No name means the
// project directory: the first of Directories, with the settings of any entry that leads there.
func (c *Bridge) Repo(name string) (Repo, error) {
	project := ""
	if len(c.Directories) > 0 {
		project = c.Directories[0]
	}
	repo, known := named(c.Repos, name)
	if name == "" {
		for _, key := range slices.Backward(slices.Sorted(maps.Keys(c.Repos))) {
			if other := c.Repos[key]; other.Path == "" || other.Path == project {
				repo = other
			}
		}
	} else if !known {
		return repo, fmt.Errorf("the bridge's config.toml has no [repos.%s]; %s", name, namesOf(c.Repos))
	}
	if repo.Path == "" {
		if repo.Path = project; project == "" {
			return repo, errors.New("the bridge has no project directory; add it to `directories` in config.toml")
		}
	}
	return repo, nil
}

// Check gives the command of a check, whose name may be in any letter case.
func (r Repo) Check(name string) (string, error) {
	command, known := named(r.Checks, name)
	if !known {
		return "", fmt.Errorf("the bridge's config.toml has no check %q for %s; %s. A task names a check under [repos.NAME.checks], never a command", name, r.Path, namesOf(r.Checks))
	}
	return command, nil
}

// Limit is Timeout; 0 is for ever.
func (r Repo) Limit() time.Duration { return r.Timeout.or(30 * time.Minute) }

func named[T any](table map[string]T, name string) (value T, found bool) {
	for key, value := range table {
		if strings.EqualFold(key, name) {
			return value, true
		}
	}
	return value, false
}

func namesOf[T any](table map[string]T) string {
	if len(table) == 0 {
		return "it has none"
	}
	return "it has " + strings.Join(slices.Sorted(maps.Keys(table)), ", ")
}

func refuseTwins[T any](key string, table map[string]T) error {
	seen := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		if twin, ok := seen[strings.ToLower(name)]; ok {
			return fmt.Errorf("%s has both %s and %s, which differ only in letter case; rename one", key, twin, name)
		}
		seen[strings.ToLower(name)] = name
	}
	return nil
}

func (c *Repos) check() error {
	faults := []error{refuseTwins("repos", *c)}
	paths := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(*c)) {
		repo, key := (*c)[name], "repos."+name
		faults = append(faults, repo.Timeout.check(key+".timeout"), refuseTwins(key+".checks", repo.Checks))
		if other, ok := paths[repo.Path]; ok {
			faults = append(faults, fmt.Errorf("%s and %s are the same directory; give each its own path", other, key))
		}
		paths[repo.Path] = key
		for _, check := range slices.Sorted(maps.Keys(repo.Checks)) {
			if strings.TrimSpace(repo.Checks[check]) == "" {
				faults = append(faults, fmt.Errorf(`%s.checks.%s is blank, and would always pass; write a command such as "make test"`, key, check))
			}
		}
	}
	return errors.Join(faults...)
}

func (c *Repos) expandPaths(expand func(key string, path *string)) {
	for name, repo := range *c {
		if repo.Path != "" {
			expand("repos."+name+".path", &repo.Path)
		}
		(*c)[name] = repo
	}
}
