package feishu_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/feishutest"
	"wb/internal/testbench"
)

func (r *rig) decision(id string) core.DecisionDetail {
	r.t.Helper()
	return call(r, api.DecisionShow, core.Ref{ID: id})
}

func TestOnlyADeciderAnswersAndOnlyTheRevisionOnTheCard(t *testing.T) {
	r := newRig(t)
	boss := r.bench.Register("boss", core.RoleController)
	testbench.Call(t, boss, api.DecisionAdd, core.DecisionAdd{Card: core.Card{Title: "Which store?", Options: []core.Option{{Label: "SQLite"}, {Label: "Files"}}}})
	old := r.Card(decider, "D-1", "1. SQLite")
	r.says("the stranger's toast", r.Press(stranger, old, "1. SQLite"), stranger)
	r.says("the member's toast", r.Press(member, old, "1. SQLite"), "Only a decider")
	r.says("the toast for no words", r.Press(decider, old, "Answer with my own words"), "has no answer")

	testbench.Call(t, boss, api.DecisionRevise, core.DecisionRevise{ID: "D-1", Options: &[]core.Option{{Label: "Postgres"}, {Label: "Files"}}})
	r.says("the old card's toast", r.Press(decider, old, "1. SQLite"), "out of date")
	r.equal("the old card's buttons", len(r.Card(old.ID, "out of date").Buttons), 0)
	r.equal("the status", r.decision("D-1").Status, core.DecisionOpen)

	current := r.Card(decider, "1. Postgres")
	r.equal("the toast", r.Press(decider, current, "2. Files", "text", "for now"), "Done.")
	r.Repeat()
	d := r.decision("D-1")
	r.equal("the answer", fmt.Sprint(d.Answer.By, " ", d.Answer.Says, " ", d.Answer.Revision, " ", len(d.History)), "feishu:decider 2. Files: for now 2 3")
	r.equal("the answered card's buttons", len(r.Card(current.ID, "feishu:decider: 2. Files").Buttons), 0)

	testbench.Call(t, boss, api.DecisionReturn, core.DecisionReason{ID: "D-1", Why: "Files will not scale"})
	returned := r.Card(decider, "Files will not scale")
	r.equal("a card for the return is new", returned.ID != current.ID, true)

	r.Press(decider, returned, "Answer with my own words", "text", feishutest.Sensitive)
	r.equal("the buttons once the audit refuses the answer", len(r.Card(returned.ID, "did not take the card of D-1").Buttons), 0)

	options := []core.Option{{Label: "Call"}, {Label: "Write"}}
	testbench.Call(t, boss, api.DecisionAdd, core.DecisionAdd{Card: core.Card{Title: "How?", Context: feishutest.Sensitive, Options: options}})
	r.Card(decider, "did not take the card of D-2")
}

func TestOnlyADecidersWordsCanBeRelayed(t *testing.T) {
	r := newRig(t)
	boss := r.bench.Register("boss", core.RoleController)
	testbench.Call(t, boss, api.DecisionAdd, core.DecisionAdd{Card: core.Card{Title: "Which?", Options: []core.Option{{Label: "A"}, {Label: "B"}}}})
	relay := core.RelayAdd{ID: "D-1", Response: core.Response{Option: 1}}
	r.Card(r.Say(member, "", "@bot take A"), "M-1")
	_, err := client.Call(t.Context(), boss, api.RelayAdd, relay)
	r.equal("the code for a member's words", core.CodeOf(err), core.Forbidden)
	r.Card(r.Say(decider, "", "@bot yes, A"), "M-2")
	r.equal("the quote", testbench.Call(t, boss, api.RelayAdd, relay).Relay.Quote, "yes, A")
}

func TestTheLargestQuestionCardFitsAndIsAnsweredByForm(t *testing.T) {
	r := newRig(t)
	q := core.Question{Prompt: "Which?", Recommended: 2}
	for i := range 20 {
		q.Options = append(q.Options, core.Option{Label: strings.Repeat("<", 30) + fmt.Sprint(i)})
	}
	testbench.Call(t, r.bench.Register("boss", core.RoleController), api.DecisionAdd,
		core.DecisionAdd{Card: core.Card{Title: strings.Repeat("<", 500), Questions: slices.Repeat([]core.Question{q}, 5)}})
	card := r.Card(decider, "D-1", "open")
	r.Card(decider, "Question 5 of 5")
	r.says("the toast for a gap", r.Press(decider, card, "Answer", "pick_1", "3"), "question 2 has no answer")
	r.Press(decider, card, "Take the recommendations for the rest", "pick_1", "3", "reply_3", "mine")
	r.equal("the replies", fmt.Sprint(r.decision("D-1").Answer.Replies), "[{3 } {2 } {0 mine} {2 } {2 }]")
}

func TestAnApprovalShowsInItsTopicAndAnAnswerElsewhereEndsEveryCard(t *testing.T) {
	r := newRig(t)
	topic := r.Say(member, "", "@bot /codex clean up")
	turn := r.order(core.OrderDeliver)
	testbench.Call(t, r.bench.Bridge, api.PromptOpen, core.PromptOpen{ID: turn.ID, Prompt: "p1", Title: "Run", Operation: "rm -r **/build <at id=all>", ForSession: true})
	cards := []string{r.Card(topic, "D-1", "rm -r **/build <at id=all>").ID, r.Card(decider, "D-1").ID}
	seen := r.Card(cards[0])
	call(r, api.DecisionAnswer, core.DecisionAnswer{ID: "D-1", Response: core.Response{Verdict: core.VerdictRefuse}})
	r.says("the toast", r.Press(decider, seen, "Approve"), "D-1 is refused")
	for _, id := range cards {
		r.equal("buttons", len(r.Card(id, "owner: refused").Buttons), 0)
	}

	testbench.Call(t, r.bench.Bridge, api.PromptOpen, core.PromptOpen{ID: turn.ID, Prompt: "p2", Operation: "ls", ForSession: true})
	r.Press(decider, r.Card(topic, "D-2"), "Approve for the rest of this session")
	r.order(core.OrderAnswerPrompt)
	r.equal("the verdict", r.order(core.OrderAnswerPrompt).Answer.Verdict, core.VerdictApproveForSession)
}

