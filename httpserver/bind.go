package httpserver

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"reflect"
	"strings"

	"github.com/gin-gonic/gin"
	"github.com/gin-gonic/gin/binding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"wb/core"
)

// bind fills in from the request, as package api describes.
func bind(c *gin.Context, in any) error {
	decode := decodeBody
	if c.Request.Method == http.MethodGet {
		decode = decodeQuery
	}
	if err := decode(c, in); err != nil {
		return err
	}
	if id, found := c.Params.Get("id"); found {
		// Gin's own mapping would also give the id to each thing inside the input that has one.
		input := reflect.ValueOf(in).Elem()
		for _, field := range reflect.VisibleFields(input.Type()) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name == "id" {
				input.FieldByIndex(field.Index).SetString(id)
			}
		}
	}
	return nil
}

func decodeQuery(c *gin.Context, in any) error {
	fields := c.Request.URL.Query()
	maps.DeleteFunc(fields, func(_ string, values []string) bool { return len(values) == 1 && values[0] == "" })
	if len(fields) == 0 {
		return nil
	}
	if err := binding.MapFormWithTag(in, fields, "json"); err != nil {
		return core.Errorf(core.Invalid, "a query parameter has the wrong type (%.200v); see /api/v1/openapi.json", err)
	}
	return nil
}

// readBody gives a body that is within the limits on a request, with no byte order mark.
func readBody(c *gin.Context) ([]byte, error) {
	tooLarge := core.Errorf(core.TooLarge, "the request is over the limit of 16 MiB; send it in parts")
	if c.Request.ContentLength > core.MaxRequestBytes {
		return nil, tooLarge
	}
	body, err := io.ReadAll(transform.NewReader(http.MaxBytesReader(c.Writer, c.Request.Body, core.MaxRequestBytes), unicode.BOMOverride(transform.Nop)))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, tooLarge
	}
	if err != nil {
		return nil, core.Errorf(core.Invalid, "the request broke off: %v", err)
	}
	return body, core.CheckJSONEntries(body)
}

// decodeBody refuses a field that the use case does not have, so that a typo is never ignored.
func decodeBody(c *gin.Context, in any) error {
	body, err := readBody(c)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(in); err == nil && len(bytes.TrimSpace(body[decoder.InputOffset():])) > 0 {
		err = errors.New("more follows the first value")
	}
	if err == nil || errors.Is(err, io.EOF) {
		return nil
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return core.Errorf(core.Invalid, "the field %s cannot be a JSON %.40s; see /api/v1/openapi.json", wrong.Field, wrong.Value)
	}
	return core.Errorf(core.Invalid, "the body is not the JSON that this route takes (%.200s); see /api/v1/openapi.json", strings.TrimPrefix(err.Error(), "json: "))
}
