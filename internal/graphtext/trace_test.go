package graphtext_test

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"wb/core"
	"wb/core/graph"
	"wb/internal/i18n"
	"wb/internal/term"
)

// reader finds edges and merges in a picture as a person would, from its characters alone.
type reader struct {
	t      *rapid.T
	text   string
	grid   [][]rune // The trunk and the lanes.
	taskAt map[int]int64
	inked  map[[2]int]bool // The characters on the way from one task to another.

	needs  map[int64][]int64 // Traced or named; an edge shown twice is listed twice.
	merged map[int64]bool
}

// Which characters reach which side. An ASCII corner reaches whichever side has a dash.
const (
	nodes      = "○◐◉●⊘✕o%@*!x"
	reachUp    = "│╯╰├┤┴┼|'+"
	reachDown  = "│╮╭├┤┬┼|.+"
	reachLeft  = "◂<─╯╮┤┴┬┼-'.+"
	reachRight = "◂<─╰╭├┴┬┼-'.+"
	verticals  = "│|"
	dashes     = "◂<─-"
)

func (r *reader) is(set string, y, x int) bool {
	return y < len(r.grid) && x >= 0 && x < len(r.grid[y]) && strings.ContainsRune(set, r.grid[y][x])
}

// follow runs along a line that enters (y, x) going down (dx 0) or sideways, never turning up.
// It reports whether the line reaches a task.
func (r *reader) follow(from int64, y, x, dx int) (arrives bool) {
	if r.is(nodes, y, x) {
		r.needs[r.taskAt[y]] = append(r.needs[r.taskAt[y]], from)
		return true
	}
	if dx != 0 && r.is(verticals, y, x) && r.is(dashes, y, x+dx) {
		return r.follow(from, y, x+dx, dx)
	}
	if !r.is([]string{reachRight, reachUp, reachLeft}[dx+1], y, x) {
		r.t.Fatalf("a line breaks off at line %d, column %d:\n%s", y, x, r.text)
	}
	arrives = r.is(reachDown, y, x) && r.follow(from, y+1, x, 0)
	for i, reach := range []string{reachLeft, reachRight} {
		if side := 2*i - 1; side != -dx && r.is(reach, y, x) && (!r.is("'.+", y, x) || r.is(dashes, y, x+side)) {
			arrives = r.follow(from, y, x+side, side) || arrives
		}
	}
	if arrives {
		r.inked[[2]int{y, x}] = true
	}
	return arrives
}

var (
	taskID = regexp.MustCompile(`T-(\d+)`)
	named  = regexp.MustCompile(`(?:needs|依赖)(?: T-\d+,?)*`)
	stroke = regexp.MustCompile(`^(?:┣━(?:[━│]━)*|H=(?:[=|]=)*)[` + nodes + `]`)
	lanes  = regexp.MustCompile(`^..(?:[ ━=` + nodes + reachUp + reachDown + `─-][ ━=◂<─-]?)*`)
)

func ids(text string) (found []int64) {
	for _, match := range taskID.FindAllStringSubmatch(text, -1) {
		id, _ := strconv.ParseInt(match[1], 10, 64)
		found = append(found, id)
	}
	return found
}

func read(t *rapid.T, text string) *reader {
	r := &reader{t: t, text: text, taskAt: map[int]int64{}, inked: map[[2]int]bool{}, needs: map[int64][]int64{}, merged: map[int64]bool{}}
	var task int64
	for y, line := range strings.Split(text, "\n") {
		drawn := lanes.FindString(line)
		words := line[len(drawn):]
		r.grid = append(r.grid, []rune(drawn))
		switch {
		case strings.ContainsAny(drawn, nodes):
			task = ids(words)[0]
			r.taskAt[y], r.merged[task] = task, stroke.MatchString(drawn)
			r.needs[task] = ids(named.FindString(words))
		case strings.HasPrefix(words, "T-") || named.MatchString(words):
			r.needs[task] = append(r.needs[task], ids(words)...)
		}
		if strings.ContainsAny(stroke.ReplaceAllString(drawn, ""), "┣━=") {
			t.Fatalf("line %d has a stray merge stroke:\n%s", y, text)
		}
	}
	for _, y := range slices.Sorted(maps.Keys(r.taskAt)) {
		x := slices.IndexFunc(r.grid[y], func(c rune) bool { return strings.ContainsRune(nodes, c) })
		if r.is(reachUp, y+1, x) {
			r.follow(r.taskAt[y], y+1, x, 0)
		}
	}
	for y := range r.grid {
		for x := range r.grid[y] {
			if r.is(reachUp+reachDown+dashes, y, x) && !r.inked[[2]int{y, x}] {
				t.Fatalf("line %d, column %d belongs to no edge:\n%s", y, x, text)
			}
		}
	}
	return r
}

