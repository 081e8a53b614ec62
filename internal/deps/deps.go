//go:build deps

// Package deps keeps modules in go.mod that no package imports yet.
package deps

import (
	_ "github.com/coder/acp-go-sdk"
	_ "github.com/coder/websocket"
	_ "github.com/modelcontextprotocol/go-sdk/mcp"
)
