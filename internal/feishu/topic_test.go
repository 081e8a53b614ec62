package feishu_test

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/feishu"
	"wb/internal/feishutest"
	"wb/internal/testbench"
)

type object = map[string]any

func TestRichTextAndFilesReachTheAgent(t *testing.T) {
	r := newRig(t)
	r.PutFile("img_1", []byte("\x89PNG\r\n\x1a\nimage"))
	r.PutFile("file_1", []byte(`{"code":1}`))
	r.Say(member, "", "chatter that is not for the bot")
	topic := r.Post(member, feishutest.Group, "", "post", object{"content": [][]object{
		{{"tag": "at", "user_id": "@bot"}, {"tag": "text", "text": " ／Codex see "}, {"tag": "a", "text": "this", "href": "http://a.test"}},
		{{"tag": "img", "image_key": "img_1"}},
		{{"tag": "code_block", "language": "GO", "text": "a := 1\n"}},
	}})
	first := r.answer("seen").Message
	r.equal("the text", first.Text, "see [this](http://a.test)\n[image-1]\n```go\na := 1\n```")
	r.equal("the image", first.Attachments[0].Name+" "+first.Attachments[0].MediaType, "image-1.png image/png")

	r.Post(member, feishutest.Group, topic, "sticker", object{"file_key": "file_0"})
	r.Card(topic, "cannot read a message of the type sticker")
	r.Post(member, feishutest.Group, topic, "file", object{"file_key": "file_gone", "file_name": "gone.txt"})
	r.Card(topic, "Nothing was done", "234003")
	r.Post(member, feishutest.Group, topic, "file", object{"file_key": "file_1", "file_name": "../data.json"})
	r.equal("the file", r.answer("read").Message.Attachments[0].Name, "data.json")
	r.Say(member, topic, "/usr/bin is no command")
	r.equal("a path", r.answer("no").Message.Text, "/usr/bin is no command")
	r.equal("the author", call(r, api.MessageShow, core.Ref{ID: "M-1"}).From, "feishu:member")
}

func TestCommands(t *testing.T) {
	r := newRig(t)
	topic := r.Say(member, "", "@bot")
	r.Card(topic, "/compact")
	for _, step := range [][2]string{
		{"hello", "there is no controller"}, {"/nobody", "/nobody is not a command"}, {"/new", "has no session"}, {"/schedules", "no schedules"},
		{"/team", "/codex · codex"}, {"/codex", "codex is ready"}, {"/claude go", "this topic talks to codex"},
	} {
		r.Say(member, topic, step[0])
		r.Card(topic, step[1])
	}
	r.Say(member, topic, "/schedule every morning, check the build")
	r.says("the request", r.answer("made").Message.Text, "wb schedule add", "every morning, check the build")
	call(r, api.ScheduleAdd, core.ScheduleAdd{Text: "check the build", ScheduleTarget: core.ScheduleTarget{Session: "codex"}, ScheduleTiming: core.ScheduleTiming{Every: "24h"}})
	r.Say(member, topic, "/schedule pause 1")
	r.Card(topic, "Only a decider")
	r.Say(decider, topic, "/Schedule Pause sc-1")
	r.Card(topic, "Done.", "paused")
	r.Say(member, topic, "/schedules")
	r.Card(topic, "Schedules:", "SC-1 paused", "check the build")
	r.Say(decider, topic, "/schedule resume 1")
	r.Card(topic, "Done.", "SC-1 active")
	r.Say(decider, topic, "/schedule run 1")
	r.says("the run", r.answer("the build is green").Message.Text, "check the build")
	r.Card(topic, "the build is green")
	r.Say(decider, topic, "/schedule delete 9")
	r.Card(topic, "Nothing was done", "SC-9")
	r.Say(decider, topic, "/schedule remove 1")
	r.Card(topic, "Done.", "SC-1 removed")

	r.Say(member, topic, "/compact")
	r.end(r.order(core.OrderCompact), core.OrderResult{Outcome: core.OrderDone})
	r.Card(topic, "is compacted")
	r.Say(member, topic, "/new")
	r.equal("the conversation after /new", r.order(core.OrderStart).Session.NativeID, "")
	found := core.OrderResult{Outcome: core.OrderDone, Details: &core.OrderDetails{Discovered: []core.Discovered{
		{ID: "thread-codex", Title: "The first", Directory: "/work"}, {ID: "other", Title: "Elsewhere", Directory: "/other"},
	}}}
	r.Say(member, topic, "/resume")
	r.end(r.order(core.OrderDiscover), found)
	picker := r.Card(topic, "Choose the conversation")
	r.equal("the choices", len(picker.Buttons), 1)
	r.Press(member, picker, "The first")
	r.end(r.order(core.OrderDiscover), found)
	r.equal("the conversation after /resume", r.order(core.OrderStart).Session.NativeID, "thread-codex")
	r.Say(member, topic, "/cd docs")
	r.equal("the directory", r.order(core.OrderStart).Session.Directory, "/work/docs")
	r.Say(member, topic, "/status")
	r.Card(topic, "Workbench test", "codex · executor", "/work/docs")

	r.Say(member, topic, "/close")
	r.order(core.OrderRelease)
	r.Say(member, topic, "/codex unheard")
	r.Say(member, topic, "@bot /codex heard")
	r.equal("the first message after /close", r.answer("again").Message.Text, "heard")

	r.Card(r.Say(member, "", "@bot /help"), "/schedule pause")
	r.Say(member, "", "@bot /claude look")
	r.equal("the host after /claude", r.answer("seen").Session.Host, "claude")
}

