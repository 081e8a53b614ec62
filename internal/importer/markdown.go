package importer

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"wb/core"
)

type taskPatterns struct{ marker, number *regexp.Regexp }

var patterns = sync.OnceValue(func() taskPatterns {
	return taskPatterns{
		marker: regexp.MustCompile(`(?m)^[ \t]*<!-- *SECTION:[A-Z_]+:(BEGIN|END) *-->[ \t]*\n?`),
		number: regexp.MustCompile(`(?m)^(\s*- \[[ xX]\] )#\d+ `),
	}
})

// splitTask takes the criteria and comments out of a task's Markdown. The rest stays in its body.
func splitTask(text string) (body, criteria string, comments []core.ForeignComment) {
	text, discussion := cutMarked(text, "Comments", "COMMENTS")
	rest, accept := cutMarked(text, "Acceptance Criteria", "AC")
	if rest == text && !patterns().marker.MatchString(text) {
		rest, accept = cutSection(text, "Acceptance Criteria")
	}
	rest, done := cutMarked(rest, "Definition of Done", "DOD")
	if done != "" {
		done = "Definition of done:\n" + done
	}
	criteria = patterns().number.ReplaceAllString(paragraphs(accept, done), "$1")
	return withoutHeading(patterns().marker.ReplaceAllString(rest, ""), "Description"), criteria, readComments(discussion)
}

// cutMarked removes what lies between a pair of Backlog.md's markers, and the heading above it.
func cutMarked(text, heading, mark string) (rest, inside string) {
	before, after, _ := strings.Cut(text, "<!-- "+mark+":BEGIN -->")
	inside, after, found := strings.Cut(after, "<!-- "+mark+":END -->")
	if !found {
		return text, ""
	}
	before = strings.TrimRight(before, " \t\n")
	if lastLine := strings.LastIndex(before, "\n") + 1; isHeading(before[lastLine:], heading) {
		before = before[:lastLine]
	}
	return paragraphs(before, after), strings.TrimSpace(inside)
}

func isHeading(line, name string) bool {
	text, found := strings.CutPrefix(strings.Join(strings.Fields(line), " "), "## ")
	return found && (name == "" || strings.EqualFold(text, name))
}

// cutSection removes a heading and what follows it, up to the next.
func cutSection(text, heading string) (rest, inside string) {
	lines := strings.Split(text, "\n")
	start := slices.IndexFunc(lines, func(line string) bool { return isHeading(line, heading) })
	if start < 0 {
		return text, ""
	}
	end := start + 1
	for end < len(lines) && !isHeading(lines[end], "") {
		end++
	}
	return strings.Join(slices.Concat(lines[:start], lines[end:]), "\n"), strings.TrimSpace(strings.Join(lines[start+1:end], "\n"))
}

// withoutHeading drops a heading that opens the text.
func withoutHeading(text, heading string) string {
	text = strings.TrimSpace(text)
	if first, rest, _ := strings.Cut(text, "\n"); isHeading(first, heading) {
		return strings.TrimSpace(rest)
	}
	return text
}

// withoutEmptySections drops the parts of a decision's template that were not filled in.
func withoutEmptySections(text string) string {
	for _, heading := range []string{"Context", "Decision", "Consequences"} {
		if rest, inside := cutSection(text, heading); inside == "" {
			text = rest
		}
	}
	return text
}

// readComments reads entries of header lines, ---, text and ---. Stray lines join the text that follows.
func readComments(discussion string) (comments []core.ForeignComment) {
	var comment core.ForeignComment
	var text []string
	finish := func() {
		if comment.Text = strings.TrimSpace(strings.Join(text, "\n")); comment.Text != "" {
			comments = append(comments, comment)
		}
		comment, text = core.ForeignComment{}, nil
	}
	inText := false
	for line := range strings.SplitSeq(discussion, "\n") {
		switch name, value, _ := strings.Cut(line, ":"); {
		case strings.TrimSpace(line) == "---":
			if inText = !inText; !inText {
				finish()
			}
		case !inText && keyword(name) == "author":
			comment.By = strings.TrimSpace(value)
		case !inText && keyword(name) == "created":
			comment.At = strings.TrimSpace(value)
		default:
			text = append(text, line)
		}
	}
	finish()
	return comments
}
