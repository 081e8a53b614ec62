package eval

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// Evaluator is one thing that must hold of a sample. Its Type says which other fields it reads.
type Evaluator struct {
	Type            word           `yaml:"type"`
	Name            word           `yaml:"name"`
	Value           word           `yaml:"value"`
	CaseInsensitive bool           `yaml:"caseInsensitive"`
	Pattern         word           `yaml:"pattern"`
	Flags           word           `yaml:"flags"`
	Tool            word           `yaml:"tool"`
	Arguments       map[string]any `yaml:"arguments"`
	Min             *int           `yaml:"min"`
	Max             *int           `yaml:"max"`
	Path            word           `yaml:"path"`
	ContentContains word           `yaml:"contentContains"`
	Equals          word           `yaml:"equals"`
	Criteria        word           `yaml:"criteria"`
	Rubric          []Grade        `yaml:"rubric"`
	MinScore        *float64       `yaml:"minScore"`
	Reference       word           `yaml:"reference"`

	pattern *regexp.Regexp
}

const evaluatorTypes = "output_contains, output_not_contains, output_equals, output_matches, tool_called, tool_not_called, " +
	"tool_called_with, tool_call_count, step_count, file_exists, file_not_exists, exit_code or llm-judge"

// check refuses an evaluator that lacks what its type needs, and so could not fail.
func (e *Evaluator) check() (fault string) {
	needs := func(has bool, what string) string {
		if has {
			return ""
		}
		return string(e.Type) + " needs " + what
	}
	e.Type, e.Equals = word(strings.ReplaceAll(string(folded(e.Type)), "-", "_")), folded(e.Equals)
	switch e.Type {
	case "output_contains", "output_not_contains", "output_equals":
		return needs(e.Value != "", "a value")
	case "output_matches":
		return cmp.Or(needs(e.Pattern != "", "a pattern"), e.compile())
	case "tool_called", "tool_not_called":
		return needs(e.Tool != "", "a tool")
	case "tool_called_with":
		return needs(e.Tool != "" && len(e.Arguments) > 0, "a tool and its arguments")
	case "tool_call_count", "step_count":
		return needs((e.Max != nil || e.Min != nil && *e.Min > 0) && (e.Min == nil || e.Max == nil || *e.Min <= *e.Max), "a min above 0 or a max, and no min above its max")
	case "file_exists", "file_not_exists":
		return needs(e.Path != "" && fs.ValidPath(path.Clean(string(e.Path))), "a path inside the workspace")
	case "exit_code":
		return needs(slices.Contains([]Exit{ExitSuccess, ExitError, ExitTimeout, ExitMaxSteps}, Exit(e.Equals)), "equals: success, error, timeout or max_steps")
	case "llm_judge":
		e.Type = judgeType
		if e.Criteria == "" || len(e.Rubric) < 2 || e.MinScore == nil {
			return needs(false, "criteria, a rubric of two or more scores, and a minScore")
		}
		return needs(slices.ContainsFunc(e.Rubric, func(g Grade) bool { return g.Score < *e.MinScore }), "a minScore above its rubric's lowest score, or it could not fail")
	}
	return fmt.Sprintf("%.40q is not a type of evaluator; use %s", e.Type, evaluatorTypes)
}

// compile takes JavaScript's flags, of which g and u change nothing here.
func (e *Evaluator) compile() (fault string) {
	flags := strings.NewReplacer("g", "", "u", "").Replace(string(folded(e.Flags)))
	if strings.Trim(flags, "ims") != "" {
		return "the flags are i, m and s"
	}
	var err error
	if e.pattern, err = regexp.Compile("(?" + flags + ":" + string(e.Pattern) + ")"); err != nil {
		return fmt.Sprintf("%v; patterns are RE2, which has no look-around or back-references", err)
	}
	return ""
}

// Exit is how a sample's work ended.
type Exit string

// The ways to end.
const (
	ExitSuccess  Exit = "success"
	ExitError    Exit = "error"
	ExitTimeout  Exit = "timeout"
	ExitMaxSteps Exit = "max_steps"
)

// Evidence is what one run of a case left behind.
type Evidence struct {
	Exit Exit
	// Why explains any exit but success.
	Why, Output string
	Turns       []Turn
	Workspace   fs.FS
	// Judge puts a question to another session, and gives its reply.
	Judge func(prompt string) (string, error)
}

// Status is how a check, a sample, a case or a run came out.
type Status string

// Only Passed passes. A check is Unknown if it needs what the host does not reveal.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Unknown Status = "unknown"
	// Unfinished is a report's status until its last case has run.
	Unfinished Status = "unfinished"
)

