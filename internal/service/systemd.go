package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

type systemd Service

// unit escapes what systemd allows in no name, such as a Chinese one's letters.
func (s systemd) unit() string {
	var name strings.Builder
	for _, b := range []byte(s.Name) {
		if strings.IndexByte("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-", b) >= 0 {
			name.WriteByte(b)
		} else {
			fmt.Fprintf(&name, `\x%02x`, b)
		}
	}
	return name.String() + ".service"
}

func (s systemd) file() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "systemd", "user", s.unit()), err
}

// text lets a refusal (statuses 2, 4 and 5) stand, since starting again would only repeat it.
func (s systemd) text() string {
	plain := strings.NewReplacer("%", "%%").Replace
	quote := func(word string) string {
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "%", "%%").Replace(word) + `"`
	}
	// env runs the program, since systemd allows no quote or backslash in the path of its own.
	command := []string{"/usr/bin/env"}
	for _, word := range append(slices.Clone(s.Env), s.Command...) {
		command = append(command, quote(strings.ReplaceAll(word, "$", "$$")))
	}
	return fmt.Sprintf(`# Written by "wb service install"; "wb service uninstall" removes it.
[Unit]
Description=%s
ConditionHost=%s
StartLimitIntervalSec=0

[Service]
ExecStart=%s
Restart=on-failure
RestartSec=10
RestartPreventExitStatus=2 4 5
KillMode=mixed
StandardOutput=append:%s
StandardError=inherit

[Install]
WantedBy=default.target
`, plain(s.Description), plain(s.Node), strings.Join(command, " "), plain(s.Log))
}

func (s systemd) enable(ctx context.Context, _ string, start bool) error {
	steps := [][]string{{"daemon-reload"}, {"enable", s.unit()}}
	if start {
		steps = append(steps, []string{"restart", s.unit()})
	}
	for _, step := range steps {
		if _, err := ask(ctx, "systemctl", append([]string{"--user"}, step...)...); err != nil {
			return err
		}
	}
	return nil
}

func (s systemd) disable(ctx context.Context) error {
	_, err := ask(ctx, "systemctl", "--user", "disable", "--now", s.unit())
	return err
}

func (s systemd) describe(ctx context.Context, state *State) {
	var err error
	if state.Running, err = ask(ctx, "systemctl", "--user", "is-active", s.unit()); state.Running == "" {
		state.Running = fmt.Sprintf("unknown (%v)", err)
	}
	switch linger, err := ask(ctx, "loginctl", "show-user", strconv.Itoa(os.Geteuid()), "--property=Linger"); linger {
	case "Linger=yes":
		state.OutlivesLogout, state.Logout = new(true), "it outlives your logout, and starts at boot"
	case "Linger=no":
		state.OutlivesLogout, state.Logout = new(false), "it ends at your last logout; `loginctl enable-linger` on this machine changes that"
	default:
		state.Logout = fmt.Sprintf("whether it outlives your logout is unknown (%v); `loginctl enable-linger` makes it do so", cmp.Or(err, errors.New(linger)))
	}
}
