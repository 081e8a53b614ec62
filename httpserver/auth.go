package httpserver

import (
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"wb/core"
	"wb/internal/api"
)

type actorKey struct{}

func (s *server) authenticate(c *gin.Context) {
	scheme, secret, _ := strings.Cut(c.GetHeader("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		s.refuse(c, core.Errorf(core.Unauthenticated, "send a token as `Authorization: Bearer TOKEN`; `wb status` names the token's file"))
		return
	}
	actor, err := s.workbench.Tokens.Authenticate(c.Request.Context(), core.Credentials{
		Secret: secret, Session: header(c, api.HeaderSession), Host: header(c, api.HeaderHost), NativeID: header(c, api.HeaderNativeID),
	})
	if err != nil {
		s.refuse(c, err)
		return
	}
	actor.Key = header(c, api.HeaderKey)
	actor.Epoch = c.GetHeader(api.HeaderEpoch)
	if text := c.GetHeader(api.HeaderWaited); text != "" {
		waited, err := strconv.ParseUint(text, 10, 42)
		if err != nil {
			s.refuse(c, core.Errorf(core.Invalid, "%s must be a whole number of milliseconds", api.HeaderWaited))
			return
		}
		actor.Waited = time.Duration(waited) * time.Millisecond
	}
	c.Header(api.HeaderEpoch, s.workbench.Epoch())
	c.Set(actorKey{}, actor)
}

func actorOf(c *gin.Context) core.Actor {
	actor, _ := c.MustGet(actorKey{}).(core.Actor)
	return actor
}

// header reads a value that may be percent-encoded.
func header(c *gin.Context, name string) string {
	value := c.GetHeader(name)
	if decoded, err := url.PathUnescape(value); err == nil {
		return decoded
	}
	return value
}