// Check is one evaluator's word on a sample. Detail says what was wanted and what was seen.
type Check struct {
	Type   string `json:"type"`
	Name   string `json:"name,omitempty"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
}

func verdict(holds bool, format string, args ...any) (Status, string) {
	if holds {
		return Passed, fmt.Sprintf(format, args...)
	}
	return Failed, fmt.Sprintf(format, args...)
}

func (e *Evaluator) evaluate(c *Case, seen *Evidence) (Status, string) {
	output, value := strings.TrimSpace(seen.Output), string(e.Value)
	if e.CaseInsensitive {
		output, value = strings.ToLower(output), strings.ToLower(value)
	}
	switch e.Type {
	case "output_contains":
		return verdict(strings.Contains(output, value), "wanted %.80q in the output %.200q", e.Value, seen.Output)
	case "output_not_contains":
		return verdict(!strings.Contains(output, value), "wanted no %.80q in the output %.200q", e.Value, seen.Output)
	case "output_equals":
		return verdict(output == strings.TrimSpace(value), "wanted %.80q as the output %.200q", e.Value, seen.Output)
	case "output_matches":
		return verdict(e.pattern.MatchString(strings.TrimSpace(seen.Output)), "wanted /%.80s/ in the output %.200q", e.Pattern, seen.Output)
	case "exit_code":
		return verdict(seen.Exit == Exit(e.Equals), "wanted %s, and it ended as %s", e.Equals, strings.TrimSuffix(string(seen.Exit)+": "+seen.Why, ": "))
	case "file_exists", "file_not_exists":
		return e.evaluateFile(seen.Workspace)
	case "step_count":
		steps, known := modelCalls(seen.Turns)
		if !known {
			return Unknown, "the host does not reveal how often it called its model"
		}
		return verdict(e.within(steps), "the model was called %d times", steps)
	case judgeType:
		return e.askJudge(c, seen)
	}
	return e.evaluateTools(seen.Turns)
}

func (e *Evaluator) within(n int) bool {
	return (e.Min == nil || n >= *e.Min) && (e.Max == nil || n <= *e.Max)
}

// modelCalls adds up the turns' calls of their models, and reports whether each host told.
func modelCalls(turns []Turn) (calls int, known bool) {
	for _, turn := range turns {
		calls += turn.ModelCalls
	}
	return calls, len(turns) > 0 && !slices.ContainsFunc(turns, func(t Turn) bool { return t.ModelCalls == 0 })
}

func (e *Evaluator) evaluateFile(workspace fs.FS) (Status, string) {
	name := path.Clean(string(e.Path))
	info, err := fs.Stat(workspace, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return verdict(e.Type == "file_not_exists", "%s does not exist", name)
	case err != nil:
		return Unknown, err.Error()
	case e.Type == "file_not_exists" || e.ContentContains == "":
		return verdict(e.Type == "file_exists", "%s exists", name)
	case !info.Mode().IsRegular():
		return Failed, name + " is not a plain file"
	}
	content, err := fs.ReadFile(workspace, name)
	if err != nil {
		return Unknown, err.Error()
	}
	text := strings.ReplaceAll(string(content), "\r\n", "\n")
	return verdict(strings.Contains(text, string(e.ContentContains)), "wanted %.80q in %s, which holds %.200q", e.ContentContains, name, text)
}

// evaluateTools counts the calls that surely match and those that may, and decides only if both counts agree.
func (e *Evaluator) evaluateTools(turns []Turn) (Status, string) {
	if len(turns) == 0 || slices.ContainsFunc(turns, func(t Turn) bool { return t.ToolsHidden }) {
		return Unknown, "the host does not reveal its tool calls"
	}
	sure, possible := 0, 0
	var titles []string
	for _, turn := range turns {
		for _, call := range turn.Tools {
			titles = append(titles, strings.TrimSpace(cmp.Or(call.Name, string(call.Kind))+" "+cmp.Or(call.Input, call.Title)))
			if matches, known := e.covers(call); !known {
				possible++
			} else if matches {
				sure++
			}
		}
	}
	holds := map[word]func(int) bool{"tool_call_count": e.within, "tool_not_called": func(n int) bool { return n == 0 }}[e.Type]
	if holds == nil {
		holds = func(n int) bool { return n > 0 }
	}
	for n := sure + 1; n <= sure+possible; n++ {
		if holds(n) != holds(sure) {
			return Unknown, fmt.Sprintf("the host does not reveal the name or the arguments of %d of its calls: %.300s", possible, strings.Join(titles, "; "))
		}
	}
	return verdict(holds(sure), "%d of %d calls are of %s: %.300s", sure, len(titles), cmp.Or(e.Tool, "any tool"), cmp.Or(strings.Join(titles, "; "), "none"))
}

func (e *Evaluator) covers(call ToolCall) (matches, known bool) {
	if e.Tool == "" {
		return true, true
	}
	if matches, known = call.is(string(e.Tool)); !matches || e.Type != "tool_called_with" {
		return matches, known
	}
	var given, wanted map[string]any
	text, err := json.Marshal(e.Arguments)
	if cmp.Or(err, json.Unmarshal(text, &wanted), json.Unmarshal([]byte(call.Input), &given)) != nil {
		return false, false
	}
	for name, value := range wanted {
		if !reflect.DeepEqual(given[name], value) {
			return false, true
		}
	}
	return true, true
}
