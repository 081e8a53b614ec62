package importer

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sort"
	"strings"

	"golang.org/x/text/encoding"

	"wb/core"
	"wb/internal/textfile"
)

// stream reads JSON objects that follow each other, however they are laid out, or one array of them.
func (t translation) stream(from io.Reader, name string, size int64) error {
	text := bufio.NewReaderSize(textfile.NewReader(&meter{from: from, name: name, size: size, tell: t.Progress}), 64<<10)
	start, _ := text.Peek(text.Size())
	start = bytes.TrimSpace(start)
	isArray, isExport := bytes.HasPrefix(start, []byte("[")), looksLikeExport(start)
	lines := &lineCounter{from: text}
	decoder := json.NewDecoder(lines)
	if isArray {
		_, _ = decoder.Token()
	}
	for decoder.More() {
		var raw json.RawMessage
		before := decoder.InputOffset()
		if err := decoder.Decode(&raw); err != nil {
			return badJSON(name, lines.at(before), decoder, err)
		}
		where := fmt.Sprint("line ", lines.at(decoder.InputOffset()-int64(len(raw))))
		if raw[0] != '{' {
			return core.Errorf(core.Invalid, "nothing was imported: %s, %s: %.40q is not a JSON object, as a Beads file and wb's export have on each line", name, where, raw)
		}
		if isExport {
			if err := t.out.Encode(raw); err != nil {
				return err
			}
			continue
		}
		row, err := readBead(raw)
		if err != nil {
			return core.Errorf(core.Invalid, "nothing was imported: %s, %s: %v", name, where, err)
		}
		row.Where, row.Origin.Scope = where, t.Project
		if err := t.put(row); err != nil {
			return err
		}
	}
	before := decoder.InputOffset()
	_, err := decoder.Token()
	if isArray && errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	} else if isArray && err == nil {
		_, err = decoder.Token()
	}
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case err == nil:
		err = errors.New("more follows the array")
	}
	return badJSON(name, lines.at(before), decoder, err)
}

// looksLikeExport reports whether the first key is one that wb writes. A row of Beads starts with none of them.
func looksLikeExport(start []byte) bool {
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(start, []byte("["))))
	_, _ = decoder.Token()
	key, _ := decoder.Token()
	value, _ := decoder.Token()
	return value == json.Delim('{') && (key == "export" || key == "version" || key == "task" || key == "decision")
}

func badJSON(name string, line int, decoder *json.Decoder, cause error) error {
	if core.CodeOf(cause) == core.TooLarge {
		return cause
	}
	rest, _ := bufio.NewReader(decoder.Buffered()).Peek(60)
	start, _, _ := strings.Cut(strings.TrimSpace(string(rest)), "\n")
	why := fmt.Sprintf("%q does not start a JSON object, as a Beads file and wb's export have on each line (%v)", strings.TrimSpace(start), cause)
	switch {
	case errors.Is(cause, encoding.ErrInvalidUTF8):
		why = "it is not UTF-8 from here on; save the file as UTF-8"
	case errors.Is(cause, io.ErrUnexpectedEOF):
		why = "the file ends in the middle of a row; was it cut short?"
	case strings.HasPrefix(start, "<<<<<<<"), strings.HasPrefix(start, "======="), strings.HasPrefix(start, ">>>>>>>"):
		why = "git has left a merge conflict here; delete its marker lines, and of two rows with one id the newer is taken"
	case strings.HasPrefix(start, "---"):
		why = "this is not JSON; for Backlog.md, name its folder"
	case strings.HasPrefix(start, "{"):
		why = "the row that starts here is not valid JSON: " + cause.Error()
	}
	return core.Errorf(core.Invalid, "nothing was imported: %s, line %d: %s", name, line, why)
}

// meter tells how much has been read, and stops at the limit.
type meter struct {
	from       io.Reader
	name       string
	size, done int64
	tell       func(done, total int64)
}

func (m *meter) Read(into []byte) (int, error) {
	n, err := m.from.Read(into)
	if m.done += int64(n); m.done > core.MaxImportBytes {
		return 0, tooLarge(m.name)
	}
	m.tell(m.done, m.size)
	return n, err
}

// lineCounter remembers where the lines that pass through it end.
type lineCounter struct {
	from io.Reader
	read int64
	ends []int64
}

func (c *lineCounter) Read(into []byte) (int, error) {
	n, err := c.from.Read(into)
	for line := range bytes.Lines(into[:n]) {
		if c.read += int64(len(line)); line[len(line)-1] == '\n' {
			c.ends = append(c.ends, c.read)
		}
	}
	return n, err
}

// at gives the number of the line that holds an offset, from 1.
func (c *lineCounter) at(offset int64) int {
	return 1 + sort.Search(len(c.ends), func(i int) bool { return c.ends[i] > offset })
}
