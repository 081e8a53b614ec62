package core

const maxJSONEntries = 1_000_000

// CheckJSONEntries refuses a request or a row that holds too many fields and list items. It is called before
// decoding, which takes up to hundreds of bytes for an entry that is written in three.
func CheckJSONEntries(document []byte) error {
	if len(document) <= maxJSONEntries {
		return nil
	}
	entries, inText, entryMayStart := 0, false, false
	for i := 0; i < len(document); i++ {
		switch c := document[i]; {
		case inText && c == '\\':
			i++
		case inText:
			inText = c != '"'
		case c > ' ':
			if entryMayStart && c != ']' && c != '}' {
				entries++
			}
			inText, entryMayStart = c == '"', c == '[' || c == '{' || c == ','
		}
	}
	if entries > maxJSONEntries {
		return Errorf(TooLarge, "%d fields and list items are too many; the limit is 1,000,000", entries)
	}
	return nil
}
