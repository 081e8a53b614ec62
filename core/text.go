package core

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Limits on input. Each is refused with TooLarge.
const (
	MaxTextBytes    = 1 << 20
	MaxRequestBytes = 16 << 20
	maxTitleChars   = 500
	maxNameChars    = 64
	maxListItems    = 1000
	maxSummaryChars = 200
	maxReasonChars  = 2000
)

// set stores a cleaned value, if there is one.
func set[T any](field, value *T, name string, clean func(string, T) (T, error)) (err error) {
	if value != nil {
		*field, err = clean(name, *value)
	}
	return err
}

func withinListLimit(what string, count int) error {
	if count > maxListItems {
		return Errorf(TooLarge, "%d %s are too many; the limit is 1,000", count, what)
	}
	return nil
}

// cleanText gives text as it is stored: with LF line ends, and no byte order mark or blank margin.
func cleanText(field, text string) (string, error) {
	if len(text) > MaxTextBytes {
		return "", Errorf(TooLarge, "%s is %d bytes; the limit is 1 MiB, so put it in a file and name the file", field, len(text))
	}
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	return strings.TrimRightFunc(strings.TrimLeft(text, "\n"), unicode.IsSpace), nil
}

func requiredText(field, text string) (string, error) {
	text, err := cleanText(field, text)
	if err == nil && text == "" {
		err = Errorf(Invalid, "%s is required and cannot be blank", field)
	}
	return text, err
}

var lineEndsToSpaces = strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ")

// cleanLine gives text as one line of bounded length.
func cleanLine(field, text string) (string, error) {
	text = strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))
	if n := utf8.RuneCountInString(text); n > maxTitleChars {
		return "", Errorf(TooLarge, "%s is %d characters; the limit is %d", field, n, maxTitleChars)
	}
	return lineEndsToSpaces.Replace(text), nil
}

// cleanLines cleans each item, and drops blank and repeated ones.
func cleanLines(field string, items []string) ([]string, error) {
	if err := withinListLimit(field, len(items)); err != nil {
		return nil, err
	}
	lines := []string{}
	for _, item := range items {
		line, err := cleanLine(field, item)
		if err != nil {
			return nil, err
		}
		if line != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines, nil
}

// cleanName accepts a name that needs no quoting in a shell, a path or a URL's segment.
func cleanName(noun, name string) (string, error) {
	name = strings.TrimSpace(name)
	if name == "" {
		return "", Errorf(Invalid, "a %s needs a name", noun)
	}
	if utf8.RuneCountInString(name) > maxNameChars {
		return "", Errorf(TooLarge, "a %s name is limited to %d characters", noun, maxNameChars)
	}
	for i, r := range name {
		inner := i > 0 && (strings.ContainsRune("._-+@", r) || unicode.IsMark(r))
		if !inner && !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return "", Errorf(Invalid, "%q cannot name a %s: start with a letter or digit, then use letters, digits and . _ - + @", name, noun)
		}
	}
	return name, nil
}

// parseChoice reads one of a fixed set of words, in any letter case.
func parseChoice[T ~string](field, text string, choices ...T) (T, error) {
	names := make([]string, len(choices))
	for i, choice := range choices {
		if strings.EqualFold(strings.TrimSpace(text), string(choice)) {
			return choice, nil
		}
		names[i] = string(choice)
	}
	return "", Errorf(Invalid, "%q is not a %s; use one of %s", clip(text, 40), field, strings.Join(names, ", "))
}

// clip gives the start of text on one line, in at most limit characters.
func clip(text string, limit int) string {
	var line []rune
	gap := false
	for _, r := range text {
		if unicode.IsSpace(r) {
			gap = len(line) > 0
			continue
		}
		if gap {
			line, gap = append(line, ' '), false
		}
		if line = append(line, r); len(line) > limit {
			return string(line[:limit-1]) + "…"
		}
	}
	return string(line)
}

// parseChoices reads words given one by one or with commas between them.
func parseChoices[T ~string](field string, texts []string, choices ...T) ([]T, error) {
	var chosen []T
	for _, text := range splitList(texts) {
		choice, err := parseChoice(field, text, choices...)
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, choice)
	}
	return chosen, nil
}

// splitList gives the words in texts, which commas or spaces part.
func splitList(texts []string) []string {
	return strings.FieldsFunc(strings.Join(texts, ","), func(r rune) bool { return r == ',' || r == '，' || r == '、' || unicode.IsSpace(r) })
}

// either writes choices as "a, b or c".
func either[T ~string](choices []T) string {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	last := len(words) - 1
	return strings.TrimPrefix(strings.Join(words[:last], ", ")+" or "+words[last], " or ")
}

// joinNonBlank writes "a: b", or whichever of them there is.
func joinNonBlank(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + ": " + b
}
