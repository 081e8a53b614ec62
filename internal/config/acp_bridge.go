package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// ACPBridge is where the callbacks of ACP Bridge clients may go.
type ACPBridge struct {
	// CallbackURLs are those that a request may name, each with all that lies below its path.
	CallbackURLs []string `toml:"callback_urls"`
	// WebhookURL gets the callbacks of requests that name none.
	WebhookURL string `toml:"webhook_url"`
	// TokenFile holds the bearer token that goes with each callback.
	TokenFile string `toml:"token_file"`
}

// check also trims the URLs, and expands the path.
func (c *ACPBridge) check() error {
	for i := range c.CallbackURLs {
		if c.CallbackURLs[i] = strings.TrimSpace(c.CallbackURLs[i]); !isWebAddress(c.CallbackURLs[i]) || strings.Contains(c.CallbackURLs[i], "*") {
			return fmt.Errorf("entry %d of acp_bridge.callback_urls must start with https:// or http://, name a host, and have no *", i+1)
		}
	}
	if c.WebhookURL = strings.TrimSpace(c.WebhookURL); c.WebhookURL != "" && !isWebAddress(c.WebhookURL) {
		return errors.New("acp_bridge.webhook_url must start with https:// or http://, and name a host")
	}
	if c.TokenFile = expandTilde(c.TokenFile); c.TokenFile != "" && !filepath.IsAbs(c.TokenFile) {
		return fmt.Errorf("acp_bridge.token_file holds %q; write a path that starts with / or ~/", c.TokenFile)
	}
	return nil
}
