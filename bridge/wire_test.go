package bridge

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"
)

// The four directions in which a wire sees traffic.
const (
	toServer   = "to server: "
	fromServer = "from server: "
	toHost     = "to host: "
	fromHost   = "from host: "
)

// wire sits between a bridge and its server and, through a tap, its host. It
// can hold one piece of traffic, and cut the link to the server.
type wire struct {
	link, tap *httptest.Server

	mu   sync.Mutex
	down bool
	trap *trap
	seen []string
}

// A trap holds the first traffic that contains all its marks.
type trap struct {
	marks   []string
	sprung  chan struct{}
	verdict chan bool // Whether the traffic goes on.
}

func newWire(t *testing.T, serverURL string) *wire {
	w := &wire{}
	transport, target := &http.Transport{}, must(url.Parse(serverURL))(t)
	w.link = httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		request := r.URL.Path + " " + string(body) + " "
		if w.isDown() || !w.pass(r.Context(), toServer+request) {
			panic(http.ErrAbortHandler)
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		proxy := httputil.ReverseProxy{
			Transport: transport, FlushInterval: -1, ErrorLog: log.New(io.Discard, "", 0),
			Rewrite: func(p *httputil.ProxyRequest) { p.SetURL(target) },
			ModifyResponse: func(response *http.Response) error {
				response.Body = watched{response.Body, func(data []byte) bool { return w.pass(r.Context(), fromServer+request+string(data)) }}
				return nil
			},
		}
		proxy.ServeHTTP(out, r)
	}))
	w.tap = httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if line, _ := io.ReadAll(r.Body); !w.pass(r.Context(), string(line)) {
			out.WriteHeader(http.StatusGone)
		}
	}))
	t.Cleanup(func() {
		for _, server := range []*httptest.Server{w.link, w.tap} {
			server.CloseClientConnections()
			server.Close()
		}
		transport.CloseIdleConnections()
	})
	return w
}

func (w *wire) hold(marks ...string) *trap {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.trap = &trap{marks: marks, sprung: make(chan struct{}), verdict: make(chan bool, 1)}
	return w.trap
}

func (w *wire) pass(ctx context.Context, traffic string) bool {
	w.mu.Lock()
	w.seen = append(w.seen, traffic)
	trap := w.trap
	if trap == nil || !containsAll(traffic, trap.marks...) {
		w.mu.Unlock()
		return true
	}
	w.trap = nil
	w.mu.Unlock()
	close(trap.sprung)
	select {
	case goOn := <-trap.verdict:
		return goOn
	case <-ctx.Done():
		return false
	}
}

// count is how much traffic so far contained all the marks.
func (w *wire) count(marks ...string) (n int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, traffic := range w.seen {
		if containsAll(traffic, marks...) {
			n++
		}
	}
	return n
}

func (w *wire) cut() {
	w.setDown(true)
	w.link.CloseClientConnections()
}

func (w *wire) mend() { w.setDown(false) }

func (w *wire) setDown(down bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.down = down
}

func (w *wire) isDown() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.down
}

type watched struct {
	io.ReadCloser
	pass func([]byte) bool
}

func (r watched) Read(p []byte) (int, error) {
	n, err := r.ReadCloser.Read(p)
	if n > 0 && !r.pass(p[:n]) {
		return 0, errors.New("dropped by the test")
	}
	return n, err
}

func containsAll(text string, parts ...string) bool {
	for _, part := range parts {
		if !strings.Contains(text, part) {
			return false
		}
	}
	return true
}
