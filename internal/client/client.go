// Package client calls a workbench's API. Every error that it returns for a call that was not
// cancelled is a *core.Error, with the code Unreachable if no answer came.
package client

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"wb/core"
	"wb/internal/api"
)

// Config says where a server is and who calls it.
type Config struct {
	// Dial opens a connection to the server's socket. If it is nil, URL is used.
	Dial func(context.Context) (net.Conn, error)
	URL  string
	// Secret is asked for each request, so that a rotated token is picked up.
	Secret func() (string, error)
	// Session, Host and NativeID are as in core.Credentials.
	Session, Host, NativeID string
}

// Client is safe for concurrent use.
type Client struct {
	config Config
	http   *http.Client
	// epoch is shared with the clients that As derives.
	epoch *atomic.Value
	// ahead is ServerAhead's answer, and is shared likewise.
	ahead *atomic.Int64
}

// New makes a client. It opens no connection.
func New(config Config) *Client {
	transport := &http.Transport{MaxIdleConnsPerHost: 64, DisableCompression: true, ResponseHeaderTimeout: 2 * time.Minute}
	if config.Dial != nil {
		config.URL = "http://wb"
		transport.DialContext = func(ctx context.Context, _, _ string) (net.Conn, error) { return config.Dial(ctx) }
	}
	config.URL = strings.TrimSuffix(config.URL, "/")
	return &Client{config: config, http: &http.Client{Transport: transport}, epoch: new(atomic.Value), ahead: new(atomic.Int64)}
}

// As gives a client that uses c's connections for another caller. The arguments are as in Config.
func (c *Client) As(secret func() (string, error), session, host, nativeID string) *Client {
	other := *c
	other.config.Secret, other.config.Session, other.config.Host, other.config.NativeID = secret, session, host, nativeID
	return &other
}

// Epoch is the database that last answered, or empty if none has.
func (c *Client) Epoch() string {
	epoch, _ := c.epoch.Load().(string)
	return epoch
}

// Close drops the connections that are not in use.
func (c *Client) Close() { c.http.CloseIdleConnections() }

type keyInContext struct{}

// WithKey makes the writes called with ctx use this idempotency key. An empty key changes nothing.
func WithKey(ctx context.Context, key string) context.Context {
	return context.WithValue(ctx, keyInContext{}, key)
}

type delayInContext struct{}

type delay struct {
	written time.Time
	epoch   string
}

// WithDelay marks the writes called with ctx as written earlier, and for the database epoch if
// that is not empty. Only their age is sent, so the server's clock need not agree with this one.
func WithDelay(ctx context.Context, written time.Time, epoch string) context.Context {
	return context.WithValue(ctx, delayInContext{}, delay{written, epoch})
}

// Call runs one use case. A write carries an idempotency key, random unless WithKey gave one, so
// a call whose connection breaks is safely sent again.
func Call[In, Out any](ctx context.Context, c *Client, endpoint api.Endpoint[In, Out], in In) (Out, error) {
	var out Out
	target, body, err := encode(endpoint.Method, endpoint.Path, in)
	if err != nil {
		return out, err
	}
	header := http.Header{}
	if endpoint.Method != http.MethodGet {
		key, _ := ctx.Value(keyInContext{}).(string)
		if key == "" {
			key = rand.Text()
		}
		header.Set(api.HeaderKey, url.PathEscape(key))
	}
	reply, err := c.exchange(ctx, endpoint.Method, target, header, body)
	if err != nil {
		return out, err
	}
	if err := json.Unmarshal(reply, &out); err != nil {
		return out, core.Errorf(core.Internal, "the server's answer is not what this wb expects (%v); if their versions differ, run `wb restart`", err)
	}
	return out, nil
}

func (c *Client) exchange(ctx context.Context, method, target string, header http.Header, body []byte) ([]byte, error) {
	const tries = 3
	for try := 1; ; try++ {
		var reply []byte
		response, err := c.send(ctx, method, target, header, body)
		if err == nil {
			reply, err = io.ReadAll(response.Body)
			_ = response.Body.Close()
			err = unreachable(ctx, err)
		}
		if core.CodeOf(err) != core.Unreachable || try == tries {
			return reply, err
		}
	}
}

// send returns a response only if it is a success.
func (c *Client) send(ctx context.Context, method, target string, header http.Header, body []byte) (*http.Response, error) {
	return c.sendFrom(ctx, method, target, header, bytes.NewReader(body))
}

func (c *Client) sendFrom(ctx context.Context, method, target string, header http.Header, body io.Reader) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.config.URL+api.Prefix+target, body)
	if err != nil {
		return nil, core.Errorf(core.Invalid, "the server's address is not a URL: %v", err)
	}
	secret, err := c.config.Secret()
	if err != nil {
		return nil, core.Errorf(core.Unauthenticated, "%v", err)
	}
	request.Header = header.Clone()
	request.Header.Set("Authorization", "Bearer "+secret)
	request.Header.Set("Content-Type", "application/json")
	for name, value := range map[string]string{api.HeaderSession: c.config.Session, api.HeaderHost: c.config.Host, api.HeaderNativeID: c.config.NativeID} {
		if value != "" {
			request.Header.Set(name, url.PathEscape(value))
		}
	}
	if late, ok := ctx.Value(delayInContext{}).(delay); ok {
		request.Header.Set(api.HeaderWaited, strconv.FormatInt(max(time.Since(late.written).Milliseconds(), 1), 10))
		request.Header.Set(api.HeaderEpoch, late.epoch)
	}
	sent := time.Now()
	response, err := c.http.Do(request)
	if err != nil {
		return nil, unreachable(ctx, err)
	}
	if epoch := response.Header.Get(api.HeaderEpoch); epoch != "" {
		c.epoch.Store(epoch)
	}
	if response.StatusCode/100 == 2 {
		c.compareClocks(response, sent, time.Now())
		return response, nil
	}
	defer func() { _ = response.Body.Close() }()
	var refusal core.Error
	if err := json.NewDecoder(io.LimitReader(response.Body, core.MaxTextBytes)).Decode(&refusal); err != nil || refusal.Code == "" {
		return nil, core.Errorf(core.Unreachable, "%s answered %s, which is not from wb; check the address", c.config.URL, response.Status)
	}
	return nil, &refusal
}

// linkError is an Unreachable refusal that keeps its cause for errors.Is.
type linkError struct{ refusal, cause error }

func (e linkError) Error() string   { return e.refusal.Error() }
func (e linkError) Unwrap() []error { return []error{e.refusal, e.cause} }

func unreachable(ctx context.Context, cause error) error {
	if cause == nil {
		return nil
	}
	if ctx.Err() != nil {
		return fmt.Errorf("call the server: %w", ctx.Err())
	}
	if wrapped, ok := cause.(*url.Error); ok { //nolint:errorlint // Only the outermost wrapper, which repeats the URL, is dropped.
		cause = wrapped.Err
	}
	return linkError{core.Errorf(core.Unreachable, "the server cannot be reached (%v); see `wb status`, or start it with `wb up`", cause), cause}
}
