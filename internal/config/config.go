// Package config reads and edits a workbench's private config.toml.
package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"wb/core"
	"wb/internal/textfile"
)

// The address that a workbench serves unless its config names another.
const (
	DefaultBind = "127.0.0.1"
	DefaultPort = 8796
)

// Config is config.toml, with defaults filled in and every path absolute.
type Config struct {
	// Projects are the directories in which wb finds this workbench without being told.
	Projects []string `toml:"projects"`
	// DataDir holds the database, locks and socket. Empty means the home.
	DataDir string `toml:"data_dir"`
	Bind    string `toml:"bind"`
	// Port 0 lets the system choose one at each start.
	Port int `toml:"port"`
	// Hostname replaces Bind in the URL that is shown.
	Hostname string `toml:"hostname"`
	// TLSCert and TLSKey are PEM files. With them the TCP address serves HTTPS only.
	TLSCert string `toml:"tls_cert"`
	TLSKey  string `toml:"tls_key"`
	// Web serves the dashboard to browsers. Without it the address serves only the API.
	Web bool `toml:"web"`
	// Language is empty to follow the locale.
	Language  string    `toml:"language"`
	ASCII     bool      `toml:"ascii"`
	Patience  Patience  `toml:"patience"`
	Remote    Remote    `toml:"remote"`
	Cluster   Cluster   `toml:"cluster"`
	ACPBridge ACPBridge `toml:"acp_bridge"`
	Notify    Notify    `toml:"notify"`
	Feishu    Feishu    `toml:"feishu"`
	Bridge
}

// Load reads the config at path. A fault in it is an Invalid error that names the file.
func Load(path string) (Config, error) {
	text, err := Read(path)
	if err != nil {
		return Config{}, err
	}
	return Parse(path, text)
}

// Read gives a config's text, however it was saved.
func Read(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("read the config: %w", err)
	}
	defer func() { _ = file.Close() }()
	return textfile.Read(file, path, core.MaxTextBytes)
}

// Parse is Load for text that is to be saved at path.
func Parse(path, text string) (Config, error) {
	c := Config{Bind: DefaultBind, Port: DefaultPort, Web: true}
	if err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&c); err != nil {
		return Config{}, core.Errorf(core.Invalid, "%s", describe(path, text, err))
	}
	if err := errors.Join(checkSpelling(text), c.expandPaths(), c.check()); err != nil {
		return Config{}, core.Errorf(core.Invalid, "%s: %v", path, err)
	}
	return c, nil
}

func describe(path, text string, err error) string {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		faults := make([]string, len(unknown.Errors))
		for i, fault := range unknown.Errors {
			line, _ := fault.Position()
			faults[i] = fmt.Sprintf("%s:%d: unknown key %q", path, line, strings.Join(fault.Key(), "."))
		}
		return strings.Join(faults, "\n") + "; " + keysBeside(unknown.Errors[0].Key())
	}
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := fault.Position()
		reason := strings.TrimPrefix(fault.Error(), "toml: ")
		if found := regexp.MustCompile(`^cannot decode TOML (.+) into .* of type \*?(int|bool|\[\]string|string)$`).FindStringSubmatch(reason); found != nil {
			wanted := map[string]string{"int": "a whole number with no quotes", "bool": "true or false with no quotes", "[]string": "a list such as ['a', 'b']", "string": "text in quotes"}
			reason = "this key takes " + wanted[found[2]] + ", not a TOML " + found[1]
		}
		return fmt.Sprintf("%s:%d: %s; the line is %s", path, line, reason, textfile.QuoteLine(text, line))
	}
	return fmt.Sprintf("%s: %v", path, err)
}

func (c *Config) check() error {
	if c.Port < 0 || c.Port > 65535 {
		return fmt.Errorf("port %d is out of range; use 1 to 65535, or 0 for any free one", c.Port)
	}
	if _, err := parseBind(c.Bind); err != nil {
		return err
	}
	if err := checkHostname(c.Hostname); err != nil {
		return err
	}
	if language := strings.ToLower(c.Language); language != "" && language != "auto" && !strings.HasPrefix(language, "en") && !strings.HasPrefix(language, "zh") {
		return fmt.Errorf("language %q is not one that wb speaks; use en or zh, or leave it out to follow the locale", c.Language)
	}
	if (c.TLSCert == "") != (c.TLSKey == "") {
		return errors.New("tls_cert and tls_key go together; set both with `wb init --tls-cert FILE --tls-key FILE`, or neither")
	}
	return errors.Join(c.Patience.check(), c.Remote.check(), c.Cluster.check(), c.Bridge.check(), c.ACPBridge.check(), c.Notify.check(), c.Feishu.check())
}

func (c *Config) expandPaths() error {
	var faults []error
	expand := func(key string, path *string) {
		if *path = expandTilde(*path); !filepath.IsAbs(*path) {
			faults = append(faults, fmt.Errorf("%s holds %q; write a path that starts with / or ~/", key, *path))
		}
		*path = filepath.Clean(*path)
	}
	for key, path := range map[string]*string{"data_dir": &c.DataDir, "tls_cert": &c.TLSCert, "tls_key": &c.TLSKey, "remote.ca_file": &c.Remote.CAFile} {
		if *path != "" {
			expand(key, path)
		}
	}
	for i := range c.Projects {
		expand("projects", &c.Projects[i])
	}
	c.Cluster.expandPaths(expand)
	c.Bridge.expandPaths(expand)
	c.Notify.expandPaths(expand)
	c.Feishu.expandPaths(expand)
	return errors.Join(faults...)
}

func expandTilde(path string) string {
	if user := os.Getenv("HOME"); user != "" && (path == "~" || strings.HasPrefix(path, "~/")) {
		return user + path[1:]
	}
	return path
}
