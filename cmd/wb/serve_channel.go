package main

import (
	"context"
	"os"

	"wb/core"
	"wb/internal/feishu"
	"wb/internal/i18n"
	"wb/internal/notify"
)

// channels gives the ways out that the config turns on, and what listens on them until its context ends.
func (s server) channels(about core.About) (core.ChannelOptions, func(context.Context, *core.Workbench)) {
	settings := s.home.Config
	language := i18n.Detect(settings.Language, os.Getenv)
	options := core.ChannelOptions{Webhooks: settings.Notify.Core(string(language)), SendWebhook: notify.Deliver, Callback: s.callbackSender()}
	if settings.Web {
		options.Dashboard = about.URL
	}
	if !settings.Feishu.On() {
		return options, func(context.Context, *core.Workbench) {}
	}
	app := feishu.New(feishu.Config{URL: settings.Feishu.URL(), Credentials: settings.Feishu.Credentials, Language: language, Log: s.log})
	options.Chat = &core.ChatOptions{Chat: app, Users: settings.Feishu.People(), Group: settings.Feishu.Group}
	return options, func(ctx context.Context, workbench *core.Workbench) { app.Listen(ctx, workbench.Topics) }
}
