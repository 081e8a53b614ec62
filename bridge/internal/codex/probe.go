package codex

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"wb/bridge/internal/host"
	"wb/internal/shell"
)

// needs names the methods that an ability calls. One that is left out needs only turns.
func needs() map[host.Ability][]string {
	return map[host.Ability][]string{
		host.AbilityPrompts:  {"thread/inject_items"},
		host.AbilityMCP:      {"mcpServerStatus/list"},
		host.AbilityRecall:   {"thread/turns/list"},
		host.AbilitySteer:    {"turn/steer"},
		host.AbilityFork:     {"thread/fork"},
		host.AbilityRewind:   {"thread/turns/list", "thread/revert"},
		host.AbilityCompact:  {"thread/compact/start"},
		host.AbilityRename:   {"thread/name/set"},
		host.AbilityArchive:  {"thread/archive"},
		host.AbilityDelete:   {"thread/delete"},
		host.AbilityModels:   {"model/list", "config/read"},
		host.AbilityEffort:   {"model/list"},
		host.AbilityDiscover: {"thread/list"},
		host.AbilityAttach:   {"thread/read", "thread/turns/list"},
		host.AbilityMirror:   {"thread/read", "thread/turns/list"},
		host.AbilityWithdraw: {"thread/queue/list", "thread/queue/delete"},
		host.AbilityRestart:  {"thread/queue/list", "thread/queue/start"},
	}
}

func probe(ctx context.Context, spec host.Spec) (host.Probed, error) {
	s, err := onlooker(ctx, spec)
	if err != nil {
		return host.Probed{}, fmt.Errorf("`%s app-server` does not work (%w); repair it, then run `wb restart`", strings.Join(spec.Command, " "), err)
	}
	defer s.Close()
	probed := host.Probed{Version: regexp.MustCompile(`\d+\.\d+\S*`).FindString(s.userAgent), Cannot: map[host.Ability]string{}}
	methods := needs()
	for _, ability := range host.Abilities() {
		for _, method := range methods[ability] {
			offered, err := s.offers(ctx, method)
			if err != nil {
				return host.Probed{}, err
			}
			if !offered {
				probed.Cannot[ability] = fmt.Sprintf("Codex %s has no %s; update it", probed.Version, method)
			}
		}
		if probed.Cannot[ability] == "" {
			probed.Can = append(probed.Can, ability)
		}
	}
	for _, ability := range []host.Ability{host.AbilityInspect, host.AbilityRename} {
		if probed.Cannot[ability] == "" {
			probed.AlsoAttached = append(probed.AlsoAttached, ability)
		}
	}
	probed.Login = s.login(ctx, spec.Env)
	return probed, nil
}

// offers calls a method with parameters that no method takes, so Codex only says whether it knows the name.
func (c *conn) offers(ctx context.Context, method string) (bool, error) {
	err := c.call(ctx, method, object{"threadId": false, "limit": false, "includeLayers": "?"}, nil)
	if err != nil && !refused(err) {
		return false, err
	}
	return !errors.Is(err, host.ErrUnsupported), nil
}

// config is the part of Codex's settings that wb reads. It has no member for a credential.
type config struct {
	Model     string
	Provider  string `json:"model_provider"`
	Providers map[string]struct {
		EnvKey string `json:"env_key"`
	} `json:"model_providers"`
}

func (c *conn) config(ctx context.Context, params object) (config, error) {
	var reply struct{ Config config }
	err := c.call(ctx, "config/read", params, &reply)
	return reply.Config, err
}

func (c *conn) login(ctx context.Context, env []string) host.Login {
	var reply struct {
		Account            *struct{}
		RequiresOpenaiAuth bool
	}
	switch err := c.call(ctx, "account/read", object{}, &reply); {
	case err != nil:
		return ""
	case reply.RequiresOpenaiAuth && reply.Account == nil:
		return host.LoginMissing
	case reply.RequiresOpenaiAuth:
		return host.LoginPresent
	}
	config, err := c.config(ctx, object{})
	if err == nil && shell.Getenv(env, config.Providers[config.Provider].EnvKey) != "" {
		return host.LoginPresent
	}
	// Its provider may need no key, or have it in Codex's .env file, which wb does not open.
	return ""
}

// models is Codex's catalogue. The model that its config names is the default, listed there or not.
func models(ctx context.Context, spec host.Spec) ([]host.Model, error) {
	s, err := onlooker(ctx, spec)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	where := object{}
	if spec.Session.Directory != "" {
		where["cwd"] = spec.Session.Directory
	}
	config, err := s.config(ctx, where)
	if err != nil {
		return nil, err
	}
	type listed struct {
		Model, DisplayName        string
		IsDefault                 bool
		SupportedReasoningEfforts []struct{ ReasoningEffort string }
	}
	var found []host.Model
	err = list(ctx, s.conn, "model/list", object{}, func(m listed) bool {
		model := host.Model{ID: m.Model, Name: m.DisplayName, Default: m.Model == config.Model || (m.IsDefault && config.Model == "")}
		for _, effort := range m.SupportedReasoningEfforts {
			model.Efforts = append(model.Efforts, effort.ReasoningEffort)
		}
		found = append(found, model)
		return true
	})
	if config.Model != "" && !slices.ContainsFunc(found, func(m host.Model) bool { return m.Default }) {
		found = slices.Insert(found, 0, host.Model{ID: config.Model, Name: config.Model, Default: true})
	}
	return found, err
}
