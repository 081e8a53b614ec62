package core

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

const shortestSecret = 20

// TokenService holds the use cases of tokens.
type TokenService struct{ engine *engine }

// NewSecret makes the secret of a token.
func NewSecret() string { return "wb_" + rand.Text() + rand.Text() }

func hashSecret(secret string) string {
	sum := sha256.Sum256([]byte(strings.TrimSpace(secret)))
	return hex.EncodeToString(sum[:])
}

// Adopt makes a secret from the workbench's home the token OwnerTokenName or BridgeTokenName, in
// place of any other of that name. So whoever can write the home can always get in. A secret that
// was revoked stays revoked.
func (s TokenService) Adopt(ctx context.Context, name, secret string) error {
	if len(strings.TrimSpace(secret)) < shortestSecret {
		return Errorf(Invalid, "the file of the %s token holds no token; delete it, and `wb up` makes a new one", name)
	}
	token := Token{ID: name, Kind: TokenBridge, Hash: hashSecret(secret)}
	if name == OwnerTokenName {
		token.Kind = TokenOwner
	}
	return s.engine.commit(ctx, system(), func(tx *tx) error {
		if known, err := tx.Tokens.ByHash(token.Hash); err != nil || known != nil {
			return err
		}
		if err := tx.revokeNamed(name); err != nil {
			return err
		}
		token.Status, token.CreatedAt = TokenActive, tx.now
		return tx.Tokens.Insert(token)
	})
}

// List gives the tokens, without their secrets.
func (s TokenService) List(ctx context.Context, actor Actor, in TokenList) (List[Token], error) {
	return read(ctx, s.engine, actor, mayOwn, "list tokens", func(tx *tx) (List[Token], error) {
		tokens, err := tx.Tokens.List(in.All)
		return sequenced(tx, wholeList(tokens), err)
	})
}

// Create makes a token, a viewer's unless another kind is named.
func (s TokenService) Create(ctx context.Context, actor Actor, in TokenCreate) (IssuedToken, error) {
	return issue(ctx, s.engine, actor, mayOwn, "create a token", in, func(tx *tx) (token Token, err error) {
		if token.ID, err = cleanName("token", in.Name); err != nil {
			return token, err
		}
		if _, err := parseSessionID(token.ID); err == nil {
			return token, Errorf(Invalid, "%q cannot name a token, since it reads as a session's id; choose another", token.ID)
		}
		if token.Kind, err = parseChoice("kind of token", cmp.Or(in.Kind, string(TokenViewer)), TokenViewer, TokenOwner, TokenBridge); err != nil {
			return token, err
		}
		existing, err := tx.Tokens.ByName(token.ID)
		if err == nil && existing != nil {
			err = Errorf(Conflict, "a token named %s exists already; choose another name, or rotate it", existing.ID)
		}
		tx.emitToken(token, "created")
		return token, err
	})
}

// Rotate gives a token a new secret. The old one stops working at once.
func (s TokenService) Rotate(ctx context.Context, actor Actor, in Ref) (IssuedToken, error) {
	return issue(ctx, s.engine, actor, mayOwn, "rotate a token", in, func(tx *tx) (Token, error) {
		old, err := tx.findToken(in.ID)
		if err != nil {
			return Token{}, err
		}
		tx.emitToken(*old, "rotated")
		return Token{ID: old.ID, Kind: old.Kind, SessionID: old.SessionID}, tx.revoke(old)
	})
}

// Revoke ends a token, and the streams that were opened with it.
func (s TokenService) Revoke(ctx context.Context, actor Actor, in Ref) (Token, error) {
	return write(ctx, s.engine, actor, mayOwn, "revoke a token", in, func(tx *tx) (Token, error) {
		token, err := tx.findToken(in.ID)
		if err != nil {
			return Token{}, err
		}
		if token.ID == OwnerTokenName {
			return Token{}, Errorf(Conflict, "revoking the home's own token would lock you out; use `wb token rotate %s`", OwnerTokenName)
		}
		tx.emitToken(*token, "revoked")
		err = tx.revoke(token)
		return *token, err
	})
}

// issue stores the token that describe gives, with a new secret. The secret is left out of what
// the idempotency key keeps.
func issue(ctx context.Context, e *engine, actor Actor, need access, action string, in any, describe func(*tx) (Token, error)) (IssuedToken, error) {
	secret := NewSecret()
	token, err := write(ctx, e, actor, need, action, in, func(tx *tx) (Token, error) {
		token, err := describe(tx)
		if err != nil {
			return token, err
		}
		token.Status, token.CreatedAt, token.Hash = TokenActive, tx.now, hashSecret(secret)
		return token, tx.Tokens.Insert(token)
	})
	if token.Hash == "" {
		secret = ""
	}
	return IssuedToken{Token: token, Secret: secret}, err
}

func (tx *tx) findToken(name string) (*Token, error) {
	token, err := tx.Tokens.ByName(strings.TrimSpace(name))
	if err == nil && token == nil {
		err = Errorf(NotFound, "there is no active token named %q; see `wb token list`", clip(name, maxNameChars))
	}
	return token, err
}

func (tx *tx) revokeNamed(name string) error {
	token, err := tx.Tokens.ByName(name)
	if err != nil || token == nil {
		return err
	}
	return tx.revoke(token)
}

func (tx *tx) revoke(token *Token) error {
	token.Status, token.RevokedAt = TokenRevoked, tx.now
	tx.afterCommit(func() {
		tx.engine.revocations.Add(1)
		tx.engine.ordered.raise()
		tx.engine.feed.changed.raise()
	})
	return tx.Tokens.Update(*token)
}

func (tx *tx) emitToken(token Token, kind string) {
	tx.emit(Event{Kind: "token." + kind, Subject: token.ID, Summary: string(token.Kind)})
}
