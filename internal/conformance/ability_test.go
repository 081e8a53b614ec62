package conformance

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"

	"wb/core"
	"wb/internal/api"
	"wb/internal/fakemodel"
)

// A check holds a host to what it says of one ability.
type check struct {
	// works proves the ability.
	works func(*desk)
	// request asks for it. It is nil if nothing does, or if wb does its own part without the host.
	request func(*desk) error
}

func checks() map[core.AbilityName]check {
	onSession := func(endpoint api.Endpoint[core.Ref, core.Session]) func(*desk) error {
		return func(d *desk) error { return try(d, endpoint, core.Ref{ID: d.session}) }
	}
	return map[core.AbilityName]check{
		core.AbilityDeliver:      {works: turn},
		core.AbilityStream:       {works: stream},
		core.AbilityStop:         {works: stop},
		core.AbilityApprovals:    {works: approvals},
		core.AbilityUsage:        {works: usage},
		core.AbilityRename:       {works: rename},
		core.AbilityArchive:      {works: func(d *desk) { d.putAway(api.SessionArchive) }},
		core.AbilityDelete:       {func(d *desk) { d.putAway(api.SessionDelete) }, onSession(api.SessionDelete)},
		core.AbilityCompact:      {compact, onSession(api.SessionCompact)},
		core.AbilityRestartQueue: {request: onSession(api.SessionRestart)},
		core.AbilityOpen:         {open, func(d *desk) error { return try(d, api.SessionOpen, core.Ref{ID: d.session}) }},
		core.AbilityInspect:      {inspect, func(d *desk) error { return try(d, api.SessionInspect, core.Ref{ID: d.session}) }},
		core.AbilityFork:         {fork, func(d *desk) error { return try(d, api.SessionFork, core.SessionFork{ID: d.session}) }},
		core.AbilityModels:       {models, func(d *desk) error { return try(d, api.HostModels, core.HostQuery{Host: d.host}) }},
		core.AbilityDiscover:     {discover, func(d *desk) error { return try(d, api.HostDiscover, core.HostQuery{Host: d.host}) }},
		core.AbilityAttachments:  {attachments, func(d *desk) error { return try(d, api.MessageSend, d.withFile("a line")) }},
		core.AbilityRewind: {rewind, func(d *desk) error {
			return try(d, api.SessionRewind, core.SessionRewind{ID: d.session, Regenerate: true})
		}},
		core.AbilitySteer: {steer, func(d *desk) error {
			message, _, gate := d.hold()
			err := try(d, api.MessageSend, core.MessageSend{Session: d.session, Text: "now", Now: true})
			gate.Open()
			d.settled(message, core.MessageAnswered)
			return err
		}},
	}
}

func usage(d *desk) {
	m, _ := d.converse(d.session)

	if got, _ := json.Marshal(m.Usage); !contains(string(got), `"input_tokens":100,"output_tokens":20`) {
		d.Errorf("usage = %s, want the model's 100 and 20 for this turn alone", got)
	}
}

func steer(d *desk) {
	first, _, gate := d.hold()
	text := d.script(fakemodel.Say("steered"))

	second := ref(call(d, api.MessageSend, core.MessageSend{Session: d.session, Text: text, Now: true}))

	await(d, api.MessageShow, second, "the host to take it during the turn", func(m core.Message) bool {
		return m.Status != core.MessageQueued && m.Status != core.MessageSending
	})
	gate.Open()
	turn, steered := d.settled(first, core.MessageAnswered), d.settled(second, core.MessageAnswered)
	if steered.Into != turn.ID || !contains(turn.Reply, "steered") {
		d.Errorf("it went into %s, and the turn's reply is %q; want it answered in %s", steered.Into, turn.Reply, turn.ID)
	}
	d.wantSeenOnce(text)
}

func fork(d *desk) {
	shared, _ := d.converse(d.session)

	copied := call(d, api.SessionFork, core.SessionFork{ID: d.session})

	own, request := d.converse(copied.ID.String())
	if !contains(request.Body, shared.Reply) {
		d.Error("the fork lacks the original's history")
	}
	if _, request := d.converse(d.session); contains(request.Body, own.Text) {
		d.Error("the fork's turn is in the original")
	}
}

func rewind(d *desk) {
	kept, _ := d.converse(d.session)
	dropped, _ := d.converse(d.session)

	call(d, api.SessionRewind, core.SessionRewind{ID: d.session, Before: dropped.ID.String()})

	if _, request := d.converse(d.session); !contains(request.Body, kept.Reply) || contains(request.Body, dropped.Text) {
		d.Errorf("the model has the kept turn: %v, the dropped one: %v", contains(request.Body, kept.Reply), contains(request.Body, dropped.Text))
	}
}

