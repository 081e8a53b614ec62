package config

import (
	"strings"
	"testing"
	"time"
)

func TestTheExampleBridgeConfigLoadsAndShowsTheDefaults(t *testing.T) {
	t.Setenv("HOME", "/home/someone")
	example, err := Load("../../docs/bridge.example.toml")
	if err != nil {
		t.Fatal(err)
	}
	var unset Bridge
	if example.TurnCap() != unset.TurnCap() || example.IdleLimit() != unset.IdleLimit() ||
		example.TurnTimeoutOn("qwen") != unset.TurnTimeoutOn("qwen") || example.PermissionOn("qwen") != unset.PermissionOn("qwen") {
		t.Errorf("the example's values are not the defaults: %+v", example.Bridge)
	}
	if timeout, mode := example.TurnTimeoutOn("codex"), example.PermissionOn("claude"); timeout != 6*time.Hour || mode != "ask" {
		t.Errorf("hosts have the timeout %s and the mode %s, want their own: 6h and ask", timeout, mode)
	}
}

func TestAFaultyBridgeSettingIsNamed(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		`permission = "yolo"`:                       `permission is "yolo"`,
		`max_turns = -1`:                            "max_turns is -1",
		`turn_timeout = "soon"`:                     `turn_timeout is "soon"`,
		`idle_release = "0s"`:                       `idle_release is "0s"`,
		`hosts.x = { kind = "acp" }`:                "hosts.x needs a command",
		`hosts.x = { kind = "mcp", command = "x" }`: `hosts.x.kind is "mcp"`,
		`hosts.codex = { turn_timeout = "-1h" }`:    `hosts.codex.turn_timeout is "-1h"`,
	} {
		if _, err := Parse("config.toml", line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error = %v, want %q", line, err, want)
		}
	}
}
