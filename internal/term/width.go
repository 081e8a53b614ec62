package term

import (
	"sync/atomic"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// symbolWidths holds one more than the width of each symbol that has been measured.
var symbolWidths ['➿' + 1]atomic.Int32

// Width counts the columns of one line. Like all that measures here, it skips styling.
// Most lines hold nothing that can join its neighbour, and need no search for grapheme clusters.
func Width(line string) (width int) {
	for at := 0; at < len(line); {
		switch b := line[at]; {
		case b >= ' ' && b <= '~':
			width, at = width+1, at+1
		case b == ansi.ESC:
			size := styleSize(line[at:])
			if size == 0 {
				return ansi.StringWidth(line)
			}
			at += size
		default:
			r, size := utf8.DecodeRuneInString(line[at:])
			switch {
			case r >= '一' && r <= '鿿':
				width += 2
			case isSymbol(r):
				width += symbolWidth(r)
			default:
				return ansi.StringWidth(line)
			}
			at += size
		}
	}
	return width
}

// styleSize is the length of the styling sequence that an escape starts, or 0 if it starts another.
func styleSize(escape string) int {
	if len(escape) < 2 || escape[1] != '[' {
		return 0
	}
	for i := 2; i < len(escape); i++ {
		if b := escape[i]; b == 'm' {
			return i + 1
		} else if b != ';' && (b < '0' || b > '9') {
			break
		}
	}
	return 0
}

// isSymbol is true of common punctuation, and of arrows, lines, shapes and marks.
func isSymbol(r rune) bool { return r == '·' || r >= '‐' && r <= '‧' || r >= '←' && r <= '➿' }

func symbolWidth(r rune) int {
	known := &symbolWidths[r]
	if known.Load() == 0 {
		known.Store(int32(ansi.StringWidth(string(r))) + 1)
	}
	return int(known.Load()) - 1
}
