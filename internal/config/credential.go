package config

import (
	"fmt"
	"os"
	"strings"

	"wb/internal/textfile"
)

// credential reads the secret that key_env or key_file names. It is empty if neither is set.
func credential(key, variable, path string) (string, error) {
	if variable != "" {
		if value := strings.TrimSpace(os.Getenv(variable)); value != "" {
			return value, nil
		}
		return "", fmt.Errorf("%s_env names a variable that is not set for the server; export it, then run `wb restart`", key)
	}
	if path == "" {
		return "", nil
	}
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("%s_file: %w", key, err)
	}
	defer func() { _ = file.Close() }()
	text, err := textfile.Read(file, path, 1<<20)
	if text = strings.TrimSpace(text); err == nil && (text == "" || strings.Contains(text, "\n")) {
		err = fmt.Errorf("%s_file: %s must hold the secret on one line, and nothing else", key, path)
	}
	return text, err
}

// countSet counts the settings that are not empty.
func countSet(values ...string) (n int) {
	for _, value := range values {
		if value != "" {
			n++
		}
	}
	return n
}
