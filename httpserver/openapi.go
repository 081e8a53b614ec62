package httpserver

import (
	"encoding/json"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"wb/core"
	"wb/internal/api"
)

// OpenAPI gives the document that a server publishes, for generating a client.
func OpenAPI() ([]byte, error) {
	return json.Marshal(openAPI((&server{workbench: &core.Workbench{}}).useCases()))
}

// openAPI describes the routes, with schemas that huma takes from the use cases' own types.
func openAPI(routes []route) *huma.OpenAPI {
	d := describer{huma.NewMapRegistry("#/components/schemas/", huma.DefaultSchemaNamer)}
	document := &huma.OpenAPI{
		OpenAPI:  "3.1.0",
		Info:     &huma.Info{Title: "wb", Version: "1"},
		Security: []map[string][]string{{"token": {}}},
		Components: &huma.Components{
			Schemas:         d.Registry,
			SecuritySchemes: map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}},
		},
	}
	for _, r := range routes {
		document.AddOperation(d.operation(r, "application/json"))
	}
	events := route{http.MethodGet, api.PathEventStream, "Follow events", reflect.TypeFor[streamQuery](), reflect.TypeFor[core.Event](), nil}
	orders := route{http.MethodPost, api.PathOrderStream, "Connect as a bridge", reflect.TypeFor[core.BridgeHello](), reflect.TypeFor[core.Order](), nil}
	follow := d.operation(events, "text/event-stream")
	frames := follow.Responses["200"].Content["text/event-stream"]
	frames.Schema = &huma.Schema{AnyOf: []*huma.Schema{frames.Schema, d.schema(reflect.TypeFor[core.LiveReply]()), d.schema(reflect.TypeFor[core.Position]())}}
	document.AddOperation(follow)
	document.AddOperation(d.operation(orders, "text/event-stream"))
	bytes := map[string]*huma.MediaType{"application/octet-stream": {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}}
	upload := d.operation(route{http.MethodPost, api.PathUploads, "Upload a file", reflect.TypeFor[core.None](), reflect.TypeFor[core.Attachment](), nil}, "application/json")
	upload.RequestBody.Content = bytes
	document.AddOperation(upload)
	download := d.operation(route{http.MethodGet, api.PathUploads + "/{id}", "Download a file", reflect.TypeFor[core.Ref](), reflect.TypeFor[core.None](), nil}, "")
	download.Responses["200"].Content = bytes
	document.AddOperation(download)
	alive := d.operation(route{http.MethodGet, api.PathHealth, "See that the server answers", reflect.TypeFor[core.None](), reflect.TypeFor[health](), nil}, "application/json")
	alive.Security = []map[string][]string{{}}
	document.AddOperation(alive)
	for name, schema := range d.Map() {
		correctNulls(schema, d.TypeFromRef("#/components/schemas/"+name))
	}
	return document
}

// correctNulls says what encoding/json does where huma guesses otherwise: a field that is left out
// when empty is never null, and a pointer in a slice can be.
func correctNulls(schema *huma.Schema, t reflect.Type) {
	for _, field := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		property := schema.Properties[name]
		if property == nil {
			continue
		}
		if strings.Contains(options, "omit") {
			property.Nullable = false
			schema.Required = slices.DeleteFunc(schema.Required, func(required string) bool { return required == name })
		}
		if field.Type.Kind() == reflect.Slice && field.Type.Elem().Kind() == reflect.Pointer {
			property.Items.Nullable = true
		}
	}
}

type describer struct{ huma.Registry }

func (d describer) schema(t reflect.Type) *huma.Schema { return d.Schema(t, true, "") }

func (d describer) operation(r route, mediaType string) *huma.Operation {
	name := strings.NewReplacer("/{id}", "-by-id", "/", "-").Replace(r.path)
	operation := &huma.Operation{
		OperationID: strings.ToLower(r.method) + name, Method: r.method, Path: api.Prefix + r.path, Summary: r.summary,
		Responses: map[string]*huma.Response{
			"200":     {Description: "Success", Content: map[string]*huma.MediaType{mediaType: {Schema: d.schema(r.out)}}},
			"default": {Description: "A refusal", Content: map[string]*huma.MediaType{"application/json": {Schema: d.schema(reflect.TypeFor[core.Error]())}}},
		},
	}
	in := huma.SchemaFromType(d.Registry, r.in)
	if strings.Contains(r.path, "{id}") {
		operation.Parameters = []*huma.Param{{Name: "id", In: "path", Required: true, Schema: in.Properties["id"]}}
		delete(in.Properties, "id")
		in.Required = slices.DeleteFunc(in.Required, func(name string) bool { return name == "id" })
	}
	if r.method == http.MethodGet {
		for _, name := range slices.Sorted(maps.Keys(in.Properties)) {
			operation.Parameters = append(operation.Parameters, &huma.Param{Name: name, In: "query", Schema: in.Properties[name]})
		}
		return operation
	}
	operation.Parameters = append(operation.Parameters, &huma.Param{Name: api.HeaderKey, In: "header", Schema: &huma.Schema{Type: huma.TypeString}})
	operation.RequestBody = &huma.RequestBody{Required: len(in.Required) > 0, Content: map[string]*huma.MediaType{"application/json": {Schema: in}}}
	return operation
}
