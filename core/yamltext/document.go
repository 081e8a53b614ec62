package yamltext

import (
	"errors"
	"fmt"
	"io"
)

// DecodeOne reads a file that holds one document. An error starts with name, and the line if it has
// one. Shape says what the file should hold.
func DecodeOne(name, text, shape string, target any) error {
	if err := CheckLimits(text); err != nil {
		return fmt.Errorf("%s %w; %s", name, err, shape)
	}
	decoder := NewDecoder(text)
	if err := decoder.Decode(target); errors.Is(err, io.EOF) {
		return fmt.Errorf("%s is empty; %s", name, shape)
	} else if err != nil {
		return errors.New(name + Describe(text, shape, err))
	}
	var second any
	if err := decoder.Decode(&second); second != nil || err != nil && !errors.Is(err, io.EOF) {
		return fmt.Errorf("%s holds more than one document; give each a file of its own", name)
	}
	return nil
}
