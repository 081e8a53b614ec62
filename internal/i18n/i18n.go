// Package i18n holds every word of wb's screens, in English and Simplified Chinese.
//
// Each part of wb keeps its words in a words_*.go file of its own, listed in catalogue. The
// tables are static data, so a command that shows no word pays nothing for them.
package i18n

import (
	"fmt"
	"strings"
)

// Language is a language of the catalogue, as a BCP 47 tag.
type Language string

// The languages.
const (
	English Language = "en"
	Chinese Language = "zh-CN"
)

// entry is one phrase. Its texts are fmt formats; %[2]s reorders arguments. An entry whose key
// ends in ".one" is the singular of the entry without that ending.
type entry struct{ key, english, chinese string }

func catalogue() [][]entry {
	return [][]entry{
		modelWords, timeWords, shellWords, tabWords, chatWords, tasksWords, decisionWords, hostWords, clusterWords,
		checkWords, transferWords, crewWords, pipelineWords, channelWords,
		reviewWords, costWords, planningWords, teamWords, fileWords,
	}
}

// Detect chooses the configured language or, if that is empty or "auto", the locale's.
func Detect(configured string, getenv func(string) string) Language {
	for _, name := range []string{configured, getenv("LC_ALL"), getenv("LC_MESSAGES"), getenv("LANG")} {
		switch name = strings.ToLower(name); {
		case name == "" || name == "auto":
		case strings.HasPrefix(name, "zh"):
			return Chinese
		default:
			return English
		}
	}
	return English
}

// Words is the catalogue in one language. It is safe for concurrent use.
type Words struct {
	language Language
	formats  map[string]string
}

// New indexes the catalogue for a language.
func New(language Language) *Words {
	return &Words{language: language, formats: Export(language)}
}

// Export gives every format of a language by its key, for a screen that is not written in Go.
func Export(language Language) map[string]string {
	formats := make(map[string]string, 512)
	for _, table := range catalogue() {
		for _, e := range table {
			formats[e.key] = e.english
			if language == Chinese {
				formats[e.key] = e.chinese
			}
		}
	}
	return formats
}

// Language is the language of the words.
func (w *Words) Language() Language { return w.language }

// T formats the phrase with this key. It gives an unknown key back as it is.
func (w *Words) T(key string, args ...any) string {
	format, ok := w.formats[key]
	if !ok {
		return key
	}
	return fmt.Sprintf(format, args...)
}

// N formats a phrase whose first argument is a count, in the singular if that is 1.
func (w *Words) N(key string, count int, args ...any) string {
	if _, ok := w.formats[key+".one"]; ok && count == 1 {
		key += ".one"
	}
	return w.T(key, append([]any{count}, args...)...)
}

// Name translates one of the model's values, whose key is GROUP.VALUE. A value from a newer server
// is given as it is, so make the result harmless before showing it.
func Name[Value ~string](w *Words, group string, value Value) string {
	if name, ok := w.formats[group+"."+string(value)]; ok {
		return name
	}
	return string(value)
}

// Actor gives the name of a session as it is, and calls the person "you".
func (w *Words) Actor(name string) string {
	if name == "owner" {
		return w.T("word.you")
	}
	return name
}
