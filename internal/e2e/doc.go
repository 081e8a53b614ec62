// Package e2e tests wb as a person meets it: the real binary, its TUI in a
// terminal emulator and the real agent programs, with only the model scripted.
package e2e
