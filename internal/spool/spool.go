// Package spool keeps on disk what is too large to hold in memory.
package spool

import (
	"errors"
	"os"
)

// New opens a file in the temporary folder. It has no name, so it is gone once it is closed or its process is killed.
func New() (*os.File, error) {
	file, err := os.CreateTemp("", "wb-spool")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
