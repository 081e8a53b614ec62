package httpserver

import (
	"errors"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"wb/core"
)

func statusOf(code core.Code) int {
	switch code {
	case core.Invalid:
		return http.StatusBadRequest
	case core.TooLarge:
		return http.StatusRequestEntityTooLarge
	case core.NotFound:
		return http.StatusNotFound
	case core.Conflict:
		return http.StatusConflict
	case core.Unsupported:
		return http.StatusNotImplemented
	case core.Unauthenticated:
		return http.StatusUnauthorized
	case core.Forbidden:
		return http.StatusForbidden
	default:
		return http.StatusInternalServerError
	}
}

func (s *server) refuse(c *gin.Context, err error) {
	refusal := s.refusal(c, err)
	if refusal.Code == core.Unauthenticated {
		c.Header("WWW-Authenticate", "Bearer")
	}
	c.AbortWithStatusJSON(statusOf(refusal.Code), refusal)
}

// refusal gives an error as its caller sees it, and logs one that is the server's own fault.
func (s *server) refusal(c *gin.Context, err error) *core.Error {
	if refusal, ok := errors.AsType[*core.Error](err); ok {
		if refusal.Storage {
			s.log.Error("use the database", "error", err)
		}
		return refusal
	}
	if c.Request.Context().Err() == nil {
		s.log.Error("answer a request", "method", c.Request.Method, "route", c.FullPath(), "error", err)
	}
	return &core.Error{Code: core.Internal, Message: "the server failed (" + firstLine(err.Error()) + "); see `wb logs`"}
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
