package feishutest

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"
)

// ProxiedHost is the stand-in's name behind its proxy. Nothing else resolves it.
const ProxiedHost = "open.feishu.invalid"

// Proxy serves the stand-in over TLS, behind a proxy that leads nowhere else and wants a password.
// It gives the value for HTTPS_PROXY, and the certificate to trust, as PEM.
func (s *Server) Proxy(password string) (address, certificate string) {
	s.t.Helper()
	public, private, err := ed25519.GenerateKey(rand.Reader)
	if err != nil {
		s.t.Fatal(err)
	}
	template := &x509.Certificate{DNSNames: []string{ProxiedHost}, NotAfter: time.Now().Add(time.Hour)}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		s.t.Fatal(err)
	}
	secure := httptest.NewUnstartedServer(s.handler)
	secure.TLS = &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{signed}, PrivateKey: private}}}
	secure.StartTLS()
	s.t.Cleanup(secure.Close)
	login := "user:" + password
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.RequestURI != ProxiedHost+":443" || r.Header.Get("Proxy-Authorization") != "Basic "+base64.StdEncoding.EncodeToString([]byte(login)) {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		tunnel(w, secure.Listener.Addr().String())
	}))
	s.t.Cleanup(proxy.Close)
	return strings.Replace(proxy.URL, "//", "//"+login+"@", 1), string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}))
}

func tunnel(w http.ResponseWriter, address string) {
	far, err := net.Dial("tcp", address)
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	defer func() { _ = far.Close() }()
	near, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
	go func() {
		_, _ = io.Copy(near, far)
		_ = near.Close()
	}()
	_, _ = io.Copy(far, near)
}
