// Package soak holds one test: clients and real agent programs work while the server and the
// bridge are killed and the link between them fails, and a checker then looks for what was lost
// or repeated. docs/faults.md describes it.
package soak
