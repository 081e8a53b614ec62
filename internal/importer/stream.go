package importer

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"

	"wb/core"
	"wb/internal/textfile"
)

// stream reads JSON objects that follow each other, however they are laid out, or one array of them.
func (t translation) stream(from io.Reader, name string) error {
	text := bufio.NewReaderSize(textfile.NewReader(from), 64<<10)
	start, _ := text.Peek(text.Size())
	start = bytes.TrimSpace(start)
	isArray, isExport := bytes.HasPrefix(start, []byte("[")), looksLikeExport(start)
	lines := &rowWindow{from: text}
	decoder := json.NewDecoder(lines)
	if isArray {
		_, _ = decoder.Token()
	}
	for rows := 1; decoder.More(); rows++ {
		if rows > core.MaxImportRows {
			return core.ImportTooManyRows()
		}
		var raw json.RawMessage
		line := lines.moveTo(decoder.InputOffset())
		if err := decoder.Decode(&raw); err != nil {
			return badJSON(name, line, decoder, err)
		}
		where := fmt.Sprint("line ", lines.moveTo(decoder.InputOffset()-int64(len(raw))))
		lines.moveTo(decoder.InputOffset())
		if raw[0] != '{' {
			return core.Errorf(core.Invalid, "nothing was imported: %s, %s: %.40q is not a JSON object, as a Beads file and wb's export have on each line", name, where, raw)
		}
		if err := core.CheckJSONEntries(raw); err != nil {
			return core.Errorf(core.TooLarge, "nothing was imported: %s, %s: %v", name, where, err)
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
	line := lines.moveTo(decoder.InputOffset())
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
	return badJSON(name, line, decoder, err)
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
	if errors.Is(cause, errLongRow) {
		return core.ImportRowTooLarge(fmt.Sprint(name, ", line ", line))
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

var errLongRow = errors.New("a row is past its limit")

// rowWindow counts lines, and lets a decoder read no further ahead of them than one row may reach.
type rowWindow struct {
	from io.Reader
	// ahead is what has been read past offset, before which there are lineEnds.
	ahead    bytes.Buffer
	offset   int64
	lineEnds int
}

// Read fills into, since a decoder goes over all the blank space that it holds after each read.
func (w *rowWindow) Read(into []byte) (int, error) {
	room := core.MaxImportRowBytes - w.ahead.Len()
	if room == 0 {
		return 0, errLongRow
	}
	n, err := io.ReadFull(w.from, into[:min(len(into), room)])
	w.ahead.Write(into[:n])
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = io.EOF
	}
	return n, err
}

// moveTo forgets what lies before an offset, and gives the number of its line, from 1. It only moves forward.
func (w *rowWindow) moveTo(offset int64) (line int) {
	w.lineEnds += bytes.Count(w.ahead.Next(int(offset-w.offset)), []byte("\n"))
	w.offset = offset
	return 1 + w.lineEnds
}
