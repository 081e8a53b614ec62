package notify

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"wb/core"
	"wb/internal/i18n"
	"wb/internal/secret"
)

// Message is a digest in words. It has at least one line.
type Message struct {
	Title string
	Lines []Line
}

// Line is one line of plain text that can mention nobody, and the page that it is about.
type Line struct{ Text, Link string }

// Describe puts a digest into words.
func Describe(words *i18n.Words, digest core.Digest) Message {
	m := Message{Title: harmless("wb · " + digest.Workbench)}
	if digest.Test {
		m.Lines = append(m.Lines, Line{words.T("channel.test"), digest.Link})
	}
	for _, item := range masked(digest).Items {
		parts := []string{strings.TrimSpace(i18n.Name(words, "notice", item.Kind) + " " + item.Subject), item.Title, item.Text}
		text := strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
		if item.From != core.SystemName {
			text += " (" + item.From + ")"
		}
		m.Lines = append(m.Lines, Line{harmless(text), item.Link})
	}
	if digest.More > 0 || len(m.Lines) == 0 {
		m.Lines = append(m.Lines, Line{words.T("channel.more", digest.More), digest.Link})
	}
	return m
}

// fitted shapes a digest, and counts the last items as "more" until it fits.
func fitted[Body any](words *i18n.Words, digest core.Digest, shape func(Message) (body Body, fits bool)) Body {
	for {
		body, fits := shape(Describe(words, digest))
		if fits || len(digest.Items) == 0 {
			return body
		}
		digest.Items, digest.More = digest.Items[:len(digest.Items)-1], digest.More+1
	}
}

func masked(digest core.Digest) core.Digest {
	masker := secret.New()
	mask := func(text string) string {
		// A text that was cut short may end in part of a secret.
		if head, cut := strings.CutSuffix(text, "…"); cut {
			return masker.Unfinished(head) + "…"
		}
		return masker.Text(text)
	}
	digest.Items = slices.Clone(digest.Items)
	for i := range digest.Items {
		item := &digest.Items[i]
		item.Title, item.Text = mask(item.Title), mask(item.Text)
	}
	return digest
}

// harmless replaces control characters, and puts a zero-width space into whatever some chat
// service reads as calling everyone.
func harmless(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
	return regexp.MustCompile(`(?i)@(everyone|here|channel|_?all)\b|<at\b`).ReplaceAllStringFunc(text, func(call string) string {
		return call[:1] + "\u200b" + call[1:]
	})
}
