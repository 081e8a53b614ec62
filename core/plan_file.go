package core

import (
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/goccy/go-yaml/ast"

	"wb/core/yamltext"
)

type planFile struct {
	Versions []planFileVersion `yaml:"versions"`
	Tasks    []planFileTask    `yaml:"tasks"`
}

type planFileVersion struct {
	Name   yamltext.Word `yaml:"name"`
	Goal   yamltext.Word `yaml:"goal"`
	Due    yamltext.Word `yaml:"due"`
	Before yamltext.Word `yaml:"before"`
}

type planFileTask struct {
	Key      yamltext.Word  `yaml:"key"`
	Title    yamltext.Word  `yaml:"title"`
	Body     yamltext.Word  `yaml:"body"`
	Criteria yamltext.Word  `yaml:"criteria"`
	Version  yamltext.Word  `yaml:"version"`
	Needs    yamltext.Words `yaml:"needs"`
	Assignee yamltext.Word  `yaml:"assignee"`
	Parent   yamltext.Word  `yaml:"parent"`
	Labels   yamltext.Words `yaml:"labels"`
	Priority planPriority   `yaml:"priority"`
	Repo     yamltext.Word  `yaml:"repo"`
	Paths    yamltext.Words `yaml:"paths"`
	ETA      yamltext.Word  `yaml:"eta"`
	Check    yamltext.Word  `yaml:"check"`
}

const planShape = "a plan has versions (name, goal, due, before) and tasks (key, title, body, criteria, version, needs, " +
	"assignee, parent, labels, priority, repo, paths, eta, check)"

// ParsePlan reads YAML, of which JSON is a part, joining its documents if it has several. A fault is
// an Invalid error that starts with name and the line.
func ParsePlan(name, text string) (Plan, error) {
	if err := yamltext.CheckLimits(text); err != nil {
		return Plan{}, Errorf(TooLarge, "%s %v; %s", name, err, planShape)
	}
	var whole Plan
	decoder := yamltext.NewDecoder(text)
	for {
		var document planFile
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return Plan{}, Errorf(Invalid, "%s%s", name, yamltext.Describe(text, planShape, err))
		}
		for _, v := range document.Versions {
			whole.Versions = append(whole.Versions, VersionAdd{Name: string(v.Name), Goal: string(v.Goal), Due: string(v.Due), Before: string(v.Before)})
		}
		for _, t := range document.Tasks {
			whole.Tasks = append(whole.Tasks, PlanTask{Key: string(t.Key), TaskAdd: TaskAdd{
				Title: string(t.Title), Body: string(t.Body), Criteria: string(t.Criteria), Version: string(t.Version),
				Needs: t.Needs, Assignee: string(t.Assignee), Parent: string(t.Parent), Labels: t.Labels,
				Priority: t.Priority.value, Repo: string(t.Repo), Paths: t.Paths, ETA: string(t.ETA), Check: string(t.Check),
			}})
		}
	}
	if len(whole.Versions)+len(whole.Tasks) == 0 {
		return Plan{}, Errorf(Invalid, "%s holds nothing to apply; %s", name, planShape)
	}
	return whole, nil
}

// planPriority is a whole number or nothing. Decoding into an int would turn 1.5 into 1.
type planPriority struct{ value *int }

func (p *planPriority) UnmarshalYAML(node ast.Node) error {
	var spelled yamltext.Word
	if err := spelled.UnmarshalYAML(node); err != nil || spelled == "" {
		return err
	}
	number, err := strconv.ParseFloat(string(spelled), 64)
	if err != nil || number != float64(int(number)) {
		return yamltext.Fault(node, fmt.Sprintf("priority %q is not a whole number; use 0 (first) to 4", spelled))
	}
	p.value = new(int(number))
	return nil
}
