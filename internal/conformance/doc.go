// Package conformance holds one suite of tests that every pinned host must pass,
// through the real server and bridge. Only the model is scripted.
package conformance
