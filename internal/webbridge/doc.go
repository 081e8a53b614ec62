// Package webbridge gives the dashboard's browser tests a bridge with the pinned Codex and the fake
// model. It is a test binary because package agenttest needs one for its network namespace: the bridge
// runs in there, and reaches the browser's server through the unix socket.
package webbridge
