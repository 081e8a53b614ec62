package config

import (
	"net/url"
	"regexp"
	"strings"

	"wb/core"
)

// Remote is the server to which `wb connect` has tied this home. While URL is set, the home starts none.
type Remote struct {
	URL string `toml:"url"`
	// WB is the path of wb on the far machine. If it is empty, wb is looked for.
	WB string `toml:"wb"`
	// Name is this workstation's on the server, and so its bridge's.
	Name string `toml:"name"`
	// CAFile holds the certificates to trust for https, in place of the system's.
	CAFile string `toml:"ca_file"`
}

func (r Remote) check() error {
	if r.URL == "" {
		return nil
	}
	_, err := ParseRemote(r.URL)
	return err
}

// ParseRemote reads a server's address. One with no scheme is taken as ssh would take it. It never
// repeats an address that it refuses, which might hold a password.
func ParseRemote(text string) (*url.URL, error) {
	if text = strings.TrimSpace(text); !strings.Contains(text, "://") {
		text = "ssh://" + text
	}
	refusal := core.Errorf(core.Invalid, "a server's address is ssh://[USER@]HOST[:PORT][/WORKBENCH], https://HOST:PORT or http://HOST:PORT, with no password or token in it")
	address, err := url.Parse(text)
	if err != nil {
		return nil, refusal
	}
	address.Path, address.RawPath = strings.TrimRight(address.Path, "/"), ""
	// ssh puts both names into the ProxyCommand that it hands to a shell.
	plain := regexp.MustCompile(`^[\pL\pN_:][\pL\pN_.:@+-]*$`).MatchString
	_, password := address.User.Password()
	switch {
	case !plain(address.Hostname()) || password || address.RawQuery != "" || address.Fragment != "":
	case address.Scheme == "ssh" && (address.User == nil || plain(address.User.Username())),
		(address.Scheme == "http" || address.Scheme == "https") && address.User == nil:
		return address, nil
	}
	return nil, refusal
}
