package core

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// BudgetScope is what a budget limits.
type BudgetScope string

// The scopes of a budget.
const (
	ScopeWorkbench BudgetScope = "workbench"
	ScopeVersion   BudgetScope = "version"
	ScopeSession   BudgetScope = "session"
	ScopeTask      BudgetScope = "task"
)

// BudgetStatus is how much of a budget is used.
type BudgetStatus string

// A budget warns from 80%, and is spent from 100%.
const (
	BudgetWithin  BudgetStatus = "within"
	BudgetWarning BudgetStatus = "warning"
	BudgetSpent   BudgetStatus = "spent"
)

// NoticeBudget warns the person that a budget is nearly spent.
const NoticeBudget NoticeKind = "budget"

// WaitBudget holds a message that the person did not write, while a budget is spent.
const WaitBudget Wait = "budget"

const warningPercent = 80

// Budget limits what hosts report as spent in its scope, from the first turn on.
type Budget struct {
	// ID is workbench, or the scope and the subject, as version:v1.2.
	ID     string       `json:"id"`
	Status BudgetStatus `json:"status"`
	BudgetRef
	// Title is a session's name or a task's title.
	Title string `json:"title,omitempty"`
	Allowance
	Used Spending `json:"used"`
	// Percent is how much is used of the limit that is nearer, or absent if no turn has reported a figure that is limited.
	Percent *int `json:"percent,omitempty"`
	// Decision is the open card that asks the person to raise it.
	Decision DecisionID `json:"decision,omitzero"`
	// Holds names the sessions whose automatic turns it holds.
	Holds []string `json:"holds"`

	// Offer is what approving Decision raises it to.
	Offer Allowance `json:"-"`
}

// Allowance limits cost in US dollars, tokens in and out together, or both. 0 is no limit.
type Allowance struct {
	Cost   float64 `json:"cost,omitempty"`
	Tokens int64   `json:"tokens,omitempty"`
}

// BudgetRef names a budget.
type BudgetRef struct {
	Scope   BudgetScope `json:"scope,omitempty" doc:"workbench, version, session or task; workbench if absent"`
	Subject string      `json:"subject,omitempty" doc:"the version, session or task"`
}

// BudgetSet creates a budget, or replaces both of its limits. It needs at least one.
type BudgetSet struct {
	BudgetRef
	Cost   string `json:"cost,omitempty" doc:"US dollars, as 25 or $2.50"`
	Tokens string `json:"tokens,omitempty" doc:"as 500000, 500k or 2M"`
}

// String gives the limits in English.
func (a Allowance) String() string {
	var limits []string
	if a.Cost > 0 {
		limits = append(limits, costText(a.Cost))
	}
	if a.Tokens > 0 {
		limits = append(limits, tokensText(a.Tokens)+" tokens")
	}
	return strings.Join(limits, " or ")
}

func (r BudgetRef) id() string { return strings.TrimSuffix(string(r.Scope)+":"+r.Subject, ":") }

// name completes "the budget of …".
func (b *Budget) name() string {
	switch b.Scope {
	case ScopeWorkbench:
		return "the workbench"
	case ScopeSession:
		return b.Title
	default:
		return b.Subject
	}
}

// percentUsed rounds down, so that 100 is never shown for a budget that has room left.
func (a Allowance) percentUsed(used Spending) *int {
	const floatError = 1e-9
	share := -1.0
	if used.Turns == 0 {
		share = 0
	}
	if a.Cost > 0 && used.Cost != nil {
		share = *used.Cost / a.Cost
	}
	if tokens := sum(used.InputTokens, used.OutputTokens); a.Tokens > 0 && tokens != nil {
		share = max(share, float64(*tokens)/float64(a.Tokens))
	}
	if share < 0 {
		return nil
	}
	return new(int(share*100 + floatError))
}

func (b *Budget) statusNow() BudgetStatus {
	switch {
	case b.Percent == nil || *b.Percent < warningPercent:
		return BudgetWithin
	case *b.Percent < 100:
		return BudgetWarning
	}
	return BudgetSpent
}

// raised gives each limit that is reached half as much again as has been used.
func (a Allowance) raised(used Spending) Allowance {
	reached := func(limit Allowance) bool {
		percent := limit.percentUsed(used)
		return percent != nil && *percent >= 100
	}
	if reached(Allowance{Cost: a.Cost}) {
		a.Cost = math.Ceil(math.Round(*used.Cost*150_000)/1000) / 100
	}
	if reached(Allowance{Tokens: a.Tokens}) {
		a.Tokens = (*sum(used.InputTokens, used.OutputTokens)*3 + 1) / 2
	}
	return a
}

func (in BudgetSet) allowance() (a Allowance, err error) {
	if a.Cost, err = parseAmount("cost", in.Cost, `us\$|\$|usd|dollars?|美元`, "25 or 2.50, in US dollars"); err != nil {
		return a, err
	}
	tokens, err := parseAmount("tokens", in.Tokens, `tokens?`, "500000, 500k or 2M")
	switch a.Tokens = int64(math.Round(tokens)); {
	case err != nil:
		return a, err
	case math.Abs(tokens-float64(a.Tokens)) > 1e-3:
		return a, Errorf(Invalid, "tokens %q is not a whole number; write it as 500000, 500k or 2M", in.Tokens)
	case a == Allowance{}:
		return a, Errorf(Invalid, "a budget needs a cost, a number of tokens, or both")
	}
	return a, nil
}

// parseAmount reads a positive number, with commas only between thousands, and perhaps a
// multiplier and its unit. Blank text is 0.
func parseAmount(field, text, units, example string) (float64, error) {
	const largest = 1e15
	if text = strings.TrimSpace(text); text == "" {
		return 0, nil
	}
	pattern := `^(?:` + units + `)?\s*((?:\d{1,3}(?:[,_ ]\d{3})+|\d*)(?:\.\d+)?)\s*([kmb万亿]?)\s*(?:` + units + `)?$`
	if m := regexp.MustCompile(pattern).FindStringSubmatch(strings.ToLower(text)); m != nil {
		number, _ := strconv.ParseFloat(strings.NewReplacer(",", "", "_", "", " ", "").Replace(m[1]), 64)
		number *= map[string]float64{"": 1, "k": 1e3, "m": 1e6, "b": 1e9, "万": 1e4, "亿": 1e8}[m[2]]
		if number > 0 && number <= largest {
			return number, nil
		}
	}
	return 0, Errorf(Invalid, "%s %q is not an amount above 0; write it as %s", field, clip(text, 40), example)
}
