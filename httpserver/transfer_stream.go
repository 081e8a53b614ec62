package httpserver

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"reflect"

	"github.com/gin-gonic/gin"

	"wb/core"
	"wb/internal/api"
)

// streamed is a route whose handler reads or writes its JSON Lines itself.
func streamed[In, Out any](endpoint api.Endpoint[In, Out], handle gin.HandlerFunc) route {
	return route{endpoint.Method, endpoint.Path, endpoint.Summary, reflect.TypeFor[In](), reflect.TypeFor[Out](), handle}
}

func (s *server) importWith(useCase func(context.Context, core.Actor, io.Reader) (core.ImportResult, error)) gin.HandlerFunc {
	return func(c *gin.Context) {
		tooLarge := core.Errorf(core.TooLarge, "nothing was imported: an import is limited to 1 GiB; split it")
		if c.Request.ContentLength > core.MaxImportBytes {
			s.refuse(c, tooLarge)
			return
		}
		body := &io.LimitedReader{R: c.Request.Body, N: core.MaxImportBytes + 1}
		result, err := useCase(c.Request.Context(), actorOf(c), failingAtLimit{body, tooLarge})
		if err != nil {
			// A caller that is still sending would see a broken connection in place of the refusal.
			_, _ = io.Copy(io.Discard, body)
			s.refuse(c, err)
			return
		}
		c.PureJSON(http.StatusOK, result)
	}
}

// failingAtLimit keeps an import that was cut at the limit from passing for a whole one.
type failingAtLimit struct {
	*io.LimitedReader
	refusal error
}

func (r failingAtLimit) Read(into []byte) (int, error) {
	if r.N == 0 {
		return 0, r.refusal
	}
	return r.LimitedReader.Read(into)
}

// export goes through a file, so that a slow caller holds no snapshot, and a failure is a refusal and not a short export.
func (s *server) export(c *gin.Context) {
	file, err := os.CreateTemp("", "wb-export")
	if err != nil {
		s.refuse(c, fmt.Errorf("export: %w", err))
		return
	}
	defer func() { _ = file.Close() }()
	buffered := bufio.NewWriter(file)
	if err = os.Remove(file.Name()); err == nil {
		_, err = s.workbench.Transfers.Export(c.Request.Context(), actorOf(c), buffered)
	}
	flushErr := buffered.Flush()
	size, seekErr := file.Seek(0, io.SeekCurrent)
	if err := cmp.Or(err, flushErr, seekErr); err != nil {
		s.refuse(c, err)
		return
	}
	c.DataFromReader(http.StatusOK, size, "application/jsonl", io.NewSectionReader(file, 0, size), map[string]string{"Content-Disposition": "attachment"})
}
