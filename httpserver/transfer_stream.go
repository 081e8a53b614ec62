package httpserver

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"reflect"

	"github.com/gin-gonic/gin"

	"wb/core"
	"wb/internal/api"
	"wb/internal/spool"
)

// streamed is a route whose handler reads or writes its JSON Lines itself.
func streamed[In, Out any](endpoint api.Endpoint[In, Out], handle gin.HandlerFunc) route {
	return route{endpoint.Method, endpoint.Path, endpoint.Summary, reflect.TypeFor[In](), reflect.TypeFor[Out](), handle}
}

type importUseCase func(context.Context, core.Actor, io.Reader) (core.ImportResult, error)

func (s *server) importWith(useCase importUseCase) gin.HandlerFunc {
	return func(c *gin.Context) {
		if c.Request.ContentLength > core.MaxImportBytes {
			s.refuse(c, core.ImportTooLarge())
			return
		}
		body := io.LimitReader(c.Request.Body, core.MaxImportBytes+1)
		result, err := s.importThroughFile(c, useCase, body)
		if err != nil {
			// A caller that is still sending would see a broken connection in place of the refusal.
			_, _ = io.Copy(io.Discard, body)
			s.refuse(c, err)
			return
		}
		c.PureJSON(http.StatusOK, result)
	}
}

func (s *server) importThroughFile(c *gin.Context, useCase importUseCase, body io.Reader) (none core.ImportResult, _ error) {
	file, err := spool.New()
	if err == nil {
		defer func() { _ = file.Close() }()
		err = s.workbench.Transfers.Receive(actorOf(c), file, body)
	}
	if _, onDisk := errors.AsType[*fs.PathError](err); onDisk {
		return none, core.Errorf(core.Internal, "nothing was imported: the server cannot keep it in its TMPDIR (%v); make room there, or name another", err)
	}
	if core.CodeOf(err) == core.Internal {
		return none, core.Errorf(core.Invalid, "nothing was imported: it did not arrive whole: %v", err)
	}
	if err != nil {
		return none, err
	}
	return useCase(c.Request.Context(), actorOf(c), io.NewSectionReader(file, 0, core.MaxImportBytes))
}

// export goes through a file, so that a slow caller holds no snapshot, and a failure is a refusal and not a short export.
func (s *server) export(c *gin.Context) {
	file, err := spool.New()
	if err != nil {
		s.refuse(c, fmt.Errorf("export: %w", err))
		return
	}
	defer func() { _ = file.Close() }()
	buffered := bufio.NewWriter(file)
	_, err = s.workbench.Transfers.Export(c.Request.Context(), actorOf(c), buffered)
	flushErr := buffered.Flush()
	size, seekErr := file.Seek(0, io.SeekCurrent)
	if err := cmp.Or(err, flushErr, seekErr); err != nil {
		s.refuse(c, err)
		return
	}
	c.DataFromReader(http.StatusOK, size, "application/jsonl", io.NewSectionReader(file, 0, size), map[string]string{"Content-Disposition": "attachment"})
}
