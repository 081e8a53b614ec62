package httpserver

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
)

// assets serves the dashboard's files, compressing each the first time that it is asked for.
type assets struct {
	files      fs.FS
	compressed sync.Map
}

func (a *assets) serve(w http.ResponseWriter, r *http.Request, name string) error {
	data, err := fs.ReadFile(a.files, name)
	if err != nil {
		return fmt.Errorf("read the dashboard's %s: %w", name, err)
	}
	header := w.Header()
	header.Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
	header.Set("Vary", "Accept-Encoding")
	if strings.HasPrefix(name, "assets/") { // Their names hold a hash of their content.
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		data = a.compress(name, data)
	}
	_, _ = w.Write(data)
	return nil
}

func (a *assets) compress(name string, data []byte) []byte {
	if known, ok := a.compressed.Load(name); ok {
		return known.([]byte)
	}
	var out bytes.Buffer
	writer := gzip.NewWriter(&out)
	_, _ = writer.Write(data)
	_ = writer.Close()
	a.compressed.Store(name, out.Bytes())
	return out.Bytes()
}
