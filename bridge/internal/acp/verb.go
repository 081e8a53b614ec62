package acp

import (
	"regexp"
	"slices"
	"strings"

	"wb/skill"
)

// onlyAgentVerbs reports whether a shell command runs wb's agent verbs, joined
// by && if there are several, and nothing else. Whatever a shell would expand,
// redirect or run besides makes the answer no.
func onlyAgentVerbs(command string) bool {
	const (
		word = `(?:[\pL\pN_./:,=@%+-]|'[^']*'|"(?:[^"$\\` + "`" + `]|\\[^\n])*")+`
		call = `wb(?:[ \t]+` + word + `)+`
	)
	command = strings.TrimSpace(command)
	if !regexp.MustCompile(`^` + call + `(?:[ \t]*&&[ \t]*` + call + `)*$`).MatchString(command) {
		return false
	}
	for _, one := range regexp.MustCompile(call).FindAllString(command, -1) {
		words := strings.Join(strings.Fields(one)[1:], " ") + " "
		if !slices.ContainsFunc(skill.AgentVerbs(), func(verb string) bool { return strings.HasPrefix(words, verb+" ") }) {
			return false
		}
	}
	return true
}
