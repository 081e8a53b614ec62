package service

import (
	"context"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

type launchd Service

func (l launchd) file() (string, error) {
	dir, err := os.UserHomeDir()
	return filepath.Join(dir, "Library", "LaunchAgents", l.Name+".plist"), err
}

func (l launchd) text() string {
	var command, env strings.Builder
	for _, word := range l.Command {
		fmt.Fprintf(&command, "<string>%s</string>", html.EscapeString(word))
	}
	for _, setting := range l.Env {
		name, value, _ := strings.Cut(setting, "=")
		fmt.Fprintf(&env, "<key>%s</key><string>%s</string>", html.EscapeString(name), html.EscapeString(value))
	}
	return fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
<key>Label</key><string>%s</string>
<key>ProgramArguments</key><array>%s</array>
<key>EnvironmentVariables</key><dict>%s</dict>
<key>StandardOutPath</key><string>%s</string>
<key>StandardErrorPath</key><string>%[4]s</string>
<key>RunAtLoad</key><true/>
<key>KeepAlive</key><dict><key>Crashed</key><true/></dict>
</dict></plist>
`, html.EscapeString(l.Name), command.String(), env.String(), html.EscapeString(l.Log))
}

func domain() string { return fmt.Sprint("gui/", os.Geteuid()) }

// enable has nothing to do but start: launchd reads the folder at each login.
func (l launchd) enable(ctx context.Context, file string, start bool) error {
	if !start {
		return nil
	}
	if err := l.disable(ctx); err != nil {
		return err
	}
	_, err := ask(ctx, "launchctl", "bootstrap", domain(), file)
	return err
}

func (l launchd) disable(ctx context.Context) (err error) {
	if _, absent := ask(ctx, "launchctl", "print", domain()+"/"+l.Name); absent == nil {
		_, err = ask(ctx, "launchctl", "bootout", domain()+"/"+l.Name)
	}
	return err
}

func (l launchd) describe(ctx context.Context, state *State) {
	printed, err := ask(ctx, "launchctl", "print", domain()+"/"+l.Name)
	state.Running = fmt.Sprintf("unknown (%v)", err)
	if found := regexp.MustCompile(`state = (.+)`).FindStringSubmatch(printed); found != nil {
		state.Running = found[1]
	}
	state.OutlivesLogout, state.Logout = new(false), "it runs while you are logged in, and starts at each login"
}
