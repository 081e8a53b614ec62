package graphtext_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"wb/core"
	"wb/core/graph"
	"wb/internal/graphtext"
	"wb/internal/i18n"
	"wb/internal/term"
)

var now = time.Date(2026, 12, 18, 15, 0, 0, 0, time.UTC)

// item is a task with its prerequisites.
type item struct {
	core.TaskBrief
	needs []int64
}

// view builds the graph that the server would serve.
func view(versions []core.Version, items []item, o graph.Options, selected int64) core.Graph {
	var trunk []graph.Version
	byName := map[string]*core.Version{}
	for i, v := range versions {
		trunk, byName[v.ID] = append(trunk, graph.Version{Name: v.ID, Released: v.Release != nil}), &versions[i]
	}
	var tasks []graph.Task
	byID := map[int64]*core.TaskBrief{}
	for i, it := range items {
		tasks = append(tasks, graph.Task{ID: int64(it.ID), Version: it.Version, Needs: it.needs, Open: it.Status.Open(), Merged: it.Merged})
		byID[int64(it.ID)] = &items[i].TaskBrief
	}
	layout := graph.New(trunk, tasks, o)
	g := core.Graph{Total: layout.Len(), Lanes: layout.Lanes()}
	for _, row := range layout.Window(0, layout.Len(), selected) {
		r := core.GraphRow{Row: row, Task: byID[row.TaskID], Version: byName[row.VersionName]}
		for _, id := range row.UndrawnNeeds {
			r.Undrawn = append(r.Undrawn, core.TaskID(id))
		}
		g.Rows = append(g.Rows, r)
	}
	return g
}

func painter(o term.Options, language i18n.Language, width int) graphtext.Painter {
	return graphtext.Painter{Theme: term.New(o), Words: i18n.New(language), Now: now, Width: width}
}

func checkPicture(t *testing.T, got, want string) {
	t.Helper()
	if want = strings.TrimPrefix(want, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// shape reads one word a task, from T-1 on: its prerequisites with commas between, or "-" for
// none, after an "m" if it is merged.
func shape(plan string) []item {
	var items []item
	for i, word := range strings.Fields(plan) {
		it := item{TaskBrief: core.TaskBrief{ID: core.TaskID(i + 1), Status: core.TaskTodo, Version: "v1"}}
		if word, it.Merged = strings.CutPrefix(word, "m"); it.Merged {
			it.Status = core.TaskAccepted
		}
		for need := range strings.SplitSeq(word, ",") {
			if id, err := strconv.ParseInt(need, 10, 64); err == nil {
				it.needs = append(it.needs, id)
			}
		}
		items = append(items, it)
	}
	return items
}

func TestShapes(t *testing.T) {
	t.Parallel()
	tests := []struct {
		name, plan string
		lanes      int
		want       string
	}{
		{"unrelated tasks touch no line", "- - -", 0, `
┃ ○  T-1
┃ ○  T-2
┃ ○  T-3
`},
		{"chain", "- 1 2", 0, `
┃ ○  T-1
┃ │
┃ ○  T-2
┃ │
┃ ○  T-3
`},
		{"diamonds", "- 1 1 2,3 4 4 5,6", 0, `
┃ ○      T-1
┃ ├─○    T-2
┃ ○ │    T-3
┃ ╰─○    T-4
┃   ├─○  T-5
┃   ○ │  T-6
┃ ○─┴─╯  T-7
`},
		{"fan-out", "- 1 1 1 1", 0, `
┃ ○    T-1
┃ ├─○  T-2
┃ ├─○  T-3
┃ ├─○  T-4
┃ ╰─○  T-5
`},
		{"wide fan-in", "- - - - - - - - 1,2,3,4,5,6,7,8", 0, `
┃ ○        T-1
┃ │ ○      T-2
┃ │ │ ○    T-3
┃ │ │ │ ○  T-4
┃ ├─┴─┴─╯
┃ │ ○      T-5
┃ │ │ ○    T-6
┃ │ │ │ ○  T-7
┃ ├─┴─┴─╯
┃ │ ○      T-8
┃ ○─╯      T-9
`},
		{"fan-out then fan-in", "- 1 1 1 1 1 2,3,4,5,6", 0, `
┃ ○        T-1
┃ ├─○      T-2
┃ ├─│─○    T-3
┃ ├─│─│─○  T-4
┃ │ ├─┴─╯
┃ ├─│─○    T-5
┃ ○ │ │    T-6
┃ ╰─○─╯    T-7
`},
		{"two need the same two", "- - 1,2 1,2", 0, `
┃ ○    T-1
┃ │ ○  T-2
┃ ├─╯
┃ ├─○  T-3
┃ ╰─○  T-4
`},
		{"a shared prerequisite lends none of its own", "- - 1,2 2", 0, `
┃ ○    T-1
┃ │ ○  T-2
┃ ○◂┤  T-3
┃ ○─╯  T-4
`},
		{"merged work hugs the trunk", "m- m1 m1 m1 m2,3,4 5", 0, `
┣━●      T-1
┃ ├─╮
┣━● │    T-2
┃ │ ├─╮
┣━│━● │  T-3
┣━│━│━●  T-4
┣━●─┴─╯  T-5
┃ │
┃ ○      T-6
`},
		{"a merge passes under a line", "- m- 1,2", 0, `
┃ ○    T-1
┣━│━●  T-2
┃ ○─╯  T-3
`},
		{"an edge that finds no lane is named", "- 1 2 1,2,3", 2, `
┃ ○    T-1
┃ ├─○  T-2
┃ │ │
┃ │ ○  T-3
┃ ○─╯  T-4    needs T-2
`},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			g := view([]core.Version{{ID: "v1"}}, shape(tt.plan), graph.Options{All: true, MaxLanes: tt.lanes}, 0)
			text := painter(term.Options{Plain: true}, i18n.English, 80).Text(g)
			var got strings.Builder
			for _, line := range strings.Split(strings.TrimSuffix(text, "\n"), "\n")[1:] {
				line, _, _ = strings.Cut(line, "todo")
				line, _, _ = strings.Cut(line, "accepted")
				got.WriteString(strings.TrimRight(line, " ") + "\n")
			}
			checkPicture(t, got.String(), tt.want)
		})
	}
}

