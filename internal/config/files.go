package config

import (
	"fmt"
	"slices"
	"strings"
)

// Files says what the person may do with sessions' files through this bridge.
type Files struct {
	// Access is off, read or edit. Empty means read.
	Access string `toml:"access"`
}

// Readable reports whether folders may be listed and files read.
func (c *Files) Readable() bool { return !strings.EqualFold(c.Access, "off") }

// Editable reports whether files may be saved.
func (c *Files) Editable() bool { return strings.EqualFold(c.Access, "edit") }

func (c *Files) check() error {
	if !slices.Contains([]string{"", "off", "read", "edit"}, strings.ToLower(c.Access)) {
		return fmt.Errorf("files.access is %q; use off, read or edit", c.Access)
	}
	return nil
}
