package link

import (
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/http"
	"net/url"
	"os"
	"time"

	"wb/core"
)

// LAN is the way to a server's TCP address. caFile, if given, holds the only certificates to trust.
func LAN(address *url.URL, caFile string) (Way, error) {
	dialer := &net.Dialer{Timeout: 15 * time.Second, KeepAlive: 15 * time.Second}
	transport := &http.Transport{
		DialContext: dialer.DialContext, TLSHandshakeTimeout: 15 * time.Second, IdleConnTimeout: time.Minute,
		MaxIdleConnsPerHost: 64, DisableCompression: true,
	}
	if caFile != "" {
		certificates, err := os.ReadFile(caFile)
		if err != nil {
			return Way{}, core.Errorf(core.Invalid, "the certificates to trust cannot be read: %v", err)
		}
		transport.TLSClientConfig = &tls.Config{RootCAs: x509.NewCertPool()}
		if !transport.TLSClientConfig.RootCAs.AppendCertsFromPEM(certificates) {
			return Way{}, core.Errorf(core.Invalid, "%s holds no PEM certificate", caFile)
		}
	}
	return Way{Transport: redirected{address, transport}, Close: transport.CloseIdleConnections}, nil
}

// redirected sends each request to one address, below its path.
type redirected struct {
	address   *url.URL
	transport http.RoundTripper
}

func (r redirected) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	target := request.URL
	target.Scheme, target.Host, request.Host = r.address.Scheme, r.address.Host, ""
	target.Path, target.RawPath = r.address.Path+target.Path, r.address.EscapedPath()+target.EscapedPath()
	return r.transport.RoundTrip(request)
}
