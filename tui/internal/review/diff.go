package review

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// numberWidth holds the line numbers of most files. A longer number pushes its own line out.
const numberWidth = 4

// sameDiff goes by commits, so that a large diff is not laid out again at every event.
func sameDiff(a, b *core.Diff) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Status == b.Status && a.Why == b.Why && a.Commit == b.Commit && a.Base == b.Base && slices.Equal(a.Uncommitted, b.Uncommitted)
}

// changes lists the files of the diff, for the report.
func (p *Page) changes(page *ui.Page) {
	e, diff := p.env, p.review.Diff
	if diff == nil {
		if p.review.Report != nil {
			page.Heading(e.T("review.changes"), "")
			page.Wrap(e.Muted.Render(e.T("review.no_commit")))
		}
		return
	}
	count := ""
	if diff.Status == core.DiffReady {
		count = e.N("review.files", diff.FilesTotal)
	}
	page.Heading(e.T("review.changes"), e.Join(shortCommit(diff.Commit), count))
	caveats(page, diff)
	for _, file := range diff.Files {
		page.Add(e.Spread(fileName(e, file), fileCounts(e, file), page.Width))
	}
}

// caveats says how the files that are shown fall short of the work.
func caveats(page *ui.Page, diff *core.Diff) {
	e := page.Env
	warn := func(text string) { page.Hang(e.Warning().String()+" ", text) }
	switch {
	case diff.Status == core.DiffReading:
		page.Wrap(e.Muted.Render(e.T("review.diff_reading") + " " + term.Line(diff.Why)))
	case diff.Status == core.DiffUnavailable:
		warn(e.T("review.diff_unavailable") + " " + term.Line(diff.Why))
	case diff.FilesTotal == 0:
		warn(e.T("review.no_change"))
	case diff.FilesTotal > len(diff.Files):
		warn(e.N("review.more_files", diff.FilesTotal-len(diff.Files)))
	}
	if len(diff.Uncommitted) > 0 {
		warn(e.T("review.uncommitted", term.Line(strings.Join(diff.Uncommitted, ", "))))
	}
}

func fileName(e *ui.Env, file core.DiffFile) string {
	if file.From != "" {
		return term.Line(file.From) + e.Punctuation(" → ") + term.Line(file.Path)
	}
	return term.Line(file.Path)
}

func fileCounts(e *ui.Env, file core.DiffFile) string {
	if file.Binary {
		return e.Muted.Render(e.T("review.binary"))
	}
	return e.Good.Render(fmt.Sprint("+", file.Added)) + " " + e.Bad.Render(fmt.Sprint("-", file.Removed))
}

func (p *Page) diffPage(page *ui.Page) {
	e, diff := p.env, p.review.Diff
	caveats(page, diff)
	p.fileStarts = nil
	for _, file := range diff.Files {
		page.Heading(fileName(e, file), fileCounts(e, file))
		p.fileStarts = append(p.fileStarts, len(page.Lines)-1)
		if patch(page, file.Patch); file.Cut {
			page.Wrap(e.Warning().Label(e.T("review.cut")))
		}
	}
}

// patch draws hunks with the line numbers of the new file. A carriage return is shown, since it may be the whole change.
func patch(page *ui.Page, hunks string) {
	e, number := page.Env, 0
	for line := range strings.Lines(hunks) {
		line = strings.TrimSuffix(line, "\n")
		sign, text := line[:min(len(line), 1)], line[min(len(line), 1):]
		style, numbered := term.Style{}, ""
		switch sign {
		case "-":
			style = e.Bad
		case "+", " ":
			if numbered, number = strconv.Itoa(number), number+1; sign == "+" {
				style = e.Good
			}
		default:
			if sign == "@" {
				number = hunkStart(line)
			}
			page.Verbatim(term.Pad("", numberWidth+1), e.Muted, term.Text(line))
			continue
		}
		page.Verbatim(e.Muted.Render(term.PadLeft(numbered, numberWidth))+" "+style.Render(sign)+" ", style, term.Text(text))
	}
}

// hunkStart reads the 12 of "@@ -10,4 +12,6 @@".
func hunkStart(header string) (line int) {
	_, after, _ := strings.Cut(header, " +")
	line, _ = strconv.Atoi(after[:max(strings.IndexAny(after, ", "), 0)])
	return line
}

func (p *Page) nextFile() tea.Cmd {
	if next := slices.IndexFunc(p.fileStarts, func(start int) bool { return start > p.diff.Top() }); next >= 0 && p.focus == &p.diff {
		p.diff.GoTo(p.fileStarts[next])
	}
	p.focus = &p.diff
	return nil
}

func (p *Page) previousFile() tea.Cmd {
	if at, _ := slices.BinarySearch(p.fileStarts, p.diff.Top()); at > 0 && p.focus == &p.diff {
		p.diff.GoTo(p.fileStarts[at-1])
	}
	p.focus = &p.diff
	return nil
}
