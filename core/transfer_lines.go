package core

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
)

// Limits on an import. Each is refused with TooLarge.
const (
	MaxImportBytes    = 1 << 30
	MaxImportRows     = 1_000_000
	MaxImportRowBytes = MaxRequestBytes
)

// ImportTooLarge is the refusal past MaxImportBytes, for client and server alike.
func ImportTooLarge() error {
	return Errorf(TooLarge, "nothing was imported: an import is limited to 1 GiB; split it")
}

// ImportTooManyRows is the refusal past MaxImportRows.
func ImportTooManyRows() error {
	return Errorf(TooLarge, "nothing was imported: an import is limited to 1,000,000 rows; split it")
}

// ImportRowTooLarge is the refusal past MaxImportRowBytes, of a row such as "issues.jsonl, line 3".
func ImportRowTooLarge(where string) error {
	return Errorf(TooLarge, "nothing was imported: %s: a row is limited to 16 MiB", where)
}

// eachImportLine calls do with each line that is not blank, and holds only that one. It stops at the first limit.
func eachImportLine(from io.Reader, do func(line []byte) error) error {
	rest := &io.LimitedReader{R: from, N: MaxImportBytes + 1}
	lines := bufio.NewScanner(rest)
	lines.Buffer(make([]byte, 64<<10), MaxImportRowBytes+len("\r\n"))
	rows := 0
	// After a failed read the scanner still gives the part of a line that it has.
	for lines.Scan() && lines.Err() == nil && rest.N > 0 {
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		if rows++; rows > MaxImportRows {
			return ImportTooManyRows()
		}
		if len(line) > MaxImportRowBytes {
			return ImportRowTooLarge(rowName(rows))
		}
		if err := CheckJSONEntries(line); err != nil {
			return refuseRow(rowName(rows), err)
		}
		if err := do(line); err != nil {
			return err
		}
	}
	switch err := lines.Err(); {
	case rest.N == 0:
		return ImportTooLarge()
	case errors.Is(err, bufio.ErrTooLong):
		return ImportRowTooLarge(rowName(rows + 1))
	default:
		return err
	}
}

func rowName(number int) string { return "row " + strconv.Itoa(number) }
