package httpserver

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"wb/core"
	"wb/internal/api"
)

// PathLoginCode takes a POST with a bearer token, and answers with a LoginCode for that token.
const PathLoginCode = "/web/code"

// headerSecret carries the half of a login that only pages of one origin can read. The cookie is
// not enough: a browser sends it to every port of the host, and so to other users' servers.
const headerSecret = "Wb-Browser"

// LoginCode logs one browser in, once.
type LoginCode struct {
	Code      string    `json:"code"`
	ExpiresAt time.Time `json:"expires_at"`
}

func (d *dashboard) issueCode(w http.ResponseWriter, r *http.Request) error {
	_, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if r.Header.Get(api.HeaderSession) != "" || r.Header.Get(api.HeaderHost) != "" {
		return core.Errorf(core.Forbidden, "only a person can log a browser in")
	}
	if err := d.checkToken(r.Context(), token); err != nil {
		return err
	}
	reply(w, http.StatusOK, d.door.issue(token))
	return nil
}

func (d *dashboard) logIn(w http.ResponseWriter, r *http.Request) error {
	var in struct {
		Credential string `json:"credential"`
	}
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 4096)).Decode(&in); err != nil {
		return core.Errorf(core.Invalid, "that is neither a code nor a token; run `wb web` for a code")
	}
	address, _, _ := net.SplitHostPort(r.RemoteAddr)
	token, wait := d.door.knock(address, in.Credential)
	if wait > 0 {
		seconds := int(wait/time.Second) + 1
		w.Header().Set("Retry-After", strconv.Itoa(seconds))
		return core.Errorf(core.Forbidden, "too many failed attempts; try again in %d seconds, or run `wb web` for a new code", seconds)
	}
	if err := d.checkToken(r.Context(), token); err != nil && core.CodeOf(err) == core.Unauthenticated {
		return core.Errorf(core.Unauthenticated, "that code or token is wrong, used or expired; run `wb web` for a new code")
	} else if err != nil {
		return err
	}
	d.door.forgive(address)
	keys, err := d.logins.add(token)
	if err != nil {
		return err
	}
	http.SetCookie(w, loginCookie(r, keys.cookie, loginLifetime))
	reply(w, http.StatusOK, map[string]string{"secret": keys.secret})
	return nil
}

func (d *dashboard) logOut(w http.ResponseWriter, r *http.Request) error {
	if err := d.logins.remove(keysOf(r)); err != nil {
		return err
	}
	http.SetCookie(w, loginCookie(r, "", -time.Second))
	reply(w, http.StatusOK, core.None{})
	return nil
}

// callAPI passes a request on with the login's token. Logging out ends it, should it be a stream.
func (d *dashboard) callAPI(w http.ResponseWriter, r *http.Request) error {
	token, ended, found := d.logins.find(keysOf(r))
	if !found {
		return core.Errorf(core.Unauthenticated, "this browser is not logged in; run `wb web` for a code")
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(ended, cancel)()
	r = r.Clone(ctx)
	for _, name := range []string{"Cookie", "Origin", headerSecret} {
		r.Header.Del(name)
	}
	r.Header.Set("Authorization", "Bearer "+token)
	d.api.ServeHTTP(w, r)
	return nil
}

// checkToken asks the API whose token it is.
func (d *dashboard) checkToken(ctx context.Context, token string) error {
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return core.Errorf(core.Unauthenticated, "that is not a token")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, api.Prefix+api.Status.Path, http.NoBody)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	answer := recorder{header: http.Header{}}
	d.api.ServeHTTP(&answer, request)
	var status struct {
		core.Error
		Caller core.Caller `json:"caller"`
	}
	switch err := json.Unmarshal(answer.Bytes(), &status); {
	case err != nil:
		return fmt.Errorf("check a token: %w", err)
	case status.Code != "":
		return &status.Error
	case status.Caller.Kind != string(core.TokenOwner) && status.Caller.Kind != string(core.TokenViewer):
		return core.Errorf(core.Forbidden, "a %s token cannot log in; use an owner's or a viewer's", status.Caller.Kind)
	}
	return nil
}

type recorder struct {
	bytes.Buffer
	header http.Header
}

func (r *recorder) Header() http.Header { return r.header }
func (r *recorder) WriteHeader(int)     {}

// cookieName holds the port, so that two workbenches on one host do not log each other out.
func cookieName(r *http.Request) string { return "wb_login_" + (&url.URL{Host: r.Host}).Port() }

func loginCookie(r *http.Request, value string, life time.Duration) *http.Cookie {
	return &http.Cookie{
		Name: cookieName(r), Value: value, Path: "/", MaxAge: int(life / time.Second),
		HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: r.TLS != nil,
	}
}

func keysOf(r *http.Request) loginKeys {
	keys := loginKeys{secret: r.Header.Get(headerSecret)}
	if cookie, err := r.Cookie(cookieName(r)); err == nil {
		keys.cookie = cookie.Value
	}
	return keys
}
