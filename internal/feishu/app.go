// Package feishu connects a workbench to one Feishu or Lark app. It turns events into core's
// terms and core's cards into Feishu's, and decides nothing.
//
// Calls go through the SDK's core package, which keeps the access token, and events come through its ws package.
package feishu

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"

	"wb/core"
	"wb/internal/i18n"
)

const (
	callTimeout     = 15 * time.Second
	downloadTimeout = 5 * time.Minute
)

// Config says which app to be.
type Config struct {
	// URL is the API's, with no path.
	URL string
	// Credentials is asked at each use, so that a new secret needs no restart.
	Credentials func() (id, secret string, err error)
	Language    i18n.Language
	Log         *slog.Logger
}

// App is a core.Chat.
type App struct {
	config Config
	words  *i18n.Words
	// Each lane is as slow as the strictest limit on any of its calls: 5 a second to one chat or on
	// one message, 5 a second on documents, and 100 a minute on comments and wiki nodes.
	sends, updates, downloads, documents, comments *lane
}

// New makes no connection.
func New(config Config) *App {
	const fifth = 210 * time.Millisecond
	return &App{
		config: config, words: i18n.New(config.Language),
		sends: newLane(fifth), updates: newLane(fifth), downloads: newLane(fifth), documents: newLane(fifth), comments: newLane(610 * time.Millisecond),
	}
}

// lane lets one call through at a time. Its rest counts from the end of a call, so that no delay on the way can bunch them.
type lane struct {
	free chan struct{}
	rest time.Duration
}

func newLane(rest time.Duration) *lane { return &lane{free: make(chan struct{}, 1), rest: rest} }

func (l *lane) enter(ctx context.Context) (leave func(), err error) {
	select {
	case l.free <- struct{}{}:
		return func() { time.AfterFunc(l.rest, func() { <-l.free }) }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

type object = map[string]any

// request is one call. path follows /open-apis, and each :name in it is one of ids.
type request struct {
	lane         *lane
	method, path string
	ids          larkcore.PathParams
	query        larkcore.QueryParams
	body         any
	download     bool
}

// refusal is a core.PostError with Feishu's code.
type refusal struct {
	*core.PostError
	code int
}

func (r refusal) Unwrap() error { return r.PostError }

func codeOf(err error) int {
	r, _ := errors.AsType[refusal](err)
	return r.code
}

// call decodes the reply's data into out, unless that is nil.
func (a *App) call(ctx context.Context, r request, out any) error {
	reply, err := a.exchange(ctx, r)
	if err != nil || out == nil {
		return err
	}
	if err := json.Unmarshal(reply.RawBody, &struct{ Data any }{out}); err != nil {
		return &core.PostError{Why: "Feishu's reply cannot be read: " + err.Error(), Final: true}
	}
	return nil
}

func (a *App) exchange(ctx context.Context, r request) (*larkcore.ApiResp, error) {
	id, secret, err := a.config.Credentials()
	if err != nil {
		return nil, &core.PostError{Why: err.Error()}
	}
	leave, err := r.lane.enter(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	client, options := boundedClient{&http.Client{Timeout: callTimeout}}, []larkcore.RequestOptionFunc{}
	if r.download {
		client.Timeout, options = downloadTimeout, append(options, larkcore.WithFileDownload())
	}
	reply, err := larkcore.Request(ctx, &larkcore.ApiReq{
		HttpMethod: r.method, ApiPath: "/open-apis" + r.path, PathParams: r.ids, QueryParams: r.query, Body: r.body,
		SupportedAccessTokenTypes: []larkcore.AccessTokenType{larkcore.AccessTokenTypeTenant},
	}, &larkcore.Config{
		BaseUrl: a.config.URL, AppId: id, AppSecret: secret, AppType: larkcore.AppTypeSelfBuilt, EnableTokenCache: true,
		HttpClient: client, Logger: sdkLog{a.config.Log}, Serializable: &larkcore.DefaultSerialization{},
	}, options...)
	if token, ok := errors.AsType[larkcore.CodeError](err); ok {
		return nil, &core.PostError{Why: fmt.Sprintf("Feishu refused the app's id or secret (%d: %s)", token.Code, token.Msg)}
	}
	if err != nil {
		return nil, &core.PostError{Why: "Feishu cannot be reached: " + err.Error()}
	}
	if r.download && reply.StatusCode == http.StatusOK {
		return reply, nil
	}
	return reply, refusalIn(reply, r)
}

func refusalIn(reply *larkcore.ApiResp, r request) error {
	const tooOften, tooOftenHere, stillSending, appUnavailable, scopeMissing = 99991400, 230020, 230049, 99991673, 99991672
	var outcome larkcore.CodeError
	if json.Unmarshal(reply.RawBody, &outcome) != nil {
		return &core.PostError{Why: fmt.Sprintf("something other than Feishu answered, with the status %d", reply.StatusCode)}
	}
	if outcome.Code == 0 && reply.StatusCode == http.StatusOK {
		return nil
	}
	reset, _ := strconv.Atoi(reply.Header.Get("X-Ogw-Ratelimit-Reset"))
	passing := reply.StatusCode >= 500 || reply.StatusCode == http.StatusTooManyRequests ||
		slices.Contains([]int{tooOften, tooOftenHere, stillSending, appUnavailable}, outcome.Code)
	// The gateway's codes are faults of the token or the set-up, which a message can wait out. A read
	// that lacks its scope would hold up its topic instead.
	mendable := strings.HasPrefix(strconv.Itoa(outcome.Code), "9999166") || (outcome.Code == scopeMissing && strings.HasPrefix(r.path, "/im/") && !r.download)
	return refusal{code: outcome.Code, PostError: &core.PostError{
		Why: fmt.Sprintf("Feishu answered %d: %.500s", outcome.Code, outcome.Msg), Final: !passing && !mendable, RetryAfterSeconds: float64(reset),
	}}
}

// boundedClient stops reading just past the largest upload, since the SDK holds a whole reply in memory.
type boundedClient struct{ *http.Client }

func (c boundedClient) Do(request *http.Request) (*http.Response, error) {
	response, err := c.Client.Do(request)
	if err == nil {
		response.Body = struct {
			io.Reader
			io.Closer
		}{io.LimitReader(response.Body, core.MaxUploadBytes+1), response.Body}
	}
	return response, err
}

// sdkLog keeps only errors. The lower levels hold whole events.
type sdkLog struct{ log *slog.Logger }

func (sdkLog) Debug(context.Context, ...any) {}
func (sdkLog) Info(context.Context, ...any)  {}
func (sdkLog) Warn(context.Context, ...any)  {}

func (l sdkLog) Error(ctx context.Context, parts ...any) {
	l.log.WarnContext(ctx, "Feishu's SDK", "says", fmt.Sprint(parts...))
}
