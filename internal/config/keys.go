package config

import (
	"reflect"
	"strings"
)

// keysBeside lists the keys that may stand where an unknown one does.
func keysBeside(unknown []string) string {
	table, place := reflect.TypeFor[Config](), "the keys"
	for i, name := range unknown {
		next := member(table, name)
		if next == nil {
			break
		}
		for next.Kind() == reflect.Slice || next.Kind() == reflect.Pointer {
			next = next.Elem()
		}
		table, place = next, "the keys of ["+strings.Join(unknown[:i+1], ".")+"]"
	}
	var names []string
	for _, field := range settings(table) {
		names = append(names, keyOf(field))
	}
	return place + " are " + strings.Join(names, ", ")
}

func member(table reflect.Type, name string) reflect.Type {
	if table.Kind() == reflect.Map {
		return table.Elem()
	}
	for _, field := range settings(table) {
		if strings.EqualFold(keyOf(field), name) {
			return field.Type
		}
	}
	return nil
}

func settings(table reflect.Type) (fields []reflect.StructField) {
	if table.Kind() != reflect.Struct {
		return nil
	}
	for _, field := range reflect.VisibleFields(table) {
		if key := keyOf(field); key != "" && key != "-" {
			fields = append(fields, field)
		}
	}
	return fields
}

func keyOf(field reflect.StructField) string {
	key, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
	return key
}
