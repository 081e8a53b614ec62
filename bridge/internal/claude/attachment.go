package claude

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"unicode/utf8"

	"wb/bridge/internal/host"
)

const (
	// maxImage is what fits the API's 5 MB once encoded. A refused image would fail every later turn too.
	maxImage = 3_750_000
	// maxText keeps one file from filling the context.
	maxText = 64 << 10
)

// attachments puts images and short texts in the message. Any other file is
// named by its path, where the agent may read it unasked.
func attachments(files []host.File) ([]object, error) {
	var blocks []object
	for _, file := range files {
		info, err := os.Stat(file.Path)
		var data []byte
		if err == nil && info.Size() <= maxImage {
			data, err = os.ReadFile(file.Path)
		}
		if err != nil {
			return nil, fmt.Errorf("read the attachment %s: %w", file.Name, err)
		}
		note := fmt.Sprintf("The file %q is attached, at %s", file.Name, file.Path)
		switch kind := http.DetectContentType(data); {
		case kind == "image/png", kind == "image/jpeg", kind == "image/gif", kind == "image/webp":
			source := object{"type": "base64", "media_type": kind, "data": base64.StdEncoding.EncodeToString(data)}
			blocks = append(blocks, object{"type": "image", "source": source})
		case info.Size() <= maxText && utf8.Valid(data) && !bytes.ContainsRune(data, 0):
			note += ". It holds:\n" + string(data)
		}
		blocks = append(blocks, object{"type": "text", "text": note})
	}
	return blocks, nil
}
