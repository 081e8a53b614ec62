package acpwire

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"wb/core"
	"wb/internal/notify"
)

// Callbacks is where the config lets callbacks go. The zero value allows none.
type Callbacks struct {
	// Allowed are the URLs that a request may name, each with all that lies below its path.
	Allowed []string
	// Webhook gets the callbacks of requests that name no URL.
	Webhook string
	// Token gives the bearer token, or nothing. It is asked at each post.
	Token func() (string, error)
}

func (c Callbacks) to(r recipient) (core.Callback, error) {
	if r.CallbackURL != "" && !c.allows(r.CallbackURL) {
		return core.Callback{}, core.Errorf(core.Invalid, "callback_url is not allowed; add it to callback_urls under [acp_bridge] in config.toml, then `wb restart`")
	}
	return core.Callback{
		Wanted: cmp.Or(r.CallbackURL, c.Webhook) != "", URL: r.CallbackURL, Meta: r.CallbackMeta,
		Target: cmp.Or(r.Target, r.DiscordTarget), Channel: cmp.Or(strings.ToLower(strings.TrimSpace(r.Channel)), "discord"),
	}, nil
}

func (c Callbacks) allows(named string) bool {
	asked, err := url.Parse(named)
	if err != nil || asked.User != nil || asked.Host == "" || strings.Contains(asked.Path, "..") {
		return false
	}
	return named == c.Webhook || slices.ContainsFunc(c.Allowed, func(entry string) bool {
		allowed, err := url.Parse(entry)
		return err == nil && allowed.Scheme == asked.Scheme && strings.EqualFold(allowed.Host, asked.Host) &&
			strings.HasPrefix(asked.EscapedPath()+"/", strings.TrimSuffix(allowed.EscapedPath(), "/")+"/")
	})
}

// Sender is nil if no callback is allowed.
func (c Callbacks) Sender() core.Sender {
	if c.Webhook == "" && len(c.Allowed) == 0 {
		return nil
	}
	return c.send
}

// send checks the URL again, since the config may have changed while the post waited.
func (c Callbacks) send(ctx context.Context, stored core.Post) error {
	var post core.CallbackPost
	if err := json.Unmarshal(stored.Body, &post); err != nil {
		return &core.PostError{Why: "the callback cannot be read", Final: true}
	}
	address := cmp.Or(post.URL, c.Webhook)
	if address == "" || (post.URL != "" && !c.allows(post.URL)) {
		return &core.PostError{Why: "the config no longer allows the callback's URL", Final: true}
	}
	header := http.Header{"Idempotency-Key": {stored.UUID}}
	if c.Token != nil {
		token, err := c.Token()
		if err != nil {
			return err
		}
		if token != "" {
			header.Set("Authorization", "Bearer "+token)
		}
	}
	if account := accountOf(post.Callback); account != "" {
		header.Set("X-Openclaw-Account-Id", headerText(account))
		header.Set("X-Openclaw-Message-Channel", headerText(post.Channel))
	}
	body, err := json.Marshal(bodyOf(post))
	if err != nil {
		return err
	}
	return notify.Send(ctx, address, header, body)
}

func bodyOf(post core.CallbackPost) map[string]any {
	if post.Job == nil {
		// A zero-width space keeps an agent's words from calling on a chat's members.
		text := strings.NewReplacer("@everyone", "@\u200beveryone", "@here", "@\u200bhere", "<@", "<\u200b@", "<at ", "<\u200bat ").Replace(post.Text)
		return map[string]any{"tool": "message", "action": "send", "args": map[string]string{"channel": post.Channel, "target": post.Target, "message": text}}
	}
	post.Job.Callback = post.Callback
	job := JobOf(*post.Job, post.Job.EndedAt)
	maps.Copy(job, post.Meta)
	return job
}

func accountOf(callback core.Callback) string {
	account, _ := callback.Meta["account_id"].(string)
	return account
}

// headerText leaves out what would end a header, or make the request invalid.
func headerText(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r == 0x7f {
			return -1
		}
		return r
	}, text)
}