// drawPlan makes an acyclic plan with edges in both directions of ID and version. Some tasks
// copy another's prerequisites, which is what makes lines join and fan out.
func drawPlan(t *rapid.T, titles *rapid.Generator[string]) ([]core.Version, []item) {
	versions := []core.Version{
		{ID: "R1", Status: core.VersionReleased, Release: &core.Stamp{At: now}},
		{ID: "R2", Status: core.VersionPlanned, Goal: titles.Draw(t, "goal")},
	}
	statuses := []core.TaskStatus{core.TaskTodo, core.TaskAccepted, core.TaskDoing, core.TaskBlocked, core.TaskDone, core.TaskCancelled}
	items := make([]item, rapid.IntRange(1, 40).Draw(t, "tasks"))
	var order []int64
	for i := range items {
		order = append(order, int64(i+1))
	}
	order = rapid.Permutation(order).Draw(t, "order")
	homes := []string{"R2", "", "R1"}[:rapid.IntRange(1, 3).Draw(t, "homes")]
	density := rapid.IntRange(1, 8).Draw(t, "density")
	for i, id := range order {
		it := item{TaskBrief: core.TaskBrief{
			ID:       core.TaskID(id),
			Title:    titles.Draw(t, "title"),
			Assignee: titles.Draw(t, "assignee"),
			Status:   rapid.SampledFrom(statuses).Draw(t, "status"),
			Version:  rapid.SampledFrom(homes).Draw(t, "version"),
		}}
		it.Merged = it.Status == core.TaskAccepted && it.Version != "" && rapid.IntRange(0, 3).Draw(t, "unmerged") < 3
		switch {
		case i == 0:
		case rapid.IntRange(0, 3).Draw(t, "copies") == 3:
			it.needs = items[order[i-1]-1].needs
		default:
			it.needs = rapid.SliceOfN(rapid.SampledFrom(order[:i]), 0, density).Draw(t, "needs")
		}
		if it.Status == core.TaskTodo {
			for _, need := range it.needs {
				it.WaitsFor = append(it.WaitsFor, core.TaskID(need))
			}
		}
		items[id-1] = it
	}
	return versions, items
}

func TestThePictureShowsExactlyTheRealEdgesAndMerges(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		options := term.Options{ASCII: rapid.Bool().Draw(t, "ascii"), Plain: rapid.Bool().Draw(t, "plain")}
		language := rapid.SampledFrom([]i18n.Language{i18n.English, i18n.Chinese}).Draw(t, "language")
		alphabet := []rune("AB \x1b\n评测🙂")
		sevenBit := options.ASCII && language == i18n.English
		if sevenBit {
			alphabet = alphabet[:5]
		}
		versions, items := drawPlan(t, rapid.StringOfN(rapid.RuneFrom(alphabet), 0, 60, -1))
		o := graph.Options{All: rapid.Bool().Draw(t, "all"), MaxLanes: rapid.IntRange(0, 9).Draw(t, "lanes")}
		width := rapid.IntRange(40, 160).Draw(t, "width")
		selected := rapid.Int64Range(0, int64(len(items))).Draw(t, "selected")

		text := ansi.Strip(painter(options, language, width).Text(view(versions, items, o, selected)))

		for line := range strings.SplitSeq(text, "\n") {
			if term.Width(line) > width || strings.ContainsFunc(line, func(c rune) bool { return unicode.IsControl(c) || sevenBit && c > '~' }) {
				t.Fatalf("line %q is wider than %d or holds a character that it must not", line, width)
			}
		}
		r := read(t, text)
		for _, it := range items {
			id := int64(it.ID)
			merged, shown := r.merged[id]
			needed := slices.ContainsFunc(items, func(other item) bool { return other.Status.Open() && slices.Contains(other.needs, id) })
			if want := o.All || it.Status.Open() || needed; shown != want {
				t.Fatalf("%s shown = %t, want %t:\n%s", it.ID, shown, want, text)
			}
			got, want := slices.Sorted(slices.Values(r.needs[id])), slices.Compact(slices.Sorted(slices.Values(it.needs)))
			if shown && (!slices.Equal(got, want) || merged != it.Merged) {
				t.Fatalf("%s reads as needing %v, merged %t; want %v, %t:\n%s", it.ID, got, merged, want, it.Merged, text)
			}
		}
	})
}
