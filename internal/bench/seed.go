package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/google/uuid"

	"wb/core"
	"wb/store"
)

const (
	controllerName = "lead"
	decisions      = 100
	// turnsInAChat is for each executor. The controller has had a turn for every tenth task.
	turnsInAChat = 100
)

func executorName(n int) string { return fmt.Sprint("worker-", n) }

// executorOf shares the tasks out among the sessions after the first, which is the controller.
func (s shape) executorOf(id core.TaskID) (core.SessionID, string) {
	n := 1 + int(id)%(s.sessions-1)
	return core.SessionID(n + 1), executorName(n)
}

// seed builds the shape's database at path, unless one is there. Tasks and decisions go through
// their use cases. The rest is written to the tables, since a million requests would take minutes.
func (s shape) seed(ctx context.Context, path string) (err error) {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	dir, err := os.MkdirTemp(filepath.Dir(path), "seed")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	unfinished := filepath.Join(dir, "wb.db")
	storage, err := store.Open(ctx, unfinished)
	if err != nil {
		return err
	}
	if err := errors.Join(s.fill(ctx, storage), awaitRest(unfinished), storage.Close()); err != nil {
		return err
	}
	return os.Rename(unfinished, path)
}

// awaitRest lets the store merge what filling left in its search tables, as a server does once it is idle.
func awaitRest(database string) error {
	for {
		log, err := os.Stat(database + "-wal")
		if err != nil || time.Since(log.ModTime()) > 2*time.Second {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func (s shape) fill(ctx context.Context, storage *store.Store) error {
	workbench, err := core.Open(ctx, core.Options{Storage: storage})
	if err != nil {
		return err
	}
	h := history{shape: s, author: newAuthor(), at: time.Now().Add(-24 * time.Hour).UTC()}
	rows, err := h.export()
	if err != nil {
		return err
	}
	if _, err := workbench.Transfers.Import(ctx, core.Owner(), rows); err != nil {
		return err
	}
	for _, add := range []func(core.Tables) error{h.addSessions, h.addSpending, h.addEvents} {
		if err := storage.Write(ctx, add); err != nil {
			return err
		}
	}
	for i := 0; err == nil && i < decisions; i++ {
		card := core.Card{Title: h.prose(30), Context: h.prose(400), Options: []core.Option{{Label: "Keep it"}, {Label: "Replace it"}}}
		_, err = workbench.Decisions.Add(ctx, core.Owner(), core.DecisionAdd{Card: card})
	}
	return err
}

// history is a shape's past.
type history struct {
	shape
	author
	at time.Time
}

func (h history) export() (*bytes.Buffer, error) {
	var rows bytes.Buffer
	var err error
	encoder, stamp := json.NewEncoder(&rows), core.Stamp{By: controllerName, At: h.at}
	for id := core.TaskID(1); int(id) <= h.tasks && err == nil; id++ {
		if id%tasksInAVersion == 1 {
			version := core.ExportedVersion{ID: versionOf(id), Status: core.VersionPlanned}
			if int(id)+tasksInAVersion-1 <= h.accepted {
				version.Status, version.Release = core.VersionReleased, &stamp
			}
			err = encoder.Encode(core.TransferRow{Version: &version})
		}
		t := core.ExportedTask{Task: h.task(id, h.tangled), History: []core.TaskRecord{{Stamp: stamp, Kind: "added"}}}
		t.CreatedBy, t.CreatedAt, t.StatusAt = controllerName, h.at, h.at
		if int(id) <= h.accepted {
			_, t.Assignee = h.executorOf(id)
			t.Status, t.Attempt, t.Report = core.TaskAccepted, 1, &core.Report{Stamp: stamp, Summary: "Handled, with a test."}
			t.Acceptance, t.Integration = &core.Acceptance{Stamp: stamp, Evidence: "The tests pass."}, &core.Integration{Stamp: stamp, Version: t.Version}
			t.History = append(t.History, core.TaskRecord{Stamp: stamp, Kind: "accepted", Attempt: 1, Text: t.Acceptance.Evidence})
		}
		err = cmp.Or(err, encoder.Encode(core.TransferRow{Task: &t}))
	}
	return &rows, err
}

// addSessions gives the executors a bridge. The controller has none, so that nothing wakes it.
func (h history) addSessions(tables core.Tables) error {
	for n := range h.sessions {
		session := core.Session{Status: core.SessionActive, Name: controllerName, Role: core.RoleController, Mode: core.ModeRegistered}
		turns := h.tasks / 10
		if n > 0 {
			session.Name, session.Role, session.Mode, turns = executorName(n), core.RoleExecutor, core.ModeManaged, turnsInAChat
			session.Host, session.Bridge, session.NativeID = hostName, core.BridgeTokenName, uuid.NewString()
		}
		session.Facts.Registered = core.Fact{Holds: true, At: h.at}
		if err := tables.Sessions.Insert(&session); err != nil {
			return err
		}
		if err := h.addChat(tables, session.ID, turns); err != nil {
			return err
		}
	}
	return nil
}

func (h history) addChat(tables core.Tables, session core.SessionID, turns int) (err error) {
	for i := 0; err == nil && i < turns; i++ {
		message := core.Message{
			Status: core.MessageAnswered, SessionID: session, UUID: uuid.NewString(), From: core.OwnerName,
			Text: title(core.TaskID(i+1)) + ": " + h.prose(80), CreatedAt: h.at, DeliveredAt: h.at, SettledAt: h.at,
		}
		if err = tables.Messages.Insert(&message); err == nil {
			message.Reply = fmt.Sprintf("%s\n\n- **%s** %s\n- `%s`\n\n```go\nreturn nil // %s\n```", h.prose(300), h.prose(10), h.prose(80), h.prose(20), h.prose(30))
			err = tables.Messages.Update(&message)
		}
	}
	return err
}

// addSpending counts a turn for each accepted task.
func (h history) addSpending(tables core.Tables) (err error) {
	for id := core.TaskID(1); int(id) <= h.accepted && err == nil; id++ {
		session, _ := h.executorOf(id)
		turn := core.Spending{Turns: 1, InputTokens: new(h.Int64N(100_000)), OutputTokens: new(h.Int64N(5000)), Cost: new(h.Float64())}
		err = cmp.Or(tables.Usage.Add(session, 0, turn), tables.Usage.Add(session, id, turn))
	}
	return err
}

func (h history) addEvents(tables core.Tables) error {
	kinds := []string{"added", "ready", "claimed", "progress", "progress", "note", "progress", "progress", "reported", "accepted"}
	for id := core.TaskID(1); int(id) <= h.tasks; id++ {
		session, name := h.executorOf(id)
		for _, kind := range kinds {
			event := core.Event{At: h.at, Kind: "task." + kind, Actor: name, ActorID: session, Subject: id.String(), Task: id, SessionID: session, Summary: title(id)}
			if kind == "progress" || kind == "note" {
				event.Summary += ": " + h.prose(25)
			}
			if err := tables.Events.Append(&event); err != nil {
				return err
			}
		}
	}
	return nil
}
