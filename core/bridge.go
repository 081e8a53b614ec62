package core

import "time"

// Bridge is a workstation's link to the workbench.
type Bridge struct {
	// ID is the name of the bridge's token.
	ID     string       `json:"id"`
	Status BridgeStatus `json:"status"`
	BridgeHello
	// StatusAt is when it took its status; zero if the server stopped while it was online.
	StatusAt time.Time `json:"status_at,omitzero"`
	// AlarmAt is when its being offline becomes an incident.
	AlarmAt time.Time `json:"-"`
}

// BridgeStatus is online or offline.
type BridgeStatus string

// The statuses of a bridge.
const (
	BridgeOnline  BridgeStatus = "online"
	BridgeOffline BridgeStatus = "offline"
)

// BridgeHello is what a bridge says of itself on connecting.
type BridgeHello struct {
	Machine string `json:"machine"`
	Version string `json:"version"`
	Hosts   []Host `json:"hosts"`
}
