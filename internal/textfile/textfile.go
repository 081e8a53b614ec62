// Package textfile reads text as editors save it.
package textfile

import (
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"wb/core"
)

// NewReader gives UTF-8, or UTF-16 that has a byte order mark, as UTF-8 without one. Other bytes are an error.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator))
}

// Read gives UTF-8, or UTF-16 that has a byte order mark, as text with LF line ends. Other bytes
// are refused rather than replaced, and reading stops as soon as the text passes limit bytes.
func Read(r io.Reader, name string, limit int) (string, error) {
	text, err := io.ReadAll(io.LimitReader(NewReader(r), int64(limit)+1))
	switch {
	case err != nil:
		return "", core.Errorf(core.Invalid, "%s cannot be read as text (%v); wb reads files saved as UTF-8", name, err)
	case len(text) > limit:
		return "", core.Errorf(core.TooLarge, "%s is past the limit of %d MiB", name, limit>>20)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n"), nil
}

// QuoteLine gives the start of a line for an error message, counting from 1. Quoting shows the tab
// or no-break space that a parser stumbled on, and that an editor hides.
func QuoteLine(text string, number int) string {
	for line := range strings.SplitSeq(text, "\n") {
		if number--; number == 0 {
			return fmt.Sprintf("%.80q", line)
		}
	}
	return `""`
}
