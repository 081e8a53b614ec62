package config

import (
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"

	"wb/core"
)

// Address is where the server listens on TCP.
func (c *Config) Address() string { return net.JoinHostPort(c.Bind, strconv.Itoa(c.Port)) }

// URL is how others reach a server that listens on port.
func (c *Config) URL(port int) string {
	host := c.Hostname
	if host == "" {
		host = c.Bind
	}
	scheme := "http://"
	if c.TLSCert != "" {
		scheme = "https://"
	}
	return scheme + net.JoinHostPort(host, strconv.Itoa(port))
}

// CheckBind accepts loopback, or a private IPv4 address that this machine has now. Load does not
// ask the second, since a laptop that has left its network must still reach its own workbench.
func CheckBind(text string) error {
	bind, err := parseBind(text)
	if err != nil {
		return core.Errorf(core.Invalid, "%v", err)
	}
	if bind.IsLoopback() {
		return nil
	}
	addresses, err := net.InterfaceAddrs()
	if err != nil {
		return fmt.Errorf("list this machine's addresses: %w", err)
	}
	choices := []string{DefaultBind}
	for _, address := range addresses {
		prefix, err := netip.ParsePrefix(address.String())
		if err != nil || !prefix.Addr().Is4() || !prefix.Addr().IsPrivate() {
			continue
		}
		if prefix.Addr() == bind {
			return nil
		}
		choices = append(choices, prefix.Addr().String())
	}
	return core.Errorf(core.Invalid, "bind %s is not an address of this machine; use %s", bind, strings.Join(choices, " or "))
}

func parseBind(text string) (netip.Addr, error) {
	bind, err := netip.ParseAddr(text)
	if err != nil || !bind.IsLoopback() && (!bind.Is4() || !bind.IsPrivate()) {
		return bind, fmt.Errorf("bind %q is refused; use %s or one private IPv4 address of this machine, never a wildcard or public one", text, DefaultBind)
	}
	return bind, nil
}

func checkHostname(name string) error {
	foreign := func(r rune) bool {
		return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz0123456789.-_", r)
	}
	if len(name) > 253 || strings.ContainsFunc(strings.ToLower(name), foreign) {
		return fmt.Errorf("hostname %q is not a host name; give it with no scheme or port, as in login1.example.org", name)
	}
	return nil
}
