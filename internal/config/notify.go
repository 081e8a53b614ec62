package config

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"wb/core"
)

// Notify is the [[notify]] tables.
type Notify []Webhook

// Webhook is one place to which the person's notices go.
type Webhook struct {
	// Name is the format unless it is given, with a number if that is taken.
	Name   string `toml:"name"`
	URL    string `toml:"url"`
	Format string `toml:"format"`
	Via    string `toml:"via"`
	// At most one of these is set.
	Secret     string `toml:"secret"`
	SecretEnv  string `toml:"secret_env"`
	SecretFile string `toml:"secret_file"`
}

// Core gives the webhooks with their secrets. One whose secret cannot be read has a Problem.
func (c Notify) Core(language string) []core.Webhook {
	hooks := make([]core.Webhook, len(c))
	for i, w := range c {
		secret, err := credential("secret", w.SecretEnv, w.SecretFile)
		hooks[i] = core.Webhook{Name: w.Name, Format: w.Format, URL: w.URL, Secret: cmp.Or(w.Secret, secret), ViaBridge: w.Via == "bridge", Language: language}
		if err != nil {
			hooks[i].Problem = err.Error()
		}
	}
	return hooks
}

// check also fills in the defaults.
func (c *Notify) check() error {
	taken := core.ReservedChannels()
	for i := range *c {
		w := &(*c)[i]
		if err := w.check(); err != nil {
			return fmt.Errorf("[[notify]] number %d: %w", i+1, err)
		}
		if w.Name == "" {
			continue
		}
		if slices.Contains(taken, w.Name) {
			return fmt.Errorf("[[notify]] number %d: the name %q is taken; choose another", i+1, w.Name)
		}
		taken = append(taken, w.Name)
	}
	for i := range *c {
		w := &(*c)[i]
		for n := 1; w.Name == ""; n++ {
			if name := strings.TrimSuffix(fmt.Sprintf("%s-%d", w.Format, n), "-1"); !slices.Contains(taken, name) {
				w.Name, taken = name, append(taken, name)
			}
		}
	}
	return nil
}

// check never repeats the URL, which is a credential.
func (w *Webhook) check() error {
	word := func(text string) string { return strings.ToLower(strings.TrimSpace(text)) }
	w.Name, w.URL, w.Format, w.Via = word(w.Name), strings.TrimSpace(w.URL), cmp.Or(word(w.Format), "json"), word(w.Via)
	desktop, secrets := w.Format == "desktop", countSet(w.Secret, w.SecretEnv, w.SecretFile)
	if desktop && w.Via == "" {
		w.Via = "bridge"
	}
	switch {
	case !slices.Contains([]string{"json", "slack", "discord", "ntfy", "feishu", "desktop"}, w.Format):
		return fmt.Errorf("format %q is unknown; use json, slack, discord, ntfy, feishu or desktop", w.Format)
	case !regexp.MustCompile(`^[\pL\d._-]{0,40}$`).MatchString(w.Name):
		return fmt.Errorf("name %q is refused; use up to 40 letters, digits and . _ -", w.Name)
	case w.Via != "" && w.Via != "server" && w.Via != "bridge":
		return fmt.Errorf("via %q is unknown; use server or bridge", w.Via)
	case desktop && w.URL != "":
		return errors.New("a desktop notification takes no url")
	case !desktop && !isWebAddress(w.URL):
		return errors.New("url must start with https:// or http://, and name a host")
	case secrets > 1:
		return errors.New("set only one of secret, secret_env and secret_file")
	case secrets > 0 && (desktop || w.Format == "slack" || w.Format == "discord"):
		return fmt.Errorf("the format %s takes no secret", w.Format)
	}
	return nil
}

func isWebAddress(text string) bool {
	address, err := url.Parse(text)
	return err == nil && (address.Scheme == "https" || address.Scheme == "http") && address.Hostname() != ""
}

func (c *Notify) expandPaths(expand func(key string, path *string)) {
	for i := range *c {
		if path := &(*c)[i].SecretFile; *path != "" {
			expand("notify.secret_file", path)
		}
	}
}

// hideWebhooks takes the credentials out of settings that are to be shown.
func hideWebhooks(settings map[string]any) {
	for key, value := range settings {
		if !strings.EqualFold(key, "notify") {
			continue
		}
		hooks, several := value.([]any)
		if !several {
			hooks = []any{value}
		}
		for _, hook := range hooks {
			fields, _ := hook.(map[string]any)
			for name := range fields {
				if strings.EqualFold(name, "url") || strings.EqualFold(name, "secret") {
					fields[name] = "(hidden)"
				}
			}
		}
	}
}
