package bridge

import (
	"slices"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/config"
	"wb/internal/fakemodel"
)

// lastRequest is all that the model was last sent.
func (r *rig) lastRequest() string {
	requests := r.model.Requests()
	return requests[len(requests)-1].Body
}

func (r *rig) discovered() (ids []string) {
	r.t.Helper()
	for _, found := range call(r, api.HostDiscover, core.HostQuery{Host: r.host}).Items {
		ids = append(ids, found.ID)
	}
	return ids
}

func TestAConversationIsForkedRewoundCompactedAndPutAwayOnItsHost(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.runBridge()
	lead := r.startSession("lead")
	r.converse("lead", "a heron")
	r.converse("lead", "an egret")

	fork := call(r, api.SessionFork, core.SessionFork{ID: "lead", Name: "twin"})
	call(r, api.SessionRewind, core.SessionRewind{ID: "lead", Keep: new(1)})

	r.converse("twin", "which birds?")
	if !containsAll(r.lastRequest(), "a heron", "an egret") || fork.NativeID == lead.NativeID {
		t.Errorf("the fork %s of %s lacks its history", fork.NativeID, lead.NativeID)
	}
	r.converse("lead", "which bird?")
	if sent := r.lastRequest(); !strings.Contains(sent, "a heron") || strings.Contains(sent, "an egret") {
		t.Error("after the rewind the model does not have just the first turn")
	}

	asked := len(r.model.Requests())
	if call(r, api.SessionCompact, core.Ref{ID: "lead"}); len(r.model.Requests()) == asked {
		t.Error("compacting asked the model for no summary")
	}
	call(r, api.SessionEdit, core.SessionEdit{ID: "lead", Name: new("chief"), Model: new("other-model")})
	r.converse("chief", "and now?")
	if !strings.Contains(r.lastRequest(), `"other-model"`) {
		t.Error("the chosen model was not used")
	}
	if found := call(r, api.HostDiscover, core.HostQuery{Host: r.host}).Items; !slices.ContainsFunc(found, func(d core.Discovered) bool { return strings.Contains(d.Title, "chief") }) {
		t.Errorf("the host lists %+v, want the new name", found)
	}
	if models := call(r, api.HostModels, core.HostQuery{Host: r.host}); len(models.Items) == 0 {
		t.Error("the host offers no model")
	}

	call(r, api.SessionDelete, core.Ref{ID: "twin"})
	if ids := r.discovered(); !slices.Equal(ids, []string{lead.NativeID}) {
		t.Errorf("after deleting the fork the host has %v, want only %s", ids, lead.NativeID)
	}
	call(r, api.SessionArchive, core.Ref{ID: "chief"})
	await(r, api.Status, core.None{}, "the host's archiving", func(core.Status) bool {
		call(r, api.TaskAdd, core.TaskAdd{Title: "An event, to look again"})
		return len(r.discovered()) == 0
	})
}

func TestARunningTurnIsInspectedAndSteeredAndAFileReachesTheModel(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.runBridge()
	r.newSession("lead")
	file := must(r.owner.Upload(t.Context(), "notes.txt", []byte("a bittern")))(t)
	sent := call(r, api.MessageSend, core.MessageSend{Session: "lead", Text: "read this", Attachments: []core.Attachment{file}})
	r.settled(core.Ref{ID: sent.ID.String()}, core.MessageAnswered)
	if !strings.Contains(r.lastRequest(), "notes.txt") {
		t.Error("the model was not given the attachment")
	}
	gate := fakemodel.NewGate()
	r.model.On("go north", fakemodel.Hold(gate, "Going ", "north."))
	turn := r.send("lead", "go north")
	await(r, api.MessageShow, turn, "streamed text", func(m core.Message) bool { return m.Reply != "" })

	if seen := call(r, api.SessionInspect, core.Ref{ID: "lead"}); seen.Usage.ContextUsed == nil {
		t.Errorf("inspection = %+v, want the context in use", seen)
	}
	steered := core.Ref{ID: call(r, api.MessageSend, core.MessageSend{Session: "lead", Text: "no, south", Now: true}).ID.String()}
	await(r, api.MessageShow, steered, "the steering", func(m core.Message) bool { return m.Status != core.MessageSending })
	gate.Open()

	if m := r.settled(turn, core.MessageAnswered); !strings.Contains(m.Reply, "no, south") {
		t.Errorf("the steered turn's reply is %q", m.Reply)
	}
	r.settled(steered, core.MessageAnswered)
	r.wantSeen("no, south", 1)
}

func TestAConversationIsReachedOnlyInItsOwnAllowedDirectory(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	private := r.machine.Project(t, "private")
	r.setup.Settings.Directories = []string{r.project, private}
	edit := r.runBridgeOnLiveSettings()
	call(r, api.SessionNew, core.SessionNew{Name: "lead", Host: r.host, Directory: private})
	r.converse("lead", "a private matter")
	left := r.session("lead").NativeID

	call(r, api.SessionEdit, core.SessionEdit{ID: "lead", Directory: &r.project})

	r.converse("lead", "afresh")
	if strings.Contains(r.lastRequest(), "a private matter") {
		t.Error("the conversation followed its session to another directory")
	}
	adopt := func(name string, managed bool) {
		t.Helper()
		call(r, api.SessionAdopt, core.SessionAdopt{
			HostQuery: core.HostQuery{Host: r.host}, NativeID: left, Managed: managed,
			SessionAttach: core.SessionAttach{Name: name, Directory: r.project, History: true},
		})
		if m := r.settled(r.send(name, "repeat it"), core.MessageFailed); !strings.Contains(m.Why, private) {
			t.Errorf("why = %q, want the conversation's own directory named", m.Why)
		}
		if history := call(r, api.SessionHistory, core.SessionHistory{ID: name}); len(history.Items) != 1 {
			t.Errorf("history = %+v, want nothing mirrored", history.Items)
		}
	}
	edit(func(s *config.Bridge) { s.Directories = []string{r.project} })
	if slices.Contains(r.discovered(), left) {
		t.Error("discover lists a conversation outside the allowed directories")
	}
	adopt("attached", false)
	call(r, api.SessionArchive, core.Ref{ID: "attached"})
	adopt("managed", true)
	r.wantSeen("repeat it", 0)
	if _, err := client.Call(t.Context(), r.owner, api.SessionDelete, core.Ref{ID: "managed"}); err == nil {
		t.Error("a conversation outside the allowed directories was deleted")
	}
}
