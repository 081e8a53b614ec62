package feishu

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	larkevent "github.com/larksuite/oapi-sdk-go/v3/event"
	"github.com/larksuite/oapi-sdk-go/v3/event/dispatcher"
	"github.com/larksuite/oapi-sdk-go/v3/event/dispatcher/callback"
	"github.com/larksuite/oapi-sdk-go/v3/ws"

	"wb/core"
)

const (
	// Feishu waits 3 seconds for an acknowledgement, and sends again an event that got a failure.
	storeTimeout = 2500 * time.Millisecond
	firstRedial  = 2 * time.Second
	lastRedial   = time.Minute
)

// Listen holds the long connection, and passes its events on, until ctx ends.
func (a *App) Listen(ctx context.Context, topics core.TopicService) {
	report := func(problem error) {
		if err := topics.ReportConnection(ctx, problem); err != nil && ctx.Err() == nil {
			a.config.Log.Error("record the state of Feishu's connection", "error", err)
		}
	}
	// The SDK reconnects by itself, but gives up on a refusal, which a new secret or setting may mend.
	for wait := firstRedial; ; wait = min(2*wait, lastRedial) {
		err := a.connect(ctx, topics, report)
		if ctx.Err() != nil {
			return
		}
		a.config.Log.Warn("connect to Feishu", "error", err)
		report(err)
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
	}
}

func (a *App) connect(ctx context.Context, topics core.TopicService, report func(error)) error {
	bot, err := a.botID(ctx)
	if err != nil {
		return err
	}
	id, secret, err := a.config.Credentials()
	if err != nil {
		return err
	}
	events := dispatcher.NewEventDispatcher("", "").
		OnCustomizedEvent("im.message.receive_v1", handle(func(ctx context.Context, event messageEvent) error {
			if event.Sender.Type != "user" {
				return nil
			}
			return topics.Hear(ctx, event.read(bot))
		})).
		OnCustomizedEvent("drive.notice.comment_add_v1", handle(func(ctx context.Context, event commentEvent) error {
			if !event.mentions(bot) {
				return nil
			}
			return topics.HearComment(ctx, event.read())
		})).
		OnP2CardActionTrigger(func(ctx context.Context, event *callback.CardActionTriggerEvent) (*callback.CardActionTriggerResponse, error) {
			return a.press(ctx, topics, event)
		})
	connected := func() { report(nil) }
	err = ws.NewClient(id, secret,
		ws.WithDomain(a.config.URL), ws.WithEventHandler(events), ws.WithLogger(sdkLog{a.config.Log}),
		ws.WithOnReady(connected), ws.WithOnReconnected(connected), ws.WithOnError(report),
		ws.WithOnReconnecting(func() { report(errors.New("the connection is down, and is being made again")) }),
	).Start(ctx)
	return fmt.Errorf("the long connection ended: %w", err)
}

func (a *App) botID(ctx context.Context) (string, error) {
	reply, err := a.exchange(ctx, request{lane: a.documents, method: http.MethodGet, path: "/bot/v3/info"})
	if err != nil {
		return "", err
	}
	var info struct{ Bot userID }
	if json.Unmarshal(reply.RawBody, &info) != nil || info.Bot.OpenID == "" {
		return "", errors.New("the app has no bot; add that feature in the developer console, and publish a version")
	}
	return info.Bot.OpenID, nil
}

// handle makes the acknowledgement wait for store.
func handle[Event any](store func(context.Context, Event) error) func(context.Context, *larkevent.EventReq) error {
	return func(ctx context.Context, raw *larkevent.EventReq) error {
		var envelope struct{ Event Event }
		if err := json.Unmarshal(raw.Body, &envelope); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(ctx, storeTimeout)
		defer cancel()
		return store(ctx, envelope.Event)
	}
}

func (a *App) press(ctx context.Context, topics core.TopicService, event *callback.CardActionTriggerEvent) (*callback.CardActionTriggerResponse, error) {
	press, err := readPress(event)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	note, err := topics.Press(ctx, press)
	if err != nil {
		return nil, err
	}
	toast := &callback.Toast{Type: "error", Content: a.sentence(note)}
	if note.Kind == "taken" || note.Kind == "checking" {
		toast.Type = "success"
	}
	return &callback.CardActionTriggerResponse{Toast: toast}, nil
}
