package home

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"wb/core"
)

// Named gives the directory that WB_HOME or a workbench's name stands for, whether or not it
// exists. It is empty if neither is given.
func Named(name string) (string, error) {
	if dir := os.Getenv("WB_HOME"); dir != "" {
		if name != "" && name != filepath.Base(dir) {
			return "", core.Errorf(core.Invalid, "-w names %s, but WB_HOME is %s; use only one of them", name, dir)
		}
		return filepath.Abs(dir)
	}
	if name == "" {
		return "", nil
	}
	if name != plainName(name) {
		return "", core.Errorf(core.Invalid, "%q cannot name a workbench: use letters and digits, with . _ or - between them", name)
	}
	state, err := stateDir()
	return filepath.Join(state, name), err
}

// Unused gives a directory for a new workbench, named after its project.
func Unused(project Project) (string, error) {
	state, err := stateDir()
	if err != nil {
		return "", err
	}
	name := plainName(filepath.Base(project.Root))
	if name == "" || project.TooWide() {
		name = "default"
	}
	dir := filepath.Join(state, name)
	for n := 2; ; n++ {
		// A process that got there first for the same project has made the home that is wanted.
		other, err := Open(dir)
		if errors.Is(err, fs.ErrNotExist) || err == nil && (other.depth(project) > 0 || project.TooWide() && n == 2) {
			return dir, nil
		}
		if err != nil && core.CodeOf(err) != core.Invalid {
			return "", err
		}
		dir = filepath.Join(state, name+"-"+strconv.Itoa(n))
	}
}

// Survey is the user's workbenches, as seen from one project.
type Survey struct {
	All []*Home
	// Match is the one whose projects hold the project most closely, or nil.
	Match *Home
}

// Look reads every workbench's config. One that cannot be read is an error only if no other
// matches, since it may then be the one that is meant.
func Look(project Project) (Survey, error) {
	var survey Survey
	state, err := stateDir()
	if err != nil {
		return survey, err
	}
	entries, err := os.ReadDir(state)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return survey, fmt.Errorf("list workbenches: %w", err)
	}
	var unreadable error
	deepest := 0
	for _, entry := range entries {
		if entry.Type().IsRegular() {
			continue
		}
		h, err := Open(filepath.Join(state, entry.Name()))
		if err != nil {
			if !errors.Is(err, fs.ErrNotExist) {
				unreadable = err
			}
			continue
		}
		survey.All = append(survey.All, h)
		if depth := h.depth(project); depth > deepest {
			survey.Match, deepest = h, depth
		}
	}
	if survey.Match != nil {
		return survey, nil
	}
	return survey, unreadable
}

// Choice is the workbench that a command with no name means: the match, or the only one.
func (s Survey) Choice() (*Home, error) {
	switch {
	case s.Match != nil:
		return s.Match, nil
	case len(s.All) == 1:
		return s.All[0], nil
	case len(s.All) == 0:
		return nil, core.Errorf(core.Unreachable, "there is no workbench yet; run `wb` or `wb up` in your project")
	}
	return nil, core.Errorf(core.Invalid, "this directory belongs to no workbench; name one with -w (%s), or make one with `wb init`", strings.Join(s.Names(), ", "))
}

// Names lists the workbenches in alphabetical order.
func (s Survey) Names() []string {
	names := make([]string, len(s.All))
	for i, h := range s.All {
		names[i] = h.Name()
	}
	return names
}

// depth is the length of the longest of the home's projects that holds project, or 0.
func (h *Home) depth(project Project) int {
	longest := 0
	for _, dir := range h.Config.Projects {
		if Within(dir, project.Root) || Within(dir, project.Here) {
			longest = max(longest, len(dir))
		}
	}
	return longest
}

func stateDir() (string, error) {
	if state := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(state) {
		return filepath.Join(state, "wb"), nil
	}
	user, err := os.UserHomeDir()
	if err != nil {
		return "", core.Errorf(core.Invalid, "HOME is not set, so wb has nowhere to keep a workbench; set it, or WB_HOME")
	}
	return filepath.Abs(filepath.Join(user, ".local", "state", "wb"))
}

func plainName(text string) string {
	return strings.Trim(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '.' || r == '_' {
			return r
		}
		return '-'
	}, text), ".-")
}
