package core

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// raiseConflicts tells the deputy, once for each pair of attempts, of other claims on a claimed task's paths.
func (tx *tx) raiseConflicts(t *Task) error {
	if len(t.Paths) == 0 || !t.Status.claimed() {
		return nil
	}
	others, err := tx.tasks(TaskFilter{Statuses: claimedStatuses()}, Window{})
	for i := range others.Items {
		other := &others.Items[i]
		if shared := clash(t, other); shared != "" {
			attempts := []string{fmt.Sprint(t.ID, "/", t.Attempt), fmt.Sprint(other.ID, "/", other.Attempt)}
			slices.Sort(attempts)
			n := t.notice(NoticeConflict, fmt.Sprintf("%s (%s) and %s (%s) both claim %s", t.ID, t.Assignee, other.ID, other.Assignee, shared))
			n.Other, n.Once = other.ID, "conflict "+strings.Join(attempts, " ")
			tx.notify(n)
		}
	}
	return err
}

// clash gives a path on which two holders' live claims overlap, or nothing.
func clash(a, b *Task) string {
	if a.Assignee == b.Assignee || a.Repo != b.Repo || !a.Status.claimed() || !b.Status.claimed() {
		return ""
	}
	for _, mine := range a.Paths {
		if slices.ContainsFunc(b.Paths, func(theirs string) bool { return overlap(mine, theirs) }) {
			return mine
		}
	}
	return ""
}

// overlap reports whether two paths, each a file, a folder or a glob, can name the same file.
func overlap(a, b string) bool {
	segments := func(p string) []string {
		return strings.FieldsFunc(path.Clean("/"+strings.ReplaceAll(p, `\`, "/")), func(r rune) bool { return r == '/' })
	}
	as, bs := segments(a), segments(b)
	for i := range min(len(as), len(bs)) {
		if as[i] == "**" || bs[i] == "**" {
			return true
		}
		forward, _ := path.Match(as[i], bs[i])
		backward, _ := path.Match(bs[i], as[i])
		if as[i] != bs[i] && !forward && !backward && !globsMeet(as[i], bs[i]) {
			return false
		}
	}
	return true
}

// globsMeet reports whether two patterns with a star agree before their first and after their last.
func globsMeet(a, b string) bool {
	if !strings.Contains(a, "*") || !strings.Contains(b, "*") {
		return false
	}
	as, bs := strings.Split(a, "*"), strings.Split(b, "*")
	aEnd, bEnd := as[len(as)-1], bs[len(bs)-1]
	return (strings.HasPrefix(as[0], bs[0]) || strings.HasPrefix(bs[0], as[0])) && (strings.HasSuffix(aEnd, bEnd) || strings.HasSuffix(bEnd, aEnd))
}
