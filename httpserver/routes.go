package httpserver

import (
	"context"
	"net/http"
	"reflect"
	"strings"
	"sync"

	"github.com/gin-gonic/gin"

	"wb/core"
	"wb/internal/api"
)

// route is one endpoint with its handler, and its types for the OpenAPI document.
type route struct {
	method, path, summary string
	in, out               reflect.Type
	handle                gin.HandlerFunc
}

func serve[In, Out any](s *server, endpoint api.Endpoint[In, Out], useCase func(context.Context, core.Actor, In) (Out, error)) route {
	return route{endpoint.Method, endpoint.Path, endpoint.Summary, reflect.TypeFor[In](), reflect.TypeFor[Out](), func(c *gin.Context) {
		var in In
		if err := bind(c, &in); err != nil {
			s.refuse(c, err)
			return
		}
		out, err := useCase(c.Request.Context(), actorOf(c), in)
		if err != nil {
			s.refuse(c, err)
			return
		}
		c.PureJSON(http.StatusOK, out)
	}}
}

func (s *server) addRoutes(engine *gin.Engine) {
	engine.GET(api.Prefix+api.PathHealth, func(c *gin.Context) { c.JSON(http.StatusOK, health{Status: "ok"}) })
	engine.GET("/metrics", s.authenticate, s.metrics)
	private := engine.Group(api.Prefix, s.authenticate)
	routes := s.useCases()
	for _, r := range routes {
		private.Handle(r.method, strings.ReplaceAll(r.path, "{id}", ":id"), r.handle)
	}
	private.GET(api.PathEventStream, s.streamEvents)
	private.POST(api.PathOrderStream, s.streamOrders)
	private.POST(api.PathUploads, s.upload)
	private.GET(api.PathUploads+"/:id", s.download)
	s.addACPBridge(engine)
	document := sync.OnceValue(func() any { return openAPI(routes) })
	private.GET(api.PathOpenAPI, func(c *gin.Context) { c.JSON(http.StatusOK, document()) })
}

type health struct {
	Status string `json:"status"`
}
