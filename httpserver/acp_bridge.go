package httpserver

import "github.com/gin-gonic/gin"

// ACPBridge is what the ACP Bridge routes may do.
type ACPBridge struct{}

func (s *server) addACPBridge(*gin.Engine) {}
