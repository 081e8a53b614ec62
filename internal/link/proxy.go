package link

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"strings"

	"wb/core"
	"wb/internal/api"
	"wb/internal/sshlink"
)

// statePath is the link's own. It is outside the API, and needs no token: the socket is private.
const statePath = "/link"

func (l *link) handler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		state, way := l.current(r.Context())
		switch {
		case r.URL.Path == statePath:
			_ = json.NewEncoder(w).Encode(state)
		case state.Status == Revoked && l.owns(r): // A session's own token is still good, so its reports may wait.
			refuse(w, l.revocation())
		case state.Status != Connected:
			refuse(w, &core.Error{Code: core.Unreachable, Message: state.Why, LoginNeeded: state.Status == LoginNeeded})
		default:
			if err := l.maskAgentsText(r); err != nil {
				refuse(w, err)
				return
			}
			proxy := Proxy(l.Remote, way.Transport)
			proxy.ModifyResponse = l.noticeRefusal
			proxy.ServeHTTP(w, r)
		}
	})
}

func (l *link) owns(r *http.Request) bool {
	return l.Own(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
}

func namesASession(r *http.Request) bool {
	return r.Header.Get(api.HeaderSession) != "" || r.Header.Get(api.HeaderHost) != ""
}

func (l *link) noticeRefusal(response *http.Response) error {
	if response.StatusCode != http.StatusUnauthorized || !l.owns(response.Request) {
		return nil
	}
	// The owner's token is also refused for a session that has ended, which is no revocation.
	if namesASession(response.Request) {
		return nil
	}
	select {
	case l.refused <- struct{}{}:
	default:
	}
	return l.revocation()
}

// Proxy passes requests to transport and streams the replies back. It reports a failure as the API would.
func Proxy(remote string, transport http.RoundTripper) *httputil.ReverseProxy {
	return &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host, r.Out.Host = "http", "wb", "" },
		Transport: transport, FlushInterval: -1, ErrorLog: log.New(io.Discard, "", 0),
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			if _, refusal := errors.AsType[*core.Error](err); !refusal {
				advice := "see `wb status` on that machine"
				if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
					advice = "use the name on its certificate, and give a private one with `wb connect --ca-file FILE`"
				}
				err = core.Errorf(core.Unreachable, "the server on %s cannot be reached (%v); %s", remote, err, advice)
			}
			refuse(w, err)
		},
	}
}

func refuse(w http.ResponseWriter, err error) {
	status := http.StatusServiceUnavailable
	if code := core.CodeOf(err); code == core.Unauthenticated {
		status = http.StatusUnauthorized
	} else if code == core.TooLarge {
		status = http.StatusRequestEntityTooLarge
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(core.Error{Code: core.CodeOf(err), Message: err.Error(), LoginNeeded: core.NeedsLogin(err)})
}

// Ask gives the state of the link that dial reaches.
func Ask(ctx context.Context, dial func(context.Context) (net.Conn, error)) (state State, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://wb"+statePath, nil)
	if err != nil {
		return state, err
	}
	transport := Socket(dial)
	defer transport.CloseIdleConnections()
	response, err := transport.RoundTrip(request)
	if err != nil {
		return state, fmt.Errorf("ask the link: %w", err)
	}
	defer func() { _ = response.Body.Close() }()
	return state, json.NewDecoder(response.Body).Decode(&state)
}

// InProcess lets a client call handler with no socket, until stop is called.
func InProcess(handler http.Handler) (dial func(context.Context) (net.Conn, error), stop func()) {
	server := &http.Server{Handler: handler}
	return func(context.Context) (net.Conn, error) {
		near, far := net.Pipe()
		go func() { _ = server.Serve(sshlink.OneConn(far)) }()
		return near, nil
	}, func() { _ = server.Close() }
}

// Socket is a transport to a home's socket.
func Socket(dial func(context.Context) (net.Conn, error)) *http.Transport {
	return &http.Transport{
		MaxIdleConnsPerHost: 64, DisableCompression: true,
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) { return dial(ctx) },
	}
}
