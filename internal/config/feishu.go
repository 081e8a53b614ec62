package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"wb/core"
)

// Feishu is the app through which the workbench is reached in Feishu or Lark.
type Feishu struct {
	AppID    string `toml:"app_id"`
	AppIDEnv string `toml:"app_id_env"`
	// The secret has no key of its own, so that it is in no copy of the config.
	AppSecretEnv  string `toml:"app_secret_env"`
	AppSecretFile string `toml:"app_secret_file"`
	// Domain is feishu, lark or a URL.
	Domain string `toml:"domain"`
	// Users maps a name to an open id. Deciders holds some of those names.
	Users    map[string]string `toml:"users"`
	Deciders []string          `toml:"deciders"`
	Group    string            `toml:"group"`
}

// On reports whether an app is configured.
func (c *Feishu) On() bool { return c.AppID != "" || c.AppIDEnv != "" }

// URL is where the app's API is.
func (c *Feishu) URL() string {
	switch strings.ToLower(c.Domain) {
	case "", "feishu":
		return "https://open.feishu.cn"
	case "lark":
		return "https://open.larksuite.com"
	}
	return strings.TrimRight(c.Domain, "/")
}

// Credentials reads the app's id and secret anew.
func (c *Feishu) Credentials() (id, secret string, err error) {
	if id, err = credential("feishu.app_id", c.AppIDEnv, ""); err != nil {
		return "", "", err
	}
	secret, err = credential("feishu.app_secret", c.AppSecretEnv, c.AppSecretFile)
	return cmp.Or(id, c.AppID), secret, err
}

// People gives the users as the workbench takes them.
func (c *Feishu) People() (users []core.ChatUser) {
	for _, name := range slices.Sorted(maps.Keys(c.Users)) {
		users = append(users, core.ChatUser{ID: strings.TrimSpace(c.Users[name]), Name: name, Decider: slices.ContainsFunc(c.Deciders, sameName(name))})
	}
	return users
}

func sameName(name string) func(string) bool {
	return func(other string) bool { return strings.EqualFold(strings.TrimSpace(name), strings.TrimSpace(other)) }
}

func (c *Feishu) check() error {
	c.AppID, c.Domain, c.Group = strings.TrimSpace(c.AppID), strings.TrimSpace(c.Domain), strings.TrimSpace(c.Group)
	secrets := countSet(c.AppSecretEnv, c.AppSecretFile)
	switch {
	case !c.On() && secrets+countSet(c.Domain, c.Group)+len(c.Users)+len(c.Deciders) == 0:
		return nil
	case countSet(c.AppID, c.AppIDEnv) != 1:
		return errors.New("[feishu] needs one of app_id and app_id_env")
	case secrets != 1:
		return errors.New("[feishu] needs one of app_secret_env and app_secret_file, to say where the app's secret is")
	case !carriesSecrets(c.URL()):
		return fmt.Errorf("feishu.domain holds %q; use feishu, lark or a URL that starts with https://", c.Domain)
	case c.Group != "" && !strings.HasPrefix(c.Group, "oc_"):
		return fmt.Errorf("feishu.group holds %q; a chat's id starts with oc_", c.Group)
	}
	return c.checkUsers()
}

func (c *Feishu) checkUsers() error {
	users := c.People()
	for i, user := range users {
		switch {
		case !regexp.MustCompile(`^[\pL\pM\d. _-]{1,40}$`).MatchString(user.Name):
			return fmt.Errorf("feishu.users has the name %q; use up to 40 letters, digits, spaces and . _ -", user.Name)
		case !strings.HasPrefix(user.ID, "ou_"):
			return fmt.Errorf("feishu.users.%s holds %q; an open id starts with ou_, and the bot tells it to anyone who is not listed", user.Name, user.ID)
		case slices.ContainsFunc(users[:i], func(other core.ChatUser) bool { return other.ID == user.ID || sameName(other.Name)(user.Name) }):
			return fmt.Errorf("feishu.users.%s has the name or the id of another user", user.Name)
		}
	}
	for _, name := range c.Deciders {
		if !slices.ContainsFunc(slices.Collect(maps.Keys(c.Users)), sameName(name)) {
			return fmt.Errorf("feishu.deciders holds %q, which is not a name in feishu.users", name)
		}
	}
	return nil
}

// carriesSecrets reports whether a URL is HTTPS or on loopback.
func carriesSecrets(text string) bool {
	if !isWebAddress(text) {
		return false
	}
	address, _ := url.Parse(text)
	ip, _ := netip.ParseAddr(address.Hostname())
	return address.Scheme == "https" || ip.IsLoopback()
}

func (c *Feishu) expandPaths(expand func(key string, path *string)) {
	if c.AppSecretFile != "" {
		expand("feishu.app_secret_file", &c.AppSecretFile)
	}
}
