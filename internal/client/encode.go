package client

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"wb/core"
)

// encode spreads an input over path, query and body, as package api describes.
func encode(method, path string, in any) (target string, body []byte, err error) {
	whole, err := marshal(in)
	if err != nil {
		return "", nil, err
	}
	if len(whole) > core.MaxRequestBytes {
		return "", nil, core.Errorf(core.TooLarge, "the request is %d bytes; the limit is 16 MiB, so send it in parts", len(whole))
	}
	hasID := strings.Contains(path, "{id}")
	if !hasID && method != http.MethodGet {
		return path, whole, nil
	}
	var fields map[string]any
	decoder := json.NewDecoder(bytes.NewReader(whole))
	decoder.UseNumber()
	if err := decoder.Decode(&fields); err != nil {
		return "", nil, fmt.Errorf("encode the request: %w", err)
	}
	if hasID {
		id, _ := fields["id"].(string)
		if id = strings.TrimSpace(id); id == "" {
			return "", nil, core.Errorf(core.Invalid, "an id or name is required and cannot be blank")
		}
		path = strings.Replace(path, "{id}", url.PathEscape(id), 1)
		delete(fields, "id")
	}
	if method != http.MethodGet {
		body, err = marshal(fields)
		return path, body, err
	}
	query := url.Values{}
	for name, value := range fields {
		values, isList := value.([]any)
		if !isList {
			values = []any{value}
		}
		for _, v := range values {
			query.Add(name, fmt.Sprint(v))
		}
	}
	return strings.TrimSuffix(path+"?"+query.Encode(), "?"), nil, nil
}

// marshal leaves <, > and & as they are, since escaping them could push a request past its limit.
func marshal(value any) ([]byte, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, fmt.Errorf("encode the request: %w", err)
	}
	return buffer.Bytes(), nil
}