func TestTheControllerIsSharedAndWhatItPassesOnShowsInTheTopic(t *testing.T) {
	r := newRig(t)
	call(r, api.SessionNew, core.SessionNew{Name: "boss", Host: "codex"})
	call(r, api.SessionNew, core.SessionNew{Name: "worker", Host: "codex"})
	topic := r.Post(member, member, "", "text", object{"text": "have it reviewed"})
	turn := r.order(core.OrderDeliver)
	boss := r.bench.Client(r.bench.OwnerSecret, "boss")
	testbench.Call(t, boss, api.DispatchAdd, core.DispatchAdd{Agent: "worker", Text: "Review the parser"})
	r.end(turn, core.OrderResult{Outcome: core.OrderDone, Reply: "handed over"})
	r.answer("the parser is sound")
	r.Card(topic, "boss → worker", "X-1: Review the parser", "the parser is sound")
	r.answer("the review is in")
	r.Card(topic, "wb → boss", "result X-1", "the review is in")

	call(r, api.MessageSend, core.MessageSend{Text: "typed in the terminal"})
	r.answer("private")
	r.Say(member, topic, "/new")
	r.Card(topic, "Only a decider")
	r.Say(member, topic, "/close")
	r.Card(topic, "closed")
	r.equal("the controller after /close", call(r, api.SessionShow, core.Ref{ID: "boss"}).Status, core.SessionActive)
	r.equal("a turn from elsewhere shown", slices.ContainsFunc(r.Messages(), func(m feishutest.Message) bool { return strings.Contains(m.Text, "private") }), false)
}

