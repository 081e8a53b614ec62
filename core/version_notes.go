package core

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

const noteChars = 300

// releaseNotes tells of a version's accepted work, and of the decisions that it waited for.
func (tx *tx) releaseNotes(version Version) (string, error) {
	accepted, err := tx.tasks(TaskFilter{Version: version.ID, Statuses: []TaskStatus{TaskAccepted}}, Window{})
	if err != nil {
		return "", err
	}
	state := fmt.Sprintf("Not released yet: %d of %d tasks accepted.", version.Progress.Accepted, version.Progress.Total)
	if version.Release != nil {
		state = "Released on " + version.Release.At.In(tx.localNow().Location()).Format(time.DateOnly) + "."
	}
	lines := []string{"# " + markdownText(version.ID, maxNameChars), "", state}
	if version.Goal != "" {
		lines = append(lines, "", "Goal: "+markdownText(version.Goal, maxReasonChars))
	}
	lines = append(lines, "", "## Accepted work", "")
	decided := map[DecisionID][]TaskID{}
	for i := range accepted.Items {
		t := &accepted.Items[i]
		lines = append(lines, t.releaseNote())
		for id, status := range t.Decisions {
			if status.inForce() {
				decided[id] = append(decided[id], t.ID)
			}
		}
	}
	if len(decided) > 0 {
		lines = append(lines, "", "## Decisions", "")
	}
	for _, id := range slices.Sorted(maps.Keys(decided)) {
		d, err := tx.findDecision(id.String())
		if err != nil {
			return "", err
		}
		lines = append(lines, fmt.Sprintf("- **%s** (%s, for %s)\n  Chosen: %s",
			markdownText(d.Title, maxTitleChars), d.ID, joinIDs(decided[id], ", "), markdownText(d.chosen(), noteChars)))
	}
	return strings.Join(lines, "\n"), nil
}

func (t *Task) releaseNote() string {
	facts := []string{t.ID.String(), t.Proof.Label()}
	switch {
	case t.Acceptance.Imported:
		facts[1] = "imported, unverified"
	case !t.Merged:
		facts = append(facts, "not merged")
	case t.Integration.Commit != "":
		facts = append(facts, "merged as "+markdownText(fmt.Sprintf("%.12s", t.Integration.Commit), maxNameChars))
	}
	note := fmt.Sprintf("- **%s** (%s)", markdownText(t.Title, maxTitleChars), strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), ", "))
	if t.Report != nil && t.Report.Summary != "" {
		note += "\n  Reported: " + markdownText(t.Report.Summary, noteChars)
	}
	return note
}

// chosen gives the answer to a choice without the option's number, which means nothing away from its card.
func (d *Decision) chosen() string {
	if n := d.Answer.Option; n > 0 && n <= len(d.Options) {
		return joinNonBlank(d.Options[n-1].Label, d.Answer.Text)
	}
	return d.Answer.Says
}

// markdownText gives someone's text on one line, in which nothing is markup unless it starts the line.
func markdownText(text string, limit int) string {
	var escaped strings.Builder
	for _, r := range clip(text, limit) {
		if strings.ContainsRune("\\`*_[]<>&~|", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}
