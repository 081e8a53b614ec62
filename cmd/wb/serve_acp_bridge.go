package main

import (
	"wb/core"
	"wb/httpserver"
	"wb/internal/acpwire"
	"wb/internal/home"
)

func (s server) acpBridge() httpserver.ACPBridge {
	settings := s.home.Config.ACPBridge
	callbacks := acpwire.Callbacks{Allowed: settings.CallbackURLs, Webhook: settings.WebhookURL}
	if settings.TokenFile != "" {
		callbacks.Token = func() (string, error) { return home.ReadSecret(settings.TokenFile) }
	}
	return httpserver.ACPBridge{Callbacks: callbacks}
}

func (s server) callbackSender() core.Sender { return s.acpBridge().Callbacks.Sender() }
