package main

import (
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"wb/core"
)

// certificate saves net/http's test certificate, which is for 127.0.0.1, and its key.
func (m machine) certificate() (certFile, keyFile string) {
	m.t.Helper()
	server := httptest.NewTLSServer(http.NotFoundHandler())
	defer server.Close()
	key, err := x509.MarshalPKCS8PrivateKey(server.TLS.Certificates[0].PrivateKey)
	if err != nil {
		m.t.Fatal(err)
	}
	return m.save("cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))),
		m.save("key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
}

func TestAWorkstationConnectsOverALAN(t *testing.T) {
	t.Parallel()
	for _, scheme := range []string{"http", "https"} {
		t.Run(scheme, func(t *testing.T) {
			t.Parallel()
			node, laptop := newMachine(t), newMachine(t)
			t.Cleanup(func() { laptop.try("down") })
			node.must("init", "--port", "0")
			cert, key := node.certificate()
			if scheme == "https" {
				node.refuses(2, "the certificate cannot be used", "init", "--tls-cert", key, "--tls-key", cert)
				node.must("init", "--tls-cert", cert, "--tls-key", key)
			}
			url := object[core.Status](node, "up", "--no-bridge").URL
			if !strings.HasPrefix(url, scheme+"://") {
				t.Fatalf("url = %q, want %s", url, scheme)
			}
			owner := strings.TrimSpace(node.must("token", "create", "laptop", "--kind", "owner"))
			viewer := strings.TrimSpace(node.must("token", "create", "wall"))

			laptop.refuses(2, "needs a token", "connect", url)
			if scheme == "https" {
				laptop.refuses(6, "--ca-file", "connect", url, "--token-file", owner)
			}
			laptop.refuses(5, "a viewer's token", "connect", url, "--token-file", viewer, "--ca-file", cert)
			laptop.must("connect", url, "--token-file", owner, "--ca-file", cert)
			node.must("token", "revoke", "laptop")
			laptop.must("bridge", "--background")
			laptop.must("task", "add", "Over the LAN")

			if status := object[core.Status](node, "status"); status.Tasks.Todo != 1 || len(status.Bridges) != 1 || status.Bridges[0].Status != core.BridgeOnline {
				t.Errorf("the node's status = %+v, want the workstation's task and bridge", status)
			}
		})
	}
}
