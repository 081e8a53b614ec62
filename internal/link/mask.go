package link

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"sync"

	"wb/core"
	"wb/internal/api"
)

var jsonString = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"`) })

// maskAgentsText masks every text in a session's write, whether it comes from wb, `wb mcp` or the
// outbox. The person's words and uploaded files pass as they are, and the bridge masks its own.
func (l *link) maskAgentsText(r *http.Request) error {
	if l.Mask == nil || r.Method == http.MethodGet || r.URL.Path == api.Prefix+api.PathUploads || !namesASession(r) && l.owns(r) {
		return nil
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, core.MaxRequestBytes+1))
	if err != nil {
		return core.Errorf(core.Unreachable, "the request broke off: %v", err)
	}
	if len(body) > core.MaxRequestBytes {
		return core.Errorf(core.TooLarge, "the request is over the limit of %d MiB", core.MaxRequestBytes>>20)
	}
	body = maskStrings(body, l.Mask())
	r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	return nil
}

// maskStrings leaves every other byte of a JSON document as it is.
func maskStrings(document []byte, mask func(string) string) []byte {
	return jsonString().ReplaceAllFunc(document, func(literal []byte) []byte {
		var text string
		if json.Unmarshal(literal, &text) != nil {
			return literal
		}
		if masked := mask(text); masked != text {
			literal, _ = json.Marshal(masked) // A string always encodes.
		}
		return literal
	})
}
