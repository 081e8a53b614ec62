package store

import "wb/core"

type tokens struct{ *conn }

func tokenColumns(t *core.Token) columns {
	return columns{
		{"hash", &t.Hash}, {"name", &t.ID}, {"status", &t.Status}, {"kind", &t.Kind}, {"session", &t.SessionID},
		{"created_at", millis{&t.CreatedAt}}, {"revoked_at", millis{&t.RevokedAt}},
	}
}

func (s tokens) ByHash(hash string) (*core.Token, error) {
	return first(s.conn, "tokens", tokenColumns, "hash = ?", hash)
}

func (s tokens) ByName(name string) (*core.Token, error) {
	return first(s.conn, "tokens", tokenColumns, "folded_name = ? AND status = 'active'", folded(name))
}

func (s tokens) List(revokedToo bool) ([]core.Token, error) {
	return every(s.conn, "tokens", tokenColumns, "? OR status = 'active' ORDER BY id", revokedToo)
}

func (s tokens) Insert(token core.Token) error {
	_, err := s.insertRow("tokens", append(tokenColumns(&token), column{"folded_name", folded(token.ID)}))
	return err
}

func (s tokens) Update(token core.Token) error {
	return s.updateRow("tokens", tokenColumns(&token), column{"hash", token.Hash})
}
