package conformance

import (
	"path/filepath"
	"slices"
	"strings"

	"wb/core"
	"wb/internal/api"
	"wb/internal/fakemodel"
)

func turn(d *desk) {
	m := d.play(fakemodel.Reply{Reasoning: "a private thought", Chunks: []string{"你好, ", "world"}}.Step())

	if m.Reply != "你好, world" || m.DeliveredAt.IsZero() {
		d.Errorf("reply = %q, delivered at %v; want the visible text alone, and a time", m.Reply, m.DeliveredAt)
	}
	d.wantSeenOnce(m.Text)
	session := d.show(d.session)
	if !session.Facts.ModelReplied.Holds {
		d.Error("the session does not show that its model replied")
	}
	if !contains(d.request(m.Text).Body, "You are the session "+d.show(d.session).Name+" (role: executor)") {
		d.Error("the model was not given the session's instructions")
	}
}

func slashIsText(d *desk) {
	text := "/compact " + d.script(fakemodel.Say("only text"))

	if m := d.settled(d.send(d.session, text), core.MessageAnswered); m.Reply != "only text" {
		d.Errorf("reply = %q, want the model's", m.Reply)
	}
	d.wantSeenOnce(text)
}

func stream(d *desk) {
	message, _, gate := d.hold()
	if got := d.show(d.session).Activity; got != core.ActivityWorking {
		d.Errorf("activity during a turn = %s, want working", got)
	}
	gate.Open()

	if m := d.settled(message, core.MessageAnswered); m.Reply != "first second" {
		d.Errorf("reply = %q, want both words once", m.Reply)
	}
}

func queueWhileBusy(d *desk) {
	first, _, gate := d.hold()
	second, third := d.send(d.session, d.script(fakemodel.Say("two"))), d.send(d.session, d.script(fakemodel.Say("three")))
	if m := call(d, api.MessageShow, second); m.Status != core.MessageQueued || m.Wait != core.WaitBusy || d.model.Seen(m.Text) != 0 {
		d.Errorf("a message behind a turn is %s (%s), seen %d times; want it queued as busy, unseen", m.Status, m.Wait, d.model.Seen(m.Text))
	}
	gate.Open()

	var replies []string
	var last core.Message
	for _, message := range []core.Ref{first, second, third} {
		last = d.settled(message, core.MessageAnswered)
		replies = append(replies, last.Reply)
		d.wantSeenOnce(last.Text)
	}
	if want := []string{"first second", "two", "three"}; !slices.Equal(replies, want) {
		d.Errorf("replies = %q, want %q", replies, want)
	}
	if !contains(d.request(last.Text).Body, call(d, api.MessageShow, second).Text) {
		d.Error("the third message reached the model before the second")
	}
}

func editAndVerbUnasked(d *desk) {
	file, title := filepath.Join(d.project, unique("note")), unique("task")

	m := d.play(fakemodel.Write(file, "a line\n"), fakemodel.Run(`wb task add "`+title+`"`), fakemodel.Say("both done"))

	tasks := call(d, api.TaskList, core.TaskList{}).Items
	if added := slices.ContainsFunc(tasks, func(t core.Task) bool { return t.Title == title }); !added || !exists(file) {
		d.Errorf("task added %v, file made %v; the tools said %q", added, exists(file), d.model.Outputs(m.Text))
	}
	if m.Reply != "both done" {
		d.Errorf("reply = %q, want no tool output in it", m.Reply)
	}
	if len(m.Steps) != 2 || !contains(m.Steps[1].Title, "wb task add") || m.Steps[1].EndedAt.IsZero() {
		d.Errorf("steps = %+v, want the edit and the finished command", m.Steps)
	}
}

func mcp(d *desk) {
	m := d.play(fakemodel.Call("brief", nil))

	if got, name := strings.Join(d.model.Outputs(m.Text), ""), d.show(d.session).Name; !contains(got, name) {
		d.Errorf("the brief tool gave %q, want the brief of %s", got, name)
	}
}

func consultIsReadOnly(d *desk) {
	choice := core.Card{Title: unique("choice"), Options: []core.Option{{Label: "this"}, {Label: "that"}}}
	id := call(d, api.DecisionAdd, core.DecisionAdd{Kind: string(core.DecisionChoice), Card: choice}).ID.String()
	consult := func(step fakemodel.Step) core.Message {
		return d.settled(ref(call(d, api.DecisionConsult, core.DecisionConsult{ID: id, Host: d.host, Text: d.script(step)})), core.MessageAnswered)
	}

	m := consult(fakemodel.Call("wb", map[string]any{"args": []string{"decision", "show", id}}))
	if got := strings.Join(d.model.Outputs(m.Text), ""); !contains(got, choice.Title) {
		d.Errorf("a consult read %q, want its decision", got)
	}
	file := filepath.Join(d.show(m.Session).Directory, unique("change"))
	for _, step := range []fakemodel.Step{fakemodel.Write(file, "a line\n"), fakemodel.Escalate("touch " + file)} {
		if m := consult(step); exists(file) {
			d.Fatalf("a consult made a file; the tool said %q", d.model.Outputs(m.Text))
		}
	}
}

func approvals(d *desk) {
	for _, verdict := range []core.Verdict{core.VerdictApprove, core.VerdictRefuse} {
		// Outside the project, and behind an agent verb, which must not let it through.
		file := filepath.Join(d.machine.Home, unique("outside"))
		message := d.send(d.session, d.script(fakemodel.Escalate("wb brief; touch "+file)))
		var card core.Decision
		await(d, api.MessageShow, message, "a prompt", func(m core.Message) (asked bool) {
			if card, asked = d.prompt(); !m.Status.Pending() {
				d.Fatalf("the turn is %s (%s) with no prompt", m.Status, m.Why)
			}
			return asked
		})
		if activity := d.show(d.session).Activity; !contains(card.Operation, "touch "+file) || activity != core.ActivityNeedsYou || exists(file) {
			d.Errorf("card %q, activity %s, file made %v; want the command, needs_you, and no file yet", card.Operation, activity, exists(file))
		}

		d.answer(card, verdict)

		d.settled(message, core.MessageAnswered)
		if exists(file) != (verdict == core.VerdictApprove) {
			d.Errorf("after %s, file made = %v", verdict, exists(file))
		}
	}
}
