package bridge

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"wb/core"
	"wb/internal/agentenv"
	"wb/internal/api"
	"wb/internal/shell"
)

// identity is what an agent needs to find wb and be known to it.
func (b *bridge) identity(id core.SessionID, env []string) map[string]string {
	path := filepath.Join(b.Home, "bin")
	if inherited := shell.Getenv(env, "PATH"); inherited != "" {
		path += string(filepath.ListSeparator) + inherited
	}
	return map[string]string{"PATH": path, "WB_HOME": b.Home, "WB_SESSION": id.String(), "WB_TOKEN_FILE": b.tokenFile(id)}
}

// hostEnv is env with identity in place of that of whoever started the bridge. It is never nil.
func hostEnv(env []string, identity map[string]string) []string {
	anonymous := slices.DeleteFunc(agentenv.Strip(env), func(variable string) bool { return strings.HasPrefix(variable, "WB_") })
	return override(anonymous, identity)
}

func override(env []string, values map[string]string) []string {
	kept := []string{}
	for _, variable := range env {
		name, _, _ := strings.Cut(variable, "=")
		if _, replaced := values[name]; !replaced {
			kept = append(kept, variable)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		kept = append(kept, name+"="+values[name])
	}
	return kept
}

func (b *bridge) issueToken(ctx context.Context, id core.SessionID) error {
	b.tokenFiles.RLock()
	defer b.tokenFiles.RUnlock()
	token, err := request(ctx, b, api.SessionToken, core.Ref{ID: id.String()})
	if err != nil {
		return err
	}
	return writeDurably(b.tokenFile(id), []byte(token.Secret+"\n"))
}

func (b *bridge) tokenFile(id core.SessionID) string {
	return filepath.Join(b.Home, "bridge", "tokens", id.String())
}