func TestASignoffIsTiedToTheDocumentsRevision(t *testing.T) {
	r := newRig(t)
	author := r.bench.Register("author", core.RoleExecutor)
	testbench.Call(t, author, api.SpecAdd, core.SpecAdd{Name: "cart", Text: "draft"})
	r.PutDocument("doc1", "# Cart\nOne currency.")
	for url, want := range map[string]string{"https://elsewhere.test/docx/doc1": "not the address", r.URL + "/docx/missing": "cannot be read"} {
		_, err := client.Call(t.Context(), author, api.SpecLink, core.SpecLink{ID: "cart", URL: url})
		r.says("the refusal", fmt.Sprint(err), want)
	}
	testbench.Call(t, author, api.SpecLink, core.SpecLink{ID: "cart", URL: " " + r.URL + "/wiki/nodedoc1?from=copy "})
	testbench.Call(t, author, api.SpecSubmit, core.SpecSubmit{ID: "cart"})
	first := r.Card(decider, "One currency.", "revision 1")

	r.PutDocument("doc1", "# Cart\nAny currency.")
	r.Press(decider, first, "Approve")
	r.Card(decider, "D-1 was not approved")
	r.equal("the spec", call(r, api.SpecShow, core.Ref{ID: "cart"}).Status, core.SpecDraft)
	second := r.Card(decider, "Any currency.", "revision 2")
	r.Press(decider, second, "Approve")
	r.Card(second.ID, "feishu:decider: approved")
	spec := call(r, api.SpecShow, core.Ref{ID: "cart"})
	r.equal("the spec", fmt.Sprint(spec.Status, " ", spec.Document.Revision), "approved 2")
}

func TestAnApprovalFromAnywhereReadsTheDocumentFirst(t *testing.T) {
	r := newRig(t)
	boss := r.bench.Register("boss", core.RoleController)
	testbench.Call(t, boss, api.SpecAdd, core.SpecAdd{Name: "cart", Text: "draft"})
	testbench.Call(t, boss, api.SpecLink, core.SpecLink{ID: "cart", URL: r.PutDocument("doc1", "First")})
	testbench.Call(t, boss, api.SpecSubmit, core.SpecSubmit{ID: "cart"})
	yes := core.Response{Verdict: "Approve"}
	approve := func(id string) string {
		_, err := client.Call(t.Context(), r.bench.Owner, api.DecisionAnswer, core.DecisionAnswer{ID: id, Response: yes})
		return fmt.Sprint(err)
	}

	r.PutDocument("doc1", "Second")
	r.says("an approval after an edit", approve("D-1"), "its document has changed")
	r.equal("the new card's text", r.decision("D-2").Context, "Second")

	call(r, api.MessageSend, core.MessageSend{Text: "approve it"})
	testbench.Call(t, boss, api.RelayAdd, core.RelayAdd{ID: "D-2", Response: yes})
	r.PutDocument("doc1", "Third")
	_, err := client.Call(t.Context(), r.bench.Owner, api.RelayConfirm, core.Ref{ID: "D-2"})
	r.says("a relayed approval after an edit", fmt.Sprint(err), "its document has changed")

	r.SetDown(true)
	r.says("an approval in an outage", approve("D-3"), "D-3 stays open")
	r.SetDown(false)
	r.equal("an approval of the present text", approve("D-3"), "<nil>")
	spec := call(r, api.SpecShow, core.Ref{ID: "cart"})
	r.equal("the spec", fmt.Sprint(spec.Status, " ", spec.Text, " ", spec.Document.Revision), "approved Third 3")
}

func TestACommentKeepsTextThatWasRevisedInWbAndOneOnTheWholeIsAnsweredThere(t *testing.T) {
	r := newRig(t)
	author := r.bench.Register("author", core.RoleExecutor)
	url := r.PutDocument("doc1", "From the document")
	r.Answer("doc1", r.Comment(member, "doc1", "From", "anyone?"), "no spec is linked")
	testbench.Call(t, author, api.SpecAdd, core.SpecAdd{Name: "cart", Text: "draft"})
	testbench.Call(t, author, api.SpecLink, core.SpecLink{ID: "cart", URL: url})
	testbench.Call(t, author, api.SpecRevise, core.SpecRevise{ID: "cart", Text: "Revised in wb"})

	r.Comment(stranger, "doc1", "", "unheard")
	r.Comment(member, "doc1", "", "Why?")
	r.Repeat()
	var spec core.SpecDetail
	r.waitUntil("the comment", func() bool {
		spec = call(r, api.SpecShow, core.Ref{ID: "cart"})
		return len(spec.Comments) > 0
	})
	testbench.Call(t, author, api.SpecComment, core.SpecCommentAdd{ID: "cart", ReplyTo: 1, Text: strings.Repeat("<", 3000) + " the end"})
	r.equal("the answer", r.Answer("doc1", "", "the end"), strings.Repeat("&lt;", 3000)+" the end")
	spec = call(r, api.SpecShow, core.Ref{ID: "cart"})
	r.equal("the spec", fmt.Sprint(spec.Text, ", ", len(spec.Comments), ", ", spec.Comments[0].By, ": ", spec.Comments[0].Text), "Revised in wb, 2, feishu:member: Why?")
}