func TestAnAnswerOfAnyShapeArrivesWholeAndMentionsNobody(t *testing.T) {
	r := newRig(t)
	var reply strings.Builder
	reply.WriteString("<at id=all></at> ![x](y) `<at id=all></at>` " + strings.Repeat("<\"", 3000) + "\n```html\n")
	for i := range 900 {
		fmt.Fprintf(&reply, "<b>第 %d 行</b>\n", i)
	}
	topic := r.Say(member, "", "@bot /codex write at length")
	r.Recall(r.Card(topic, "M-1").ID)
	r.answer(reply.String() + "```\nthe end")
	r.Card(topic, "the end")
	var all strings.Builder
	for _, m := range r.Messages() {
		all.WriteString(m.Text)
		r.equal("fences left open", strings.Count(m.Text, "```")%2, 0)
	}
	r.equal("lines of code", strings.Count(all.String(), " 行</b>"), 900)
	r.equal("escaped pairs", strings.Count(all.String(), `"`), 3000)

	// An indented fence is none to Feishu, and the long line is cut between < and at.
	r.Say(member, topic, "again")
	r.answer("so\n\n    ```\n" + strings.Repeat("x", 799) + "<at id=all></at> a cut mention")
	r.Card(topic, "a cut mention")

	r.Say(member, topic, "the number?")
	working := r.Card(topic, "M-3")
	r.answer(feishutest.Sensitive)
	r.equal("a withheld answer's buttons", len(r.Card(working.ID, "did not take the card of M-3", "230028").Buttons), 0)

	r.Recall(topic)
	call(r, api.MessageSend, core.MessageSend{Session: "codex", Text: "tables"})
	r.answer(strings.Repeat("| a |\n|---|\n| 1 |\n\n", 6))
	r.equal("tables, in the chat of a recalled topic", strings.Count(r.Card(feishutest.Group, "| a |").Text, "| a |"), 6)
}

func TestAnOutageAndARestartLoseNothingThatWasAcknowledged(t *testing.T) {
	r := newRig(t)
	r.PutFile("file_1", []byte("notes"))
	topic := r.Say(member, "", "@bot /codex first")
	r.Card(topic, "M-1")
	r.SetDown(true)
	r.answer("the first answer")
	r.Post(member, feishutest.Group, topic, "file", object{"file_key": "file_1", "file_name": "notes.txt"})
	r.Say(member, topic, "after the file")
	r.restart()
	failing := func() bool {
		return slices.ContainsFunc(call(r, api.IncidentList, core.IncidentList{}).Items, func(i core.Incident) bool { return i.Name == "channel-failing:feishu-events" })
	}
	r.waitUntil("the outage as an incident", failing)

	r.SetDown(false)
	r.Repeat()
	r.equal("the next message", r.answer("read").Message.Text, "[notes.txt]")
	r.equal("the one after", r.answer("the last answer").Message.Text, "after the file")
	r.Card(topic, "the first answer")
	r.Card(topic, "the last answer")
	r.equal("messages", call(r, api.MessageList, core.MessageList{}).Total, 3)
	r.waitUntil("the incident end", func() bool { return !failing() })
}

func TestACardOutlastsAPassingRefusalAndFindsItsTopicInAGroupWithNoThreads(t *testing.T) {
	r := newRig(t)
	const stillSending = 230049
	r.RefuseNext(stillSending)
	r.Card(r.Post(member, feishutest.FlatGroup, "", "text", object{"text": "@bot /help"}), "/compact")
}

func TestATrialPassesOnlyOnThisServersConnection(t *testing.T) {
	r := newRig(t)
	trial := func() string {
		return call(r, api.ChannelTest, core.ChannelTest{Name: "feishu-events"}).Items[0].Status
	}
	r.waitUntil("a trial pass", func() bool { return trial() == "passed" })
	r.hangUp()
	r.bench.Stop()
	r.bench.Start()
	r.equal("the trial with no connection", trial(), "failed")
}

func TestAWrongSecretIsNamedAndNotRepeated(t *testing.T) {
	t.Parallel()
	app := feishu.New(feishu.Config{
		URL: feishutest.Start(t).URL, Log: slog.New(slog.DiscardHandler), Credentials: func() (string, string, error) { return feishutest.AppID, "mistyped", nil },
	})
	err := app.Update(t.Context(), "om_1", []byte("{}"))
	if said := fmt.Sprint(err); !strings.Contains(said, "id or secret") || strings.Contains(said, "mistyped") {
		t.Errorf("a call with a wrong secret = %v", err)
	}
}
