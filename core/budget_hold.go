package core

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// holdsAutomaticTurns reports whether only the person's own messages may reach a session.
func (tx *tx) holdsAutomaticTurns(session *Session) (bool, error) {
	if session.Paused {
		return true, nil
	}
	b, err := tx.budgetHolding(session.ID)
	return b != nil, err
}

// explainBudget says so if a queued message waits for a budget.
func (tx *tx) explainBudget(message *Message) error {
	if message.Status != MessageQueued || isPerson(message.From) || (message.Wait != WaitBusy && message.Wait != WaitRetry) {
		return nil
	}
	b, err := tx.budgetHolding(message.SessionID)
	if b != nil {
		message.Wait, message.Why = WaitBudget, "the budget "+b.ID+" is spent, and only the person can raise it; see `wb budget list`"
	}
	return err
}

func (tx *tx) budgetHolding(session SessionID) (*Budget, error) {
	spent, err := tx.Usage.Budgets(BudgetSpent)
	for i := 0; err == nil && i < len(spent); i++ {
		var covered bool
		if covered, err = tx.covers(&spent[i], session); covered {
			return &spent[i], err
		}
	}
	return nil, err
}

// covers reports whether a session's next turn could count against a budget.
func (tx *tx) covers(b *Budget, session SessionID) (bool, error) {
	work := TaskFilter{AssigneeID: session, Statuses: []TaskStatus{TaskTodo, TaskDoing}}
	switch b.Scope {
	case ScopeWorkbench:
		return true, nil
	case ScopeSession:
		return b.Subject == session.String(), nil
	case ScopeVersion:
		work.Version = b.Subject
	case ScopeTask:
		id, _ := parseTaskID(b.Subject)
		work.IDs = []TaskID{id}
	}
	tasks, err := tx.Tasks.IDs(work)
	return len(tasks) > 0, err
}

// advanceUsage follows the answer to a budget's card, and the tasks that move in or out of a budget.
func (tx *tx) advanceUsage(event Event) error {
	switch event.Kind {
	case "decision.approved", "decision.refused", "decision.withdrawn":
		return tx.hearOfCard(event)
	case "task.edited", "task.accepted":
		if err := tx.judgeBudgets(); err != nil {
			return err
		}
	case "task.cancelled", "task.unclaimed", "task.reported", "task.blocked":
	default:
		return nil
	}
	spent, err := tx.Usage.Budgets(BudgetSpent)
	if err != nil || len(spent) == 0 {
		return err
	}
	return tx.wakeAll()
}

func (tx *tx) hearOfCard(event Event) error {
	spent, err := tx.Usage.Budgets(BudgetSpent)
	i := slices.IndexFunc(spent, func(b Budget) bool { return b.Decision.String() == event.Subject })
	if err != nil || i < 0 {
		return err
	}
	b := &spent[i]
	if b.Decision = 0; event.Kind == "decision.approved" {
		return tx.allow(b, b.Offer)
	}
	return tx.Usage.PutBudget(*b)
}

// allow gives a budget new limits, of which it may warn or ask afresh.
func (tx *tx) allow(b *Budget, allowance Allowance) error {
	if err := tx.stopAsking(b, "the budget was changed"); err != nil {
		return err
	}
	b.Allowance, b.Status = allowance, BudgetWithin
	if err := cmp.Or(tx.measure(b), tx.Usage.PutBudget(*b)); err != nil {
		return err
	}
	tx.emitBudget(b, "set")
	return cmp.Or(tx.asSystem(func() error { return tx.judge(b) }), tx.wakeAll())
}

func (tx *tx) judgeBudgets() error {
	budgets, err := tx.measuredBudgets()
	for i := 0; err == nil && i < len(budgets); i++ {
		err = tx.judge(&budgets[i])
	}
	return err
}

// judge moves a measured budget to the status that its spending calls for, and tells the person once.
func (tx *tx) judge(b *Budget) error {
	was := b.Status
	if b.Status = b.statusNow(); b.Status == was {
		return nil
	}
	if err := cmp.Or(tx.stopAsking(b, "the budget is now "+string(b.Status)), tx.measure(b)); err != nil {
		return err
	}
	tx.emitBudget(b, string(b.Status))
	var err error
	switch {
	case b.Status == BudgetSpent:
		err = tx.askToRaise(b)
	case was == BudgetSpent:
		err = tx.wakeAll()
	case b.Status == BudgetWarning:
		tx.notify(Notice{
			Kind: NoticeBudget, Level: LevelPerson, Subject: b.ID, Title: fmt.Sprintf("%d%% of the budget of %s is used", *b.Percent, b.name()),
			Text: b.Standing() + ". At 100% its automatic turns are held.",
		})
	}
	return cmp.Or(err, tx.Usage.PutBudget(*b))
}

func (tx *tx) askToRaise(b *Budget) error {
	b.Offer = b.raised(b.Used)
	card := &Decision{Kind: DecisionApproval, WithPerson: true, Card: Card{
		Title:     "The budget of " + b.name() + " is spent",
		Context:   b.Standing() + ". Automatic turns that would count against it are held; your own messages still go. For another amount, use `wb budget set`.",
		Operation: "Raise the budget of " + b.name() + " from " + b.String() + " to " + b.Offer.String(),
		Impact:    "The held turns go on. If you refuse, they stay held until you raise or remove the budget.",
	}}
	err := tx.open(card)
	b.Decision = card.ID
	return err
}

// stopAsking takes back the warning and the card that no longer hold.
func (tx *tx) stopAsking(b *Budget, why string) error {
	err := tx.eachNotice(NoticeFilter{Subjects: []string{b.ID}, Kind: NoticeBudget, Statuses: waitingStatuses()}, func(n *Notice) error {
		return tx.settleNotice(n, NoticeClosed, why)
	})
	if err != nil || b.Decision == 0 {
		return err
	}
	card, err := tx.findDecision(b.Decision.String())
	if b.Decision = 0; err != nil || card.Status != DecisionOpen {
		return err
	}
	return tx.drop(card, DecisionWithdrawn, why)
}

func (tx *tx) wakeAll() error {
	members, err := tx.Sessions.Members()
	for _, member := range members {
		tx.wake(member.ID)
	}
	return err
}

// Standing says in English what is used of a measured budget.
func (b *Budget) Standing() string {
	used := func(figure, none string) string {
		if b.Used.Turns == 0 {
			return none
		}
		return cmp.Or(figure, "an unknown part")
	}
	var parts []string
	if b.Cost > 0 {
		parts = append(parts, used(b.Used.CostText(), costText(0))+" of "+costText(b.Cost))
	}
	if b.Tokens > 0 {
		parts = append(parts, used(b.Used.TokensText(), "0")+" of "+tokensText(b.Tokens)+" tokens")
	}
	return strings.Join(parts, " and ") + " used"
}