func project() ([]core.Version, []item) {
	task := func(id core.TaskID, status core.TaskStatus, title, version, assignee string, hoursAgo int, needs ...int64) item {
		return item{core.TaskBrief{
			ID: id, Status: status, Title: title, Version: version, Assignee: assignee, Priority: 2,
			Merged: status == core.TaskAccepted, StatusAt: now.Add(-time.Duration(hoursAgo) * time.Hour),
		}, needs}
	}
	items := []item{
		task(9, core.TaskAccepted, "Vocabulary", "v1.1", "parser", 200),
		task(12, core.TaskAccepted, "Tokenizer rewrite", "v1.2", "parser", 48, 9),
		task(13, core.TaskDone, "Streaming decoder", "v1.2", "parser", 1, 12),
		task(14, core.TaskDoing, "评测脚本：长上下文与多语言的回归基线", "v1.2", "evals", 2, 12),
		task(15, core.TaskTodo, "Ship gate", "v1.2", "", 50, 13, 14),
		task(16, core.TaskTodo, "Announce", "v2", "owner", 50, 15),
		task(17, core.TaskTodo, "Fix \x1b[2Jflaky test", "", "", 3),
		task(18, core.TaskDoing, "Profile", "", "perf", 5),
	}
	items[3].ETA = now.Add(150 * time.Minute)
	items[4].WaitsFor, items[5].WaitsFor = []core.TaskID{13, 14}, []core.TaskID{15}
	items[6].Ready, items[7].Flags = true, []core.TaskFlag{core.FlagStale}
	return []core.Version{
		{ID: "v1.1", Status: core.VersionReleased, Release: &core.Stamp{At: now.AddDate(0, 0, -6)}, Progress: core.TaskCounts{Total: 1, Accepted: 1}},
		{ID: "v1.2", Status: core.VersionPlanned, Due: "2026-12-30", Progress: core.TaskCounts{Total: 4, Accepted: 1}, CriticalPath: []core.TaskID{14, 15}},
		{ID: "v2", Status: core.VersionPlanned, Goal: "Public launch", Progress: core.TaskCounts{Total: 1}},
	}, items
}

