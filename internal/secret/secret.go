// Package secret masks credentials in text that is about to leave the workstation.
//
// It knows shapes and given values. A password in prose passes.
package secret

import (
	"regexp"
	"slices"
	"strings"
)

// Mark stands where a secret was.
const Mark = "[masked by wb]"

// A shape is a prefix, which is plain text so that looking for it is fast, and what follows it.
type shape struct {
	prefix string
	// body matches what follows. Its group is the secret; with none, the prefix is part of the secret.
	body *regexp.Regexp
	// shortest is the least that must follow, unless the text may yet go on.
	shortest int
}

// Masker masks text. It is safe for concurrent use.
type Masker struct {
	shapes []shape
	values []string
}

// New returns a Masker of the known shapes.
func New() *Masker {
	m := &Masker{}
	add := func(body string, shortest int, prefixes ...string) {
		compiled := regexp.MustCompile("^(?:" + body + ")")
		for _, prefix := range prefixes {
			m.shapes = append(m.shapes, shape{prefix, compiled, shortest})
		}
	}
	add(`[\w-]+`, 20, "sk-", "github_pat_", "glpat-", "xoxa-", "xoxb-", "xoxp-", "xoxs-", "xapp-", "pypi-AgE")
	add(`[\w-]+`, 35, "AIza")
	add(`[A-Za-z0-9]+`, 20, "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "sk_live_", "rk_live_")
	add(`[A-Za-z0-9]+`, 30, "hf_", "npm_", "gsk_", "xai-", "wb_")
	add(`[A-Z0-9]+`, 16, "AKIA", "ASIA")
	add(`[\w-]+(?:\.[\w-]+\.[\w-]+|\.[\w-]*\.?$|$)`, 30, "eyJ")
	add(`([\w.~+/-]+=*)`, 20, "Bearer ", "bearer ", "Authorization: Basic ")
	add(`["']?\s?[=:]\s?["']?([\w+/.~-]+=*)`, 18, "_KEY", "_TOKEN", "_SECRET", "PASSWORD", "secret_access_key", "api_key")
	add(`[^\s/:@]*:([^\s/@]+)@|[^\s/:@]*:(\d*[^\s/@\d).,;][^\s/@]*)$`, 0, "://")
	// Only the lines of a key are taken, so that a header cannot hide the rest of a command.
	add(`[A-Z ]*PRIVATE KEY[A-Z ]*-----((?:(?:\s|\\n)+[A-Za-z0-9+/=]{16,})*(?:(?:\s|\\n)+[A-Za-z0-9+/=]*(?:\s|\\n)*(?:-----END|-*[EN]*$))?)`, 0, "-----BEGIN ")
	return m
}

// With returns a Masker that also masks the values of env's credentials.
func (m *Masker) With(env []string) *Masker {
	const shortest = 12 // Anything shorter would be found in ordinary text.
	with := &Masker{shapes: m.shapes, values: slices.Clone(m.values)}
	for _, variable := range env {
		name, value, _ := strings.Cut(variable, "=")
		named := func(suffix string) bool { return strings.HasSuffix(name, suffix) }
		if len(value) >= shortest && value[0] != '/' && slices.ContainsFunc([]string{"KEY", "TOKEN", "SECRET", "PASSWORD"}, named) {
			with.values = append(with.values, value)
		}
	}
	return with
}

// Text masks a finished text.
func (m *Masker) Text(text string) string { return m.mask(text, false) }

// Unfinished masks a text that may end in the middle of a secret.
func (m *Masker) Unfinished(text string) string { return m.mask(text, true) }

func (m *Masker) mask(text string, unfinished bool) string {
	for _, value := range m.values {
		text = strings.ReplaceAll(text, value, Mark)
		const telling = 4
		for n := len(value) - 1; unfinished && n >= telling; n-- {
			if head, cut := strings.CutSuffix(text, value[:n]); cut {
				text = head + Mark
				break
			}
		}
	}
	for _, s := range m.shapes {
		text = s.mask(text, unfinished)
	}
	return text
}

func (s shape) mask(text string, unfinished bool) string {
	var out strings.Builder
	copied := 0
	for at := 0; ; {
		i := strings.Index(text[at:], s.prefix)
		if i < 0 {
			break
		}
		start := at + i
		at = start + len(s.prefix)
		wholeWord := s.body.NumSubexp() == 0
		if wholeWord && start > 0 && inWord(text[start-1]) && !strings.HasSuffix(text[:start], `\n`) {
			continue
		}
		match := s.body.FindStringSubmatchIndex(text[at:])
		if match == nil || match[1] < s.shortest && (!unfinished || at+match[1] < len(text)) {
			continue
		}
		end := at + match[1]
		for group := 2; group < len(match); group += 2 {
			if match[group] >= 0 {
				start, end = at+match[group], at+match[group+1]
			}
		}
		if start < end {
			out.WriteString(text[copied:start] + Mark)
			copied, at = end, end
		}
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}

func inWord(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9'
}
