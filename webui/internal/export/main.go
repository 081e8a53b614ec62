// Command export prints what the dashboard takes from Go: the OpenAPI document and the words.
package main

import (
	"encoding/json"
	"log"
	"os"

	"wb/httpserver" //nolint:depguard // It starts no server.
	"wb/internal/i18n"
)

func main() {
	document, err := httpserver.OpenAPI()
	if err != nil {
		log.Fatal(err)
	}
	words, chinese := map[string][2]string{}, i18n.Export(i18n.Chinese)
	for key, english := range i18n.Export(i18n.English) {
		words[key] = [2]string{english, chinese[key]}
	}
	if err := json.NewEncoder(os.Stdout).Encode(map[string]any{"openapi": json.RawMessage(document), "words": words}); err != nil {
		log.Fatal(err)
	}
}
