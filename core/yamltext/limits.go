package yamltext

import (
	"errors"

	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"
)

// Decoding takes about a kilobyte for each entry, and memory by the square of the depth.
const maxDepth, maxEntries = 64, 250_000

// CheckLimits refuses a text that would cost too much to decode, in words that follow its name. Depth
// is that of brackets and of lists that open on one line. An entry is an item of a list, or a field.
func CheckLimits(text string) error {
	// The lexer keeps every token, at some 200 bytes each, so ever longer beginnings are tried first.
	for length := 16 << 10; length < len(text)*2/3; length *= 2 {
		if err := checkTokens(lexer.Tokenize(text[:length])); err != nil {
			return err
		}
	}
	return checkTokens(lexer.Tokenize(text))
}

func checkTokens(tokens token.Tokens) error {
	brackets, lists, entries, entryMayStart := 0, 0, 0, false
	for _, t := range tokens {
		opens := t.Type == token.SequenceStartType || t.Type == token.MappingStartType
		closes := t.Type == token.SequenceEndType || t.Type == token.MappingEndType
		switch {
		case opens:
			brackets++
		case closes:
			brackets--
		case t.Type == token.SequenceEntryType, t.Type == token.MappingKeyType:
			lists++
		default:
			lists = 0
		}
		if entryMayStart && !closes || t.Type == token.SequenceEntryType || t.Type == token.MappingValueType && brackets == 0 {
			entries++
		}
		entryMayStart = opens || t.Type == token.CollectEntryType
		switch {
		case brackets+lists > maxDepth:
			return errors.New("nests more than 64 deep")
		case entries > maxEntries:
			return errors.New("holds more than 250,000 fields and list items")
		}
	}
	return nil
}
