package httpserver

import (
	"bytes"
	"cmp"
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

// decodeBody refuses a field that the use case does not have, so that a typo is never ignored.
func decodeBody(c *gin.Context, in any) error {
	tooLarge := core.Errorf(core.TooLarge, "the request is over the limit of 16 MiB; send it in parts")
	if c.Request.ContentLength > core.MaxRequestBytes {
		return tooLarge
	}
	body := transform.NewReader(http.MaxBytesReader(c.Writer, c.Request.Body, core.MaxRequestBytes), unicode.BOMOverride(transform.Nop))
	decoder := json.NewDecoder(body)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(in)
	if err == nil {
		// The decoder would take time by the square of the blank space that it has to pass.
		var rest []byte
		if rest, err = io.ReadAll(io.MultiReader(decoder.Buffered(), body)); len(bytes.TrimSpace(rest)) > 0 {
			err = cmp.Or(err, errors.New("more follows the first value"))
		}
	}
	if err == nil || errors.Is(err, io.EOF) {
		return nil
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return tooLarge
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return core.Errorf(core.Invalid, "the field %s cannot be a JSON %.40s; see /api/v1/openapi.json", wrong.Field, wrong.Value)
	}
	return core.Errorf(core.Invalid, "the body is not the JSON that this route takes (%.200s); see /api/v1/openapi.json", strings.TrimPrefix(err.Error(), "json: "))
}
