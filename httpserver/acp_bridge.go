package httpserver

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"wb/core"
	"wb/internal/acpwire"
)

const (
	acpPrefix   = "/acp-bridge"
	acpMaxBytes = 3 << 20
)

// ACPBridge is what the ACP Bridge routes may do.
type ACPBridge struct {
	Callbacks acpwire.Callbacks
}

// acpHandler answers a request, or returns why not.
type acpHandler func(*gin.Context) error

// acpRoutes serve the clients of the ACP Bridge project.
type acpRoutes struct{ *server }

func (s *server) addACPBridge(engine *gin.Engine) {
	a := acpRoutes{s}
	group := engine.Group(acpPrefix, func(c *gin.Context) { c.Header("X-Request-Id", c.GetHeader("X-Request-Id")) })
	for _, path := range []string{"/health", "/live", "/ready"} {
		group.GET(path, a.answer(a.refuse, a.health))
	}
	// The routes that come from the protocol's SDK have refusals of another shape.
	for route, handle := range map[string]acpHandler{
		"GET /ping": a.ping, "GET /agents": a.listAgents, "GET /agents/:id": a.showAgent,
		"POST /runs": a.startRun, "GET /runs/:id": a.showRun, "GET /runs/:id/events": a.listRunEvents, "POST /runs/:id/cancel": a.cancelRun,
	} {
		method, path, _ := strings.Cut(route, " ")
		group.Handle(method, path, a.answer(a.refuseAsSDK, a.authenticate, handle))
	}
	for route, handle := range map[string]acpHandler{
		"GET /health/agents": a.agentHealth, "DELETE /sessions/:agent/:id": a.closeSession,
		"POST /files": a.shareFile, "GET /files": a.listFiles, "GET /files/:id/download": a.downloadFile, "DELETE /files/:id": a.deleteFile,
		"POST /jobs": a.startJob, "GET /jobs": a.listJobs, "GET /jobs/:id": a.showJob, "GET /jobs/:id/result": a.jobResult,
		"POST /pipelines": a.startPipeline, "GET /pipelines": a.listPipelines, "GET /pipelines/:id": a.showPipeline,
		"POST /pipelines/:id/:verb": a.steerPipeline,
	} {
		method, path, _ := strings.Cut(route, " ")
		group.Handle(method, path, a.answer(a.refuse, a.authenticate, handle))
	}
}

func (a acpRoutes) answer(refuse func(*gin.Context, error), handlers ...acpHandler) gin.HandlerFunc {
	return func(c *gin.Context) {
		for _, handle := range handlers {
			if err := handle(c); err != nil {
				refuse(c, err)
				return
			}
		}
	}
}

func (a acpRoutes) authenticate(c *gin.Context) error {
	scheme, secret, _ := strings.Cut(c.GetHeader("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return core.Errorf(core.Unauthenticated, "set ACP_TOKEN to a token from `wb token create NAME --kind owner`")
	}
	actor, err := a.workbench.Tokens.Authenticate(c.Request.Context(), core.Credentials{Secret: secret})
	c.Set(actorKey{}, actor)
	return err
}

// unreadable is a request that does not have the protocol's shape.
type unreadable struct{ error }

func (u unreadable) Unwrap() error { return u.error }

// refuse puts in error the few words that clients match, and in detail all that wb has to say.
func (a acpRoutes) refuse(c *gin.Context, err error) {
	refusal := a.refusal(c, err)
	words, fixed := acpWords(refusal.Code)
	if _, ok := errors.AsType[unreadable](err); ok || refusal.Code == core.Internal {
		c.JSON(sdkError(refusal))
		return
	}
	if !fixed {
		words, _, _ = strings.Cut(refusal.Message, "; ")
	}
	c.JSON(statusOf(refusal.Code), gin.H{"error": words, "detail": refusal.Message})
}

func acpWords(code core.Code) (words string, fixed bool) {
	words, fixed = map[core.Code]string{core.Unauthenticated: "unauthorized", core.Forbidden: "forbidden", core.TooLarge: "payload_too_large"}[code]
	return words, fixed
}

// refuseAsSDK answers one who asked for a stream with an event, since the client script shows nothing else.
func (a acpRoutes) refuseAsSDK(c *gin.Context, err error) {
	refusal := a.refusal(c, err)
	status, body := sdkError(refusal)
	asked, _ := c.Value(runRequestKey).(acpwire.RunRequest)
	_, fixed := acpWords(refusal.Code)
	switch {
	case asked.Mode == acpwire.ModeStream || strings.Contains(c.GetHeader("Accept"), "text/event-stream"):
		c.Status(status)
		_ = a.eventSender(c)([]acpwire.Event{asked.Unstarted(body).Event()})
	case fixed:
		a.refuse(c, refusal)
	default:
		c.JSON(status, body)
	}
}

func sdkError(refusal *core.Error) (int, acpwire.Error) {
	status, code := statusOf(refusal.Code), "server_error"
	switch words, fixed := acpWords(refusal.Code); {
	case fixed:
		code = words
	case refusal.Code == core.NotFound:
		code = "not_found"
	case refusal.Code == core.Invalid:
		status, code = http.StatusUnprocessableEntity, "invalid_input"
	}
	return status, acpwire.Error{Code: code, Message: refusal.Message}
}

// notFoundAs gives the protocol's words for a thing that does not exist, or an id that names nothing.
func notFoundAs(words string, err error) error {
	if code := core.CodeOf(err); code == core.NotFound || code == core.Invalid {
		return core.Errorf(core.NotFound, "%s", words)
	}
	return err
}

// decodeACP ignores fields that it does not know, as the protocol's servers do.
func decodeACP(c *gin.Context, in any) error {
	body := http.MaxBytesReader(c.Writer, c.Request.Body, acpMaxBytes)
	err := json.NewDecoder(transform.NewReader(body, unicode.BOMOverride(transform.Nop))).Decode(in)
	if err == nil || errors.Is(err, io.EOF) {
		return nil
	}
	return unreadableBody(err)
}

func unreadableBody(err error) error {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return core.Errorf(core.TooLarge, "the request is over the limit of 3 MiB")
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return unreadable{core.Errorf(core.Invalid, "the field %s cannot be a JSON %.40s", wrong.Field, wrong.Value)}
	}
	return unreadable{core.Errorf(core.Invalid, "the body cannot be read: %.200s", strings.TrimPrefix(err.Error(), "json: "))}
}

func refOf(c *gin.Context) core.Ref { return core.Ref{ID: c.Param("id")} }
