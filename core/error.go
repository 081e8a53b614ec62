package core

import (
	"errors"
	"fmt"
)

// Code is the kind of a refusal. Programs branch on it.
type Code string

// The error codes. Unreachable is given by clients, never by the server.
const (
	Internal        Code = "internal"
	Invalid         Code = "invalid"
	TooLarge        Code = "too_large"
	NotFound        Code = "not_found"
	Conflict        Code = "conflict"
	Unsupported     Code = "unsupported"
	Unauthenticated Code = "unauthenticated"
	Forbidden       Code = "forbidden"
	Unreachable     Code = "unreachable"
)

// Error is a refusal that the caller can act on. Message says what to do next.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	// Storage marks an Internal error of the server's disk or database, which says nothing against the request.
	Storage bool `json:"storage,omitempty"`
	// LoginNeeded marks an Unreachable error of a link that has stopped trying until the person logs in again.
	LoginNeeded bool `json:"login_needed,omitempty"`
}

func (e *Error) Error() string { return e.Message }

// Errorf makes an *Error.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// CodeOf classifies an error. It is empty for nil, and Internal for anything but a refusal.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return Internal
}

// NeedsLogin reports whether an error lasts until the person logs in again.
func NeedsLogin(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.LoginNeeded
}
