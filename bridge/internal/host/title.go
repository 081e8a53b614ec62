package host

import "strings"

// Title makes one short line of a text. It drops whole words only, so that the bridge can still
// recognise a secret and mask it.
func Title(text string) string {
	const enough = 160
	var line strings.Builder
	for word := range strings.FieldsSeq(text) {
		if line.Len() >= enough {
			return line.String() + "…"
		}
		line.WriteString(word + " ")
	}
	return strings.TrimSpace(line.String())
}
