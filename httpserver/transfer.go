package httpserver

import "github.com/gin-gonic/gin"

func (s *server) addTransferStreams(*gin.RouterGroup) {}