func compact(d *desk) {
	// Hosts keep the last turns as they are, and refuse to compact what is small.
	old := unique("old")
	d.play(fakemodel.Say(old, strings.Repeat(" and so on", 8000)))
	d.converse(d.session)
	d.play(fakemodel.Reply{Chunks: []string{"full"}, InputTokens: 50_000}.Step())

	call(d, api.SessionCompact, core.Ref{ID: d.session})

	if _, request := d.converse(d.session); contains(request.Body, old) {
		d.Error("the model is still given an old reply")
	}
}

func inspect(d *desk) {
	d.converse(d.session)

	seen := call(d, api.SessionInspect, core.Ref{ID: d.session})

	if used := seen.Usage.ContextUsed; used == nil || *used < 100 || *used > 120 {
		got, _ := json.Marshal(seen)
		d.Errorf("inspection = %s, want the context that the model reported", got)
	}
}

func models(d *desk) {
	asked := func() string {
		_, request := d.converse(d.session)
		var body struct{ Model string }
		d.must(json.Unmarshal([]byte(request.Body), &body))
		return body.Model
	}
	usual := asked()

	offered := call(d, api.HostModels, core.HostQuery{Host: d.host}).Items

	if len(offered) == 0 {
		d.Fatal("no model is listed")
	}
	// Two names may stand for one model.
	changes := slices.ContainsFunc(offered, func(model core.Model) bool {
		if model.Default && len(offered) > 1 {
			return false
		}
		call(d, api.SessionEdit, core.SessionEdit{ID: d.session, Model: &model.ID})
		return asked() != usual
	})
	if !changes && len(offered) > 1 {
		d.Errorf("whichever of %+v is chosen, the host asks for %s", offered, usual)
	}
	call(d, api.SessionEdit, core.SessionEdit{ID: d.session, Model: new("")})
}

func (d *desk) withFile(content string) core.MessageSend {
	file, err := d.owner.Upload(d.Context(), "figures.txt", []byte(content))
	d.must(err)
	return core.MessageSend{Session: d.session, Text: d.script(fakemodel.Say("read")), Attachments: []core.Attachment{file}}
}

func attachments(d *desk) {
	content := unique("content")

	m := d.settled(ref(call(d, api.MessageSend, d.withFile(content))), core.MessageAnswered)

	// The model is given either the file or a path at which to read it.
	var given strings.Builder
	for _, request := range d.model.Requests() {
		if contains(request.Body, m.Text) {
			given.WriteString(request.Body)
		}
	}
	for _, path := range regexp.MustCompile(`/[\w./-]+figures\.txt`).FindAllString(given.String(), -1) {
		kept, _ := os.ReadFile(path)
		given.Write(kept)
	}
	if !contains(given.String(), content) {
		d.Error("the model was given neither the file nor its path")
	}
}

// listed finds a conversation in the host's own list.
func (d *desk) listed(nativeID string) (core.Discovered, bool) {
	for _, found := range call(d, api.HostDiscover, core.HostQuery{Host: d.host}).Items {
		if found.ID == nativeID {
			return found, true
		}
	}
	return core.Discovered{}, false
}

func discover(d *desk) {
	d.converse(d.session)
	session := d.show(d.session)

	if found, _ := d.listed(session.NativeID); found.Directory != d.project || found.Session != session.Name {
		d.Errorf("the host lists %+v, want %s of %s in %s", found, session.NativeID, session.Name, d.project)
	}
}

func rename(d *desk) {
	d.converse(d.session)
	name := unique("renamed")

	session := call(d, api.SessionEdit, core.SessionEdit{ID: d.session, Name: &name})

	d.until("the host to list the new name", func() bool {
		found, _ := d.listed(session.NativeID)
		return contains(found.Title, name)
	})
	if _, request := d.converse(d.session); !contains(request.Body, "You are the session "+name) {
		d.Error("the model was not told its new name")
	}
}

// putAway checks that an action takes a conversation off the host's list.
func (d *desk) putAway(action api.Endpoint[core.Ref, core.Session]) {
	session := d.start()
	d.converse(session)
	nativeID := d.show(session).NativeID
	if _, ok := d.listed(nativeID); !ok {
		d.Fatal("the host does not list the conversation to begin with")
	}

	call(d, action, core.Ref{ID: session})

	d.until("the host to stop listing it", func() bool {
		_, ok := d.listed(nativeID)
		return !ok
	})
}

func open(d *desk) {
	session := d.start()
	d.converse(session)

	opened := call(d, api.SessionOpen, core.Ref{ID: session})

	if opened.Mode != core.ModeAttached || !contains(strings.Join(opened.Command, " "), opened.NativeID) {
		d.Errorf("the session is %s, to be opened by %q; want it attached, and a command that names %s", opened.Mode, opened.Command, opened.NativeID)
	}
	if _, running := d.hostProcess(session); running {
		d.Error("the managed process still has the conversation open")
	}
}
