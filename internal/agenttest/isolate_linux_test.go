package agenttest

import (
	"net"
	"os"
	"testing"
)

func TestTheNamespaceHasNoLiveInterfaceButLoopback(t *testing.T) {
	if os.Getenv(stageVariable) == "" {
		t.Skip("this system allows no network namespace")
	}
	interfaces, err := net.Interfaces()
	must(t, err)
	for _, i := range interfaces {
		if up, loopback := i.Flags&net.FlagUp != 0, i.Flags&net.FlagLoopback != 0; up != loopback {
			t.Errorf("interface %s has flags %s; want loopback up and all else down", i.Name, i.Flags)
		}
	}
}
