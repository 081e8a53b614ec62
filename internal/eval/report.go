package eval

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"wb/core"
)

// Report is one run of a suite.
type Report struct {
	ID            string  `json:"id"`
	Status        Status  `json:"status"`
	Suite         string  `json:"suite"`
	Target        string  `json:"target"`
	Runs          int     `json:"runs"`
	PassThreshold float64 `json:"pass_threshold"`
	// Notes name what the suite asks for and no host can do.
	Notes     []string     `json:"notes,omitempty"`
	Cases     []CaseReport `json:"cases"`
	StartedAt time.Time    `json:"started_at"`
	EndedAt   time.Time    `json:"ended_at,omitzero"`
	// File is where it is kept.
	File string `json:"file"`
}

// CaseReport is a case's samples. It passes if the share of them that passed reaches the threshold.
type CaseReport struct {
	Name    string   `json:"name"`
	Status  Status   `json:"status"`
	Passed  int      `json:"passed"`
	Samples []Sample `json:"samples"`
}

// Sample is one run of a case. It passes if all its checks do.
type Sample struct {
	Number  int             `json:"number"`
	Status  Status          `json:"status"`
	Exit    Exit            `json:"exit"`
	Output  string          `json:"output"`
	Checks  []Check         `json:"checks"`
	Host    string          `json:"host"`
	Usage   *core.TurnUsage `json:"usage,omitempty"`
	Seconds float64         `json:"seconds"`
	// Refused lists the requests for permission that nobody was there to grant.
	Refused []string `json:"refused,omitempty"`
	// Trace is the file of its messages and tool calls, relative to the report.
	Trace string `json:"trace"`
}

// NewReport starts the report of a run.
func (s *Suite) NewReport(id, target string, now time.Time) *Report {
	report := &Report{
		ID: id, Status: Unfinished, Suite: string(s.Name), Target: target, Runs: *s.Sampling.Runs, PassThreshold: *s.Sampling.PassThreshold, StartedAt: now,
	}
	if s.Sampling.Temperature != nil {
		report.Notes = append(report.Notes, "temperature was not applied: no host lets wb set it")
	}
	for _, c := range s.Cases {
		report.Cases = append(report.Cases, CaseReport{Name: string(c.Name), Status: Unfinished, Samples: []Sample{}})
	}
	return report
}

// Add records the next sample of the case at index.
func (r *Report) Add(index int, sample Sample, now time.Time) {
	c := &r.Cases[index]
	if c.Samples = append(c.Samples, sample); sample.Status == Passed {
		c.Passed++
	}
	if len(c.Samples) == r.Runs {
		c.Status, _ = verdict(float64(c.Passed)/float64(r.Runs) >= r.PassThreshold, "")
	}
	if !slices.ContainsFunc(r.Cases, func(c CaseReport) bool { return c.Status == Unfinished }) {
		r.Status, _ = verdict(!slices.ContainsFunc(r.Cases, func(c CaseReport) bool { return c.Status != Passed }), "")
		r.EndedAt = now
	}
}

// Evaluate applies a case's evaluators. Work that did not end well fails, unless the case says how it
// should end: otherwise an agent that never started would pass every check of what must not happen.
func (c *Case) Evaluate(seen *Evidence) Sample {
	sample, evaluators := Sample{Status: Passed, Exit: seen.Exit, Output: seen.Output}, c.Evaluators
	if seen.Exit != ExitSuccess && !slices.ContainsFunc(evaluators, func(e Evaluator) bool { return e.Type == "exit_code" }) {
		evaluators = append([]Evaluator{{Type: "exit_code", Equals: word(ExitSuccess)}}, evaluators...)
	}
	for i := range evaluators {
		check := Check{Type: string(evaluators[i].Type), Name: string(evaluators[i].Name)}
		if check.Status, check.Detail = evaluators[i].evaluate(c, seen); check.Status != Passed {
			sample.Status = Failed
		}
		sample.Checks = append(sample.Checks, check)
	}
	return sample
}

// FileName is the case's name as its traces have it.
func (c *Case) FileName() string {
	plain := regexp.MustCompile(`[^\pL\pN_-]+`).ReplaceAllString(strings.TrimSpace(string(c.Name)), "-")
	return fmt.Sprintf("%.60s", plain)
}
