package bridge

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"wb/internal/agenttest"
	"wb/internal/client"
	"wb/internal/config"
)

// TestMain also lets the test binary play other programs.
func TestMain(m *testing.M) {
	var err error
	switch role := append(os.Args, "")[1]; role {
	case "bridge":
		err = playBridge()
	case "mcp":
		err = playMCPServer()
	case "tap":
		err = playTap(os.Args[2], os.Args[3:])
	default:
		os.Exit(agenttest.Isolate(m))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// setup is a Config that can be handed to another process.
type setup struct {
	URL, Secret, Home string
	DataDir           string
	Settings          config.Bridge
	Env               []string
}

func (s setup) config(log io.Writer) Config {
	return Config{
		Client: client.New(client.Config{URL: s.URL, Secret: func() (string, error) { return s.Secret, nil }}),
		Home:   s.Home, DataDir: s.DataDir, Version: "test", Env: s.Env, recheck: time.Hour, poll: 200 * time.Millisecond,
		Settings: func() (config.Bridge, error) { return s.Settings, nil },
		Log:      slog.New(slog.NewTextHandler(log, nil)),
	}
}

// playBridge is a bridge that a test can kill.
func playBridge() error {
	var s setup
	if err := json.NewDecoder(os.Stdin).Decode(&s); err != nil {
		return err
	}
	return Run(context.Background(), s.config(os.Stderr))
}

// playTap runs a host, and asks the test's wire before it passes each line on, either way.
func playTap(wireURL string, args []string) error {
	program := exec.Command(args[0], args[1:]...)
	in, err := program.StdinPipe()
	if err != nil {
		return err
	}
	out, err := program.StdoutPipe()
	if err != nil {
		return err
	}
	if err := program.Start(); err != nil {
		return err
	}
	relay := func(direction string, from io.Reader, to io.WriteCloser) {
		defer func() { _ = to.Close() }()
		for lines := bufio.NewReader(from); ; {
			line, err := lines.ReadString('\n')
			if err != nil {
				return
			}
			verdict, err := http.Post(wireURL, "text/plain", strings.NewReader(direction+line))
			if err != nil || verdict.Body.Close() != nil || verdict.StatusCode != http.StatusOK {
				return
			}
			_, _ = io.WriteString(to, line)
		}
	}
	go relay(toHost, os.Stdin, in)
	relay(fromHost, out, os.Stdout)
	return program.Wait()
}