func TestProject(t *testing.T) {
	t.Parallel()
	plain := term.Options{Plain: true}
	tests := []struct {
		name     string
		painter  graphtext.Painter
		all      bool
		selected int64
		want     string
	}{
		{"80 columns", painter(plain, i18n.English, 80), false, 0, `
◆ v1.1  released 12 Dec · 1 accepted
┃
◇ v1.2  1 of 4 accepted · due 30 Dec · critical path T-14 → T-15
┣━●    T-12  Tokenizer rewrite  needs T-9     accepted into v1.2      parser
┃ ├─◉  T-13  Streaming decoder                done, not yet accepted  parser
┃ ◐ │  T-14  评测脚本：长上下文与多语言的回…  doing · ETA 17:30       evals
┃ ╰─○  T-15  Ship gate                        waits for T-13, T-14    unassigned
┃   │
◇   │ v2  0 of 1 accepted · Public launch
┃ ○─╯  T-16  Announce                         waits for T-15          you

  No version
  ○    T-17  Fix \x1b[2Jflaky test            ready                   unassigned
  ◐    T-18  Profile                          doing · stale claim     perf
`},
		{"history in ASCII", painter(term.Options{Plain: true, ASCII: true}, i18n.English, 100), true, 0, `
# v1.1  released 12 Dec - 1 accepted
H=*    T-9   Vocabulary                            accepted into v1.1      parser      10 Dec
H |
V | v1.2  1 of 4 accepted - due 30 Dec - critical path T-14 -> T-15
H=*    T-12  Tokenizer rewrite                     accepted into v1.2      parser      16 Dec
H +-@  T-13  Streaming decoder                     done, not yet accepted  parser      14:00
H % |  T-14  评测脚本：长上下文与多语言的回归基线  doing - ETA 17:30       evals       13:00
H '-o  T-15  Ship gate                             waits for T-13, T-14    unassigned  16 Dec
H   |
V   | v2  0 of 1 accepted - Public launch
H o-'  T-16  Announce                              waits for T-15          you         16 Dec

  No version
  o    T-17  Fix \x1b[2Jflaky test                 ready                   unassigned  12:00
  %    T-18  Profile                               doing - stale claim     perf        10:00
`},
		{"a selection shows without colour", painter(plain, i18n.Chinese, 50), false, 13, `
◆ v1.1  12月12日发布 · 已验收 1 项
┃
◇ v1.2  已验收 1/4 · 截止 12月30日 · 关键路径 T-1…
┣━●   ↑T-12  Tokenizer rewrite     已验收
┃ │          依赖 T-9
┃ ├─◉  T-13  Streaming decoder     已报告，待验收
┃ ◐ │  T-14  评测脚本：长上下文…   进行中 · evals
┃ ╰─○ ↓T-15  Ship gate             等待 T-13, T-14
┃   │
◇   │ v2  已验收 0/1 · Public launch
┃ ○─╯ ↓T-16  Announce              等待 T-15

  未归入版本
  ○    T-17  Fix \x1b[2Jflaky te…  就绪
  ◐    T-18  Profile               认领后无动静
`},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			versions, items := project()
			checkPicture(t, tt.painter.Text(view(versions, items, graph.Options{All: tt.all}, tt.selected)), tt.want)
		})
	}
}

func TestSelectionHasTwoColoursAndDimsTheRest(t *testing.T) {
	t.Parallel()
	versions, items := project()
	p := painter(term.Options{}, i18n.English, 80)
	text := p.Text(view(versions, items, graph.Options{}, 13))
	for _, want := range []string{
		p.Theme.Upstream.Render("T-12"), p.Theme.Downstream.Render("T-15"),
		p.Theme.Downstream.Render("T-16"), p.Theme.Faint.Render("T-14"),
	} {
		if !strings.Contains(text, want) {
			t.Errorf("the picture lacks %q:\n%s", want, text)
		}
	}
}

func TestPrerequisitesBeyondTheLineLimitAreCounted(t *testing.T) {
	t.Parallel()
	many := shape("-")
	for id := range int64(1000) {
		many[0].needs = append(many[0].needs, id+2)
	}
	p := painter(term.Options{Plain: true}, i18n.English, 40)
	p.NeedLines = 1
	got := p.Graph(view(nil, many, graph.Options{}, 0)).Row(1)[1:]
	checkPicture(t, strings.TrimSpace(strings.Join(got, "\n")), "needs T-2, T-3, T-4, T-5 +996")
}
