package term

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Wrap breaks harmless text into lines of at most width columns: at spaces, between Chinese
// characters, and inside a word only if it fits no line. Each line carries its own styling.
func Wrap(text string, width int) []string {
	w := wrapper{width: max(width, 2)}
	for paragraph := range strings.SplitSeq(text, "\n") {
		w.paragraph(paragraph)
	}
	return w.lines
}

type wrapper struct {
	width int
	lines []string
	// style holds the sequences in force at the start of the next line.
	style string
}

func (w *wrapper) paragraph(text string) {
	for {
		end, next := w.cut(text)
		w.emit(text[:end])
		if text = text[next:]; text == "" {
			return
		}
	}
}

// cut finds where the first line of text ends, and where the next begins.
func (w *wrapper) cut(text string) (end, next int) {
	used, canBreak, started := 0, false, false
	for at := 0; at < len(text); {
		piece, columns, size, _ := ansi.DecodeSequence(text[at:], ansi.NormalState, nil)
		switch first, _ := utf8.DecodeRuneInString(piece); {
		case columns == 0:
		case piece == " ":
			if started {
				end, next, canBreak = len(strings.TrimRight(text[:at], " ")), len(text)-len(strings.TrimLeft(text[at:], " ")), false
			}
		default:
			if started && (canBreak || columns > 1) && next != at && !strings.ContainsRune("，。、；：？！）」』》”,.;:?!)", first) {
				end, next = at, at
			}
			canBreak, started = columns > 1 && !strings.ContainsRune("（「『《“", first), true
		}
		if used += columns; used > w.width && at > 0 {
			if next == 0 {
				return at, at
			}
			return end, next
		}
		at += max(size, 1)
	}
	return len(text), len(text)
}

func (w *wrapper) emit(line string) {
	opening := w.style
	for _, rest := range strings.Split(line, "\x1b[")[1:] {
		if codes, _, _ := strings.Cut(rest, "m"); codes == "" || codes == "0" {
			w.style = ""
		} else {
			w.style += "\x1b[" + codes + "m"
		}
	}
	if w.style != "" {
		line += ansi.ResetStyle
	}
	w.lines = append(w.lines, opening+line)
}
