package skill

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
)

// seal ends a file with a comment that holds a digest of the rest. Any version of wb can then
// tell its own file from one that the person changed, with no record kept elsewhere.
func seal(path string, body []byte) []byte {
	comment := "# %s %x\n"
	if filepath.Ext(path) == ".md" {
		comment = "<!-- %s %x -->\n"
	}
	digest := sha256.Sum256(body)
	return fmt.Appendf(slices.Clone(body), comment, "wb updates this file until you edit it:", digest[:8])
}

// sealed reports whether content is exactly as some version of wb wrote it.
func sealed(path string, content []byte) bool {
	lastLine := bytes.LastIndexByte(bytes.TrimSuffix(content, []byte("\n")), '\n') + 1
	return bytes.Equal(content, seal(path, content[:lastLine]))
}
