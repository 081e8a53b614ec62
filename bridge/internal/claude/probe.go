package claude

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"wb/bridge/internal/host"
)

// greeting is Claude Code's answer to initialize.
type greeting struct {
	PID     int
	Version string `json:"claude_code_version"`
	Models  []struct {
		Value, DisplayName    string
		SupportedEffortLevels []string
	}
}

func (g greeting) atLeast(version ...int) bool {
	have := make([]int, 3)
	_, _ = fmt.Sscanf(g.Version, "%d.%d.%d", &have[0], &have[1], &have[2]) // What cannot be read counts as old.
	return slices.Compare(have, version) >= 0
}

// question starts a Claude Code that only answers questions: it stores no session, and runs no hook or MCP server.
func question(ctx context.Context, spec host.Spec) (*stream, greeting, error) {
	var hello greeting
	spec.Session.Directory = cmp.Or(spec.Session.Directory, "/")
	s, err := startStream(spec, "--no-session-persistence", "--strict-mcp-config", "--permission-mode=manual",
		"--settings="+encode(object{"disableAllHooks": true}))
	if err != nil {
		return nil, hello, err
	}
	go s.read(func(*frame) {})
	if err := s.call(ctx, object{"subtype": "initialize"}, &hello); err != nil {
		s.close()
		return nil, hello, err
	}
	return s, hello, nil
}

func models(ctx context.Context, spec host.Spec) ([]host.Model, error) {
	s, hello, err := question(ctx, spec)
	if err != nil {
		return nil, err
	}
	s.close()
	var offered []host.Model
	for _, m := range hello.Models {
		offered = append(offered, host.Model{ID: m.Value, Name: m.DisplayName, Default: m.Value == "default", Efforts: m.SupportedEffortLevels})
	}
	return offered, nil
}

func probe(ctx context.Context, spec host.Spec) (host.Probed, error) {
	s, hello, err := question(ctx, spec)
	if err != nil {
		return host.Probed{}, fmt.Errorf("%w; update it with `claude update`, then run `wb restart`", err)
	}
	defer s.close()
	help := string(output(ctx, spec, "--help"))
	flags := func(names ...string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return !strings.Contains(help, name) })
	}
	// No request here has anything to act on, and only one that the version lacks is refused as unsupported.
	knows := func(request object) bool { return !errors.Is(s.call(ctx, request, nil), host.ErrUnsupported) }
	h, _ := findHome(spec)
	registered := slices.ContainsFunc(h.holders(), func(p holder) bool { return p.PID == hello.PID })
	inbox := slices.ContainsFunc(h.holders(), func(p holder) bool { return p.PID == hello.PID && p.MessagingSocketPath != "" })

	found := map[host.Ability]bool{
		host.AbilityStream:   flags("--include-partial-messages"),
		host.AbilityReadOnly: flags("--tools", "dontAsk") && knows(object{"subtype": "get_settings"}),
		host.AbilityMCP:      flags("--mcp-config"),
		host.AbilityFork:     flags("--fork-session"),
		host.AbilityOpen:     flags("--resume"),
		host.AbilityEffort:   flags("--effort"),
		host.AbilityModels:   len(hello.Models) > 0,
		host.AbilitySteer:    knows(object{"subtype": "cancel_async_message", "message_uuid": uuid.NewString()}),
		host.AbilityRewind:   knows(object{"subtype": "rewind_conversation", "target_message_uuid": uuid.NewString()}),
		host.AbilityRename:   knows(object{"subtype": "rename_session", "title": "wb"}),
		host.AbilityAttach:   inbox,
		host.AbilityMirror:   registered,
	}
	probed := host.Probed{Version: hello.Version, Cannot: map[host.Ability]string{
		host.AbilityArchive:  "Claude Code has no archive; the conversation stays in its /resume list",
		host.AbilityWithdraw: "Claude Code's inbox cannot take a message back or stop a turn; press Esc in its terminal",
		host.AbilityRestart:  "Claude Code's queue does not pause; what it waits for is answered in its terminal",
	}}
	probed.AlsoAttached = []host.Ability{host.AbilityInspect}
	for _, ability := range host.Abilities() {
		if has, asked := found[ability]; asked && !has {
			probed.Cannot[ability] = "this Claude Code does not offer it; try `claude update`"
		}
		if probed.Cannot[ability] == "" {
			probed.Can = append(probed.Can, ability)
		}
	}
	probed.Login = login(ctx, spec)
	return probed, context.Cause(ctx)
}

func login(ctx context.Context, spec host.Spec) host.Login {
	var status struct{ LoggedIn *bool }
	decode(output(ctx, spec, "auth", "status"), &status)
	switch {
	case status.LoggedIn == nil:
		return ""
	case *status.LoggedIn:
		return host.LoginPresent
	}
	return host.LoginMissing
}

// output is what a subcommand prints, whatever its exit status.
func output(ctx context.Context, spec host.Spec, args ...string) []byte {
	cmd := exec.CommandContext(ctx, spec.Command[0], slices.Concat(spec.Command[1:], args)...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = "/", append([]string{}, spec.Env...), time.Second
	out, _ := cmd.Output()
	return out
}
