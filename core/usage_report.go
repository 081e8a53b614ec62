package core

import (
	"fmt"
	"strconv"
	"strings"
)

// Spending is what hosts reported of some turns. A figure that no host reported is absent, never 0.
type Spending struct {
	Turns        int    `json:"turns"`
	InputTokens  *int64 `json:"input_tokens,omitempty"`
	OutputTokens *int64 `json:"output_tokens,omitempty"`
	// Cost is in US dollars.
	Cost *float64 `json:"cost,omitempty"`
	// TurnsWithoutTokens and TurnsWithoutCost count the turns that a figure leaves out, which make it a lower bound.
	TurnsWithoutTokens int `json:"turns_without_tokens"`
	TurnsWithoutCost   int `json:"turns_without_cost"`
}

// UsageRow is the spending of one session, task or version.
type UsageRow struct {
	ID string `json:"id"`
	// Title is a session's name or a task's title.
	Title string `json:"title"`
	Spending
}

// UsageReport holds the dearest rows of each kind, and counts them all. A turn is shared evenly
// among the tasks that its session worked on, so tasks and versions leave out the turns with no task.
type UsageReport struct {
	Total         Spending   `json:"total"`
	Sessions      []UsageRow `json:"sessions"`
	SessionsTotal int        `json:"sessions_total"`
	Tasks         []UsageRow `json:"tasks"`
	TasksTotal    int        `json:"tasks_total"`
	Versions      []UsageRow `json:"versions"`
	VersionsTotal int        `json:"versions_total"`
	Budgets       []Budget   `json:"budgets"`
}

// UsageQuery asks for a report.
type UsageQuery struct {
	Limit *int `json:"limit,omitempty" doc:"rows of each kind; 50 if absent; 0 means all"`
}

// TokensText gives the tokens in and out together, as 12.3k, with + for a lower bound. It is empty if they are unknown.
func (s Spending) TokensText() string {
	tokens := sum(s.InputTokens, s.OutputTokens)
	if tokens == nil {
		return ""
	}
	return atLeast(tokensText(*tokens), s.TurnsWithoutTokens)
}

// CostText gives the cost as $1.20, with + for a lower bound. It is empty if that is unknown.
func (s Spending) CostText() string {
	if s.Cost == nil {
		return ""
	}
	return atLeast(costText(*s.Cost), s.TurnsWithoutCost)
}

func atLeast(figure string, turnsLeftOut int) string {
	if turnsLeftOut > 0 {
		return figure + "+"
	}
	return figure
}

func tokensText(tokens int64) string {
	count, unit := float64(tokens), ""
	for _, larger := range []string{"k", "M", "B"} {
		if count >= 999.95 {
			count, unit = count/1000, larger
		}
	}
	return strings.TrimSuffix(strconv.FormatFloat(count, 'f', 1, 64), ".0") + unit
}

func costText(dollars float64) string {
	if dollars > 0 && dollars < 0.01 {
		return fmt.Sprintf("$%.4f", dollars)
	}
	return fmt.Sprintf("$%.2f", dollars)
}
