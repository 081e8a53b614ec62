package httpserver

import (
	"io"
	"net/http"

	"github.com/gin-gonic/gin"

	"wb/core"
)

func (s *server) upload(c *gin.Context) {
	if c.Request.ContentLength > core.MaxUploadBytes {
		s.refuse(c, core.Errorf(core.TooLarge, "the file is over the limit of 64 MiB"))
		return
	}
	data, err := io.ReadAll(io.LimitReader(c.Request.Body, core.MaxUploadBytes+1))
	if err != nil {
		s.refuse(c, core.Errorf(core.Invalid, "the file did not arrive whole: %v", err))
		return
	}
	file, err := s.workbench.Messages.Upload(c.Request.Context(), actorOf(c), core.Upload{MediaType: http.DetectContentType(data), Data: data})
	if err != nil {
		s.refuse(c, err)
		return
	}
	c.JSON(http.StatusOK, file)
}

// download never lets a browser show the file as a page of this origin.
func (s *server) download(c *gin.Context) {
	file, err := s.workbench.Messages.Download(c.Request.Context(), actorOf(c), core.Ref{ID: c.Param("id")})
	if err != nil {
		s.refuse(c, err)
		return
	}
	c.Header("Content-Disposition", "attachment")
	c.Data(http.StatusOK, "application/octet-stream", file.Data)
}
