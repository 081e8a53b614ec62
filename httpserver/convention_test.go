package httpserver

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"wb/core"
)

// docs/api.md states these conventions, and their exceptions.
func TestEveryFieldIsNamedByTheConventions(t *testing.T) {
	registry := openAPI((&server{workbench: &core.Workbench{}}).useCases()).Components.Schemas
	snakeCase := regexp.MustCompile(`^[a-z][a-z0-9]*(_[a-z0-9]+)*$`)
	if len(registry.Map()) < 100 {
		t.Fatalf("the document has only %d types", len(registry.Map()))
	}
	for schema := range registry.Map() {
		for name, kind := range jsonFields(registry.TypeFromRef("#/components/schemas/" + schema)) {
			isTime, isSessionID := kind == reflect.TypeFor[time.Time](), kind == reflect.TypeFor[core.SessionID]()
			switch {
			case !snakeCase.MatchString(name):
				t.Errorf("%s.%s is not in snake_case", schema, name)
			case isTime && name != "at" && name != "eta" && !strings.HasSuffix(name, "_at"):
				t.Errorf("%s.%s is a time, so its name should end in _at", schema, name)
			case kind == reflect.TypeFor[time.Duration]():
				t.Errorf("%s.%s would be in nanoseconds; give a number whose name ends in _seconds", schema, name)
			case name != "id" && name != "native_id" && isSessionID != strings.HasSuffix(name, "_id"):
				t.Errorf("%s.%s is a %s, but a name ends in _id exactly when it holds a session's id", schema, name, kind)
			}
		}
	}
}

func TestEveryListHoldsObjectsWithAnIDAndAStatus(t *testing.T) {
	exempt := []string{"Event", "Model", "Discovered", "StickySession", "OrderSession"}
	lists := 0
	for _, r := range (&server{workbench: &core.Workbench{}}).useCases() {
		if !strings.HasPrefix(r.out.Name(), "List[") {
			continue
		}
		lists++
		item := jsonFields(r.out)["items"].Elem()
		fields := jsonFields(item)
		if has := fields["id"] != nil && fields["status"] != nil; has == slices.Contains(exempt, item.Name()) {
			t.Errorf("%s lists %s, which should either have an id and a status or be exempt", r.path, item.Name())
		}
	}
	if lists < 20 {
		t.Errorf("only %d routes give a list", lists)
	}
}

func jsonFields(t reflect.Type) map[string]reflect.Type {
	fields := map[string]reflect.Type{}
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			if fields[name] = field.Type; field.Type.Kind() == reflect.Pointer {
				fields[name] = field.Type.Elem()
			}
		}
	}
	return fields
}
