package core

import "time"

// TokenKind is whom a token stands for.
type TokenKind string

// The kinds of token. A viewer can only read.
const (
	TokenOwner   TokenKind = "owner"
	TokenViewer  TokenKind = "viewer"
	TokenBridge  TokenKind = "bridge"
	TokenSession TokenKind = "session"
)

// TokenStatus is active or revoked.
type TokenStatus string

// The statuses of a token.
const (
	TokenActive  TokenStatus = "active"
	TokenRevoked TokenStatus = "revoked"
)

// The names of the two tokens whose secrets lie in a workbench's home.
const (
	OwnerTokenName  = "owner"
	BridgeTokenName = "local"
)

// Token is a credential. Only a hash of its secret is stored.
type Token struct {
	// ID is the token's name, unique among the active ones. A bridge is known by its token's name.
	ID        string      `json:"id"`
	Status    TokenStatus `json:"status"`
	Kind      TokenKind   `json:"kind"`
	SessionID SessionID   `json:"session_id,omitzero"`
	CreatedAt time.Time   `json:"created_at"`
	RevokedAt time.Time   `json:"revoked_at,omitzero"`
	Hash      string      `json:"-"`
}

// IssuedToken is a new token. Secret is given this once: a repeat of the request lacks it.
type IssuedToken struct {
	Token
	Secret string `json:"secret,omitempty"`
}

// TokenCreate describes a new token.
type TokenCreate struct {
	Name string `json:"name"`
	Kind string `json:"kind,omitempty" doc:"viewer (the default), owner or bridge"`
}

// TokenList chooses tokens: the active ones, unless All is set.
type TokenList struct {
	All bool `json:"all,omitempty"`
}

// Credentials are what a request says of its caller.
type Credentials struct {
	Secret string
	// Session narrows the owner's token to the session with this name or id.
	Session string
	// Host is set when the caller runs inside an agent program, and NativeID is that program's
	// own id for the conversation, if it has one. Such a caller is never the owner.
	Host     string
	NativeID string
}
