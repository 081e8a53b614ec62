// Package planfile reads a plan of versions and tasks from YAML, of which JSON is a part.
package planfile

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/goccy/go-yaml"

	"wb/core"
	"wb/internal/textfile"
)

type plan struct {
	Versions []version `yaml:"versions"`
	Tasks    []task    `yaml:"tasks"`
}

type version struct {
	Name   word `yaml:"name"`
	Goal   word `yaml:"goal"`
	Due    word `yaml:"due"`
	Before word `yaml:"before"`
}

type task struct {
	Key      word     `yaml:"key"`
	Title    word     `yaml:"title"`
	Body     word     `yaml:"body"`
	Criteria word     `yaml:"criteria"`
	Version  word     `yaml:"version"`
	Needs    words    `yaml:"needs"`
	Assignee word     `yaml:"assignee"`
	Parent   word     `yaml:"parent"`
	Labels   words    `yaml:"labels"`
	Priority priority `yaml:"priority"`
	Repo     word     `yaml:"repo"`
	Paths    words    `yaml:"paths"`
	ETA      word     `yaml:"eta"`
	Check    word     `yaml:"check"`
}

const shape = "a plan has versions (name, goal, due, before) and tasks (key, title, body, criteria, version, needs, " +
	"assignee, parent, labels, priority, repo, paths, eta, check)"

// Parse reads text, joining its documents if it has several. A fault is an Invalid error that
// starts with name and the line.
func Parse(name, text string) (core.Plan, error) {
	var whole core.Plan
	decoder := yaml.NewDecoder(strings.NewReader(text), yaml.DisallowUnknownField())
	for {
		var document plan
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return core.Plan{}, core.Errorf(core.Invalid, "%s%s", name, describe(text, err))
		}
		for _, v := range document.Versions {
			whole.Versions = append(whole.Versions, core.VersionAdd{Name: string(v.Name), Goal: string(v.Goal), Due: string(v.Due), Before: string(v.Before)})
		}
		for _, t := range document.Tasks {
			whole.Tasks = append(whole.Tasks, core.PlanTask{Key: string(t.Key), TaskAdd: core.TaskAdd{
				Title: string(t.Title), Body: string(t.Body), Criteria: string(t.Criteria), Version: string(t.Version),
				Needs: t.Needs, Assignee: string(t.Assignee), Parent: string(t.Parent), Labels: t.Labels,
				Priority: t.Priority.value, Repo: string(t.Repo), Paths: t.Paths, ETA: string(t.ETA), Check: string(t.Check),
			}})
		}
	}
	if len(whole.Versions)+len(whole.Tasks) == 0 {
		return core.Plan{}, core.Errorf(core.Invalid, "%s holds nothing to apply; %s", name, shape)
	}
	return whole, nil
}

func describe(text string, err error) string {
	fault, ok := errors.AsType[yaml.Error](err)
	if !ok || fault.GetToken() == nil {
		return ": " + err.Error()
	}
	line := fault.GetToken().Position.Line
	message := fmt.Sprintf(":%d: %s", line, fault.GetMessage())
	if _, isSyntax := errors.AsType[*yaml.SyntaxError](err); isSyntax {
		return message + "; the line is " + textfile.QuoteLine(text, line)
	}
	return message + "; " + shape
}
