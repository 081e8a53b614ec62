package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// checkSpelling refuses a top-level key that is written in two letter cases. The decoder takes both
// for one, and a [[Notify]] then replaces every [[notify]] before it.
func checkSpelling(text string) error {
	var settings map[string]any
	if err := toml.Unmarshal([]byte(text), &settings); err != nil {
		return err
	}
	seen := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if other := seen[strings.ToLower(key)]; other != "" {
			return fmt.Errorf("%s and %s are one key; write it one way", other, key)
		}
		seen[strings.ToLower(key)] = key
	}
	return nil
}
