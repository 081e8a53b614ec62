// Package webui holds the dashboard's build, which is committed so that installing wb needs no Node.
// `make web` renews it from src.
package webui

import (
	"embed"
	"io/fs"
)

//go:embed dist
var build embed.FS

// Files gives index.html and what it loads.
func Files() fs.FS {
	files, _ := fs.Sub(build, "dist") // Sub fails only on a malformed name.
	return files
}
