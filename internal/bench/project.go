package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"wb/core"
)

const tasksInAVersion = 1000

// The words that the searches look for. Every English title has the common word, and every tenth title is Chinese.
const (
	commonWord       = "parser"
	rareWord         = "zanzibar"
	commonChinese    = "解析"
	chineseCharacter = "器"
)

// shape is a made-up project. Its workbench has ten events for each task.
type shape struct {
	name            string
	tasks, sessions int
	// accepted is how many of the first tasks are.
	accepted int
	tangled  bool
}

func shapes() []shape {
	return []shape{
		{name: "1k", tasks: 1000, accepted: 500, sessions: 10},
		{name: "10k", tasks: 10_000, accepted: 8000, sessions: 50},
		{name: "100k", tasks: 100_000, accepted: 80_000, sessions: 200},
		{name: "tangled", tasks: 100_000, accepted: 20_000, sessions: 200, tangled: true},
	}
}

// author makes up the same texts and links in every run.
type author struct {
	*rand.Rand
	rank  *rand.Zipf
	words []string
}

// newAuthor has 30,000 words, used about as unevenly as those of a language.
func newAuthor() author {
	a := author{Rand: rand.New(rand.NewPCG(1, 1)), words: make([]string, 30_000)}
	a.rank = rand.NewZipf(a.Rand, 1.1, 3, uint64(len(a.words)-1))
	for i := range a.words {
		var word []byte
		for range 2 + a.IntN(3) {
			word = append(word, "bcdfghklmnprstvw"[a.IntN(16)], "aeiou"[a.IntN(5)])
		}
		a.words[i] = string(word)
	}
	return a
}

func (a author) prose(bytes int) string {
	var text strings.Builder
	for text.Len() < bytes {
		text.WriteString(a.words[a.rank.Uint64()])
		text.WriteByte(' ')
	}
	return strings.TrimSpace(text.String()) + "."
}

func title(id core.TaskID) string {
	switch {
	case id%200 == 2:
		return fmt.Sprintf("Teach the %s the time zone of %s", commonWord, rareWord)
	case id%10 == 0:
		return fmt.Sprintf("处理%s%s的第 %d 种情况", commonChinese, chineseCharacter, id)
	}
	return fmt.Sprintf("Handle case %d in the %s", id, commonWord)
}

func versionOf(id core.TaskID) string { return fmt.Sprint("v", int(id-1)/tasksInAVersion+1) }

// task has a body of about 500 bytes. Every fifth needs nothing. The others need one or two of the
// twenty tasks before them, and in a tangled project also two from anywhere earlier.
func (a author) task(id core.TaskID, tangled bool) core.Task {
	t := core.Task{Body: a.prose(500)}
	t.ID, t.Status, t.Title, t.Version, t.Priority = id, core.TaskTodo, title(id), versionOf(id), a.IntN(5)
	if id%5 == 1 {
		return t
	}
	for range 1 + a.IntN(2) {
		t.Needs = append(t.Needs, id-1-core.TaskID(a.Int64N(min(int64(id-1), 20))))
	}
	if tangled {
		t.Needs = append(t.Needs, 1+core.TaskID(a.Int64N(int64(id-1))), 1+core.TaskID(a.Int64N(int64(id-1))))
	}
	return t
}

// openTasks are those of a project that has not begun.
func openTasks(count int) []core.Task {
	a, tasks := newAuthor(), make([]core.Task, count)
	for i := range tasks {
		tasks[i] = a.task(core.TaskID(i+1), false)
	}
	return tasks
}

func keyOf(id core.TaskID) string { return fmt.Sprint("k", int(id)) }

func planOf(tasks []core.Task) (plan core.Plan) {
	for _, t := range tasks {
		if t.ID%tasksInAVersion == 1 {
			plan.Versions = append(plan.Versions, core.VersionAdd{Name: t.Version})
		}
		add := core.TaskAdd{Title: t.Title, Body: t.Body, Version: t.Version, Priority: &t.Priority, Needs: namesOf(t.Needs, keyOf)}
		plan.Tasks = append(plan.Tasks, core.PlanTask{Key: keyOf(t.ID), TaskAdd: add})
	}
	return plan
}
