package httpserver

import (
	"encoding/json"
	"io/fs"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"wb/core"
	"wb/internal/api"
	"wb/webui"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; " +
	"worker-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Dashboard is how browsers are served. The zero value serves them, and forgets their logins on stopping.
type Dashboard struct {
	Off bool
	// Hostname is a name by which browsers may ask, besides an IP address, localhost and the machine's own.
	Hostname string
	// LoginFile keeps logins across restarts.
	LoginFile string
}

// dashboard stands in front of the API. It serves the page, and turns a browser's login into the
// token behind it, so the API knows one kind of caller.
type dashboard struct {
	Dashboard
	api    http.Handler
	log    *slog.Logger
	files  *assets
	logins *logins
	door   *door
}

func newDashboard(config Dashboard, api http.Handler, log *slog.Logger) *dashboard {
	return &dashboard{
		Dashboard: config, api: api, log: log,
		files: &assets{files: webui.Files()}, logins: loadLogins(config.LoginFile, time.Now, log), door: newDoor(time.Now),
	}
}

func (d *dashboard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	handle := d.route(r)
	var refusal error
	switch origin := r.Header.Get("Origin"); {
	case origin != "" && !sameHost(origin, r.Host):
		refusal = core.Errorf(core.Forbidden, "a page of another origin may not call wb")
	case handle == nil:
		d.api.ServeHTTP(w, r)
	case d.Off:
		refusal = core.Errorf(core.NotFound, "the dashboard is turned off; set `web = true` in config.toml, then `wb restart`")
	case r.URL.Path != PathLoginCode && !d.answersTo(r):
		refusal = core.Errorf(core.Forbidden, "wb does not answer to the name %.80q; use the address that `wb web` prints, or add the name with `wb init --hostname`", r.Host)
	default:
		refusal = handle(w, r)
	}
	if refusal != nil {
		d.refuse(w, refusal)
	}
}

// route is nil for a request that is the API's alone.
func (d *dashboard) route(r *http.Request) func(http.ResponseWriter, *http.Request) error {
	switch r.Method + " " + r.URL.Path {
	case "POST /web/login":
		return d.logIn
	case "POST /web/logout":
		return d.logOut
	case "POST " + PathLoginCode:
		return d.issueCode
	}
	if strings.HasPrefix(r.URL.Path, api.Prefix+"/") && r.Header.Get(headerSecret) != "" {
		return d.callAPI
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		return nil
	}
	name := strings.TrimPrefix(r.URL.Path, "/")
	if tab, _, _ := strings.Cut(name, "/"); slices.Contains([]string{"", "usage", "tasks", "cluster", "chat", "decisions", "log"}, tab) {
		name = "index.html"
	} else if info, err := fs.Stat(d.files.files, name); err != nil || info.IsDir() {
		return nil
	}
	return func(w http.ResponseWriter, r *http.Request) error { return d.files.serve(w, r, name) }
}

// answersTo refuses a name that someone else's DNS could point here. Any port will do, since an ssh
// tunnel changes it; and under TLS the browser has checked the name against the certificate.
func (d *dashboard) answersTo(r *http.Request) bool {
	name := (&url.URL{Host: r.Host}).Hostname()
	if _, err := netip.ParseAddr(name); err == nil || r.TLS != nil {
		return true
	}
	own, _ := os.Hostname()
	return name != "" && slices.ContainsFunc([]string{"localhost", d.Hostname, own}, func(known string) bool { return strings.EqualFold(known, name) })
}

func sameHost(origin, host string) bool {
	address, err := url.Parse(origin)
	return err == nil && address.Host != "" && strings.EqualFold(address.Host, host)
}

func (d *dashboard) refuse(w http.ResponseWriter, err error) {
	code := core.CodeOf(err)
	if code == core.Internal {
		d.log.Error("serve the dashboard", "error", err)
	}
	status := statusOf(code)
	if w.Header().Get("Retry-After") != "" {
		status = http.StatusTooManyRequests
	}
	reply(w, status, core.Error{Code: code, Message: err.Error()})
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}
