package main

import (
	"context"
	"os"

	"wb/core"
	"wb/internal/i18n"
	"wb/internal/notify"
)

// channels gives the ways out that the config turns on, and what listens on them until its context ends.
func (s server) channels(about core.About) (core.ChannelOptions, func(context.Context, *core.Workbench)) {
	settings := s.home.Config
	language := i18n.Detect(settings.Language, os.Getenv)
	options := core.ChannelOptions{Webhooks: settings.Notify.Core(string(language)), SendWebhook: notify.Deliver}
	if settings.Web {
		options.Dashboard = about.URL
	}
	return options, func(context.Context, *core.Workbench) {}
}
