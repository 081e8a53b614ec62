// Package eval reads a suite of cases for an agent, a skill or a crew, and judges what came of them.
package eval

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-yaml"

	"wb/core"
	"wb/core/yamltext"
)

const (
	mostRuns   = 100
	mostCases  = 1000
	usualLimit = 10 * time.Minute
	suiteShape = "a suite has name, description, target, sampling, judge and cases; a case has name, input, context and evaluators"
)

// word is a value as it was spelled.
type word = yamltext.Word

// Suite is a file of cases.
type Suite struct {
	Name        word     `yaml:"name"`
	Description word     `yaml:"description"`
	Target      Target   `yaml:"target"`
	Sampling    Sampling `yaml:"sampling"`
	// Judge is who answers for llm-judge: the target's host, unless it names another.
	Judge struct {
		Host  word `yaml:"host"`
		Model word `yaml:"model"`
	} `yaml:"judge"`
	Cases []Case `yaml:"cases"`
}

// Target is what is tested: the folder at Path, or else the definition called Name.
type Target struct {
	Type  word `yaml:"type"`
	Path  word `yaml:"path"`
	Name  word `yaml:"name"`
	Skill word `yaml:"skill"`
	Host  word `yaml:"host"`
}

// Sampling is how each case is run. Parse fills in Runs, PassThreshold and Limit.
type Sampling struct {
	Runs          *int     `yaml:"runs"`
	PassThreshold *float64 `yaml:"passThreshold"`
	Temperature   *float64 `yaml:"temperature"`
	Model         word     `yaml:"model"`
	MaxSteps      int      `yaml:"maxSteps"`
	Timeout       word     `yaml:"timeout"`
	// Limit is Timeout, as a length.
	Limit time.Duration `yaml:"-"`
}

// Case is one request, and what must come of it.
type Case struct {
	Name        word `yaml:"name"`
	Description word `yaml:"description"`
	Input       struct {
		Message word `yaml:"message"`
		History []struct {
			Role    word `yaml:"role"`
			Content word `yaml:"content"`
		} `yaml:"history"`
	} `yaml:"input"`
	Context struct {
		Files []struct {
			Source word `yaml:"source"`
			Target word `yaml:"target"`
		} `yaml:"files"`
		Env map[string]word `yaml:"env"`
	} `yaml:"context"`
	Evaluators []Evaluator `yaml:"evaluators"`
}

// Prompt is the case's message. No host lets earlier turns be made up, so a history is quoted before it.
func (c *Case) Prompt() string {
	if len(c.Input.History) == 0 {
		return string(c.Input.Message)
	}
	var text strings.Builder
	text.WriteString("Our conversation so far:\n")
	for _, turn := range c.Input.History {
		fmt.Fprintf(&text, "\n%s: %s", turn.Role, strings.ReplaceAll(strings.TrimSpace(string(turn.Content)), "\n", "\n  "))
	}
	return text.String() + "\n\nNow answer this:\n\n" + string(c.Input.Message)
}

// Parse reads a suite. A fault is an Invalid error that starts with name and the line.
func Parse(name, text string) (*Suite, error) {
	suite := &Suite{}
	if err := yamltext.DecodeOne(name, text, suiteShape, suite); err != nil {
		return nil, core.Errorf(core.Invalid, "%v", err)
	}
	if place, fault := suite.check(); fault != "" {
		return nil, core.Errorf(core.Invalid, "%s:%d: %s", name, lineOf(text, place), fault)
	}
	return suite, nil
}

// lineOf gives the line of a place such as $.cases[1], or of the nearest above it that the text has.
func lineOf(text, place string) int {
	for ; len(place) > 1; place = place[:strings.LastIndexAny(place, ".[")] {
		if path, err := yaml.PathString(place); err == nil {
			if node, err := path.ReadNode(strings.NewReader(text)); err == nil && node != nil {
				return node.GetToken().Position.Line
			}
		}
	}
	return 1
}

func folded(w word) word { return word(strings.ToLower(strings.TrimSpace(string(w)))) }

// check fills in what is left out, and gives the first fault with its place.
func (s *Suite) check() (place, fault string) {
	s.Target.Type, s.Target.Host, s.Judge.Host = folded(s.Target.Type), folded(s.Target.Host), folded(s.Judge.Host)
	sampling := &s.Sampling
	sampling.Runs, sampling.PassThreshold, sampling.Limit = cmp.Or(sampling.Runs, new(1)), cmp.Or(sampling.PassThreshold, new(1.0)), usualLimit
	if sampling.Timeout != "" {
		sampling.Limit, _ = core.ParseSpan(string(sampling.Timeout)) // A fault leaves 0, which is refused below.
	}
	switch {
	case strings.TrimSpace(string(s.Name)) == "":
		return "$.name", "the suite needs a name; " + suiteShape
	case !slices.Contains([]word{"agent", "skill", "crew"}, s.Target.Type):
		return "$.target.type", "the target's type must be agent, skill or crew"
	case s.Target.Path == "" && s.Target.Name == "" && (s.Target.Skill == "" || s.Target.Type != "skill"):
		return "$.target", "the target needs the path of its folder, or its name"
	case *sampling.Runs < 1 || *sampling.Runs > mostRuns:
		return "$.sampling.runs", fmt.Sprintf("runs must be 1 to %d", mostRuns)
	case !(*sampling.PassThreshold > 0 && *sampling.PassThreshold <= 1):
		return "$.sampling.passThreshold", "passThreshold is the share of runs that must pass: above 0, and at most 1, such as 0.8"
	case sampling.MaxSteps < 0:
		return "$.sampling.maxSteps", "maxSteps cannot be negative"
	case sampling.Limit <= 0:
		return "$.sampling.timeout", "timeout is a length of time, such as 90s or 10m"
	case len(s.Cases) == 0 || len(s.Cases) > mostCases:
		return "$.cases", fmt.Sprintf("the suite needs 1 to %d cases", mostCases)
	}
	names := map[string]bool{}
	for i := range s.Cases {
		c, at := &s.Cases[i], fmt.Sprintf("$.cases[%d]", i)
		if place, fault := c.check(); fault != "" {
			return at + place, fault
		}
		if names[strings.ToLower(c.FileName())] {
			return at + ".name", fmt.Sprintf("the name %.60q is too like an earlier case's to name its traces", c.Name)
		}
		names[strings.ToLower(c.FileName())] = true
	}
	return "", ""
}

func (c *Case) check() (place, fault string) {
	switch {
	case strings.TrimSpace(string(c.Name)) == "":
		return "", "a case needs a name"
	case strings.TrimSpace(string(c.Input.Message)) == "":
		return ".input", "a case needs input.message"
	case len(c.Evaluators) == 0:
		return ".evaluators", "a case needs an evaluator, or it could not fail"
	}
	for i := range c.Context.Files {
		file := &c.Context.Files[i]
		if file.Target = cmp.Or(file.Target, word(filepath.Base(string(file.Source)))); file.Source == "" || !filepath.IsLocal(string(file.Target)) {
			return fmt.Sprintf(".context.files[%d]", i), "a file needs a source, and a target inside the workspace"
		}
	}
	for name := range c.Context.Env {
		if name == "" || strings.Contains(name, "=") {
			return ".context.env", fmt.Sprintf("%.40q cannot name a variable", name)
		}
	}
	for i := range c.Evaluators {
		if fault := c.Evaluators[i].check(); fault != "" {
			return fmt.Sprintf(".evaluators[%d]", i), fault
		}
	}
	return "", ""
}
