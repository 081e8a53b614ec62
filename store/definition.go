package store

import "wb/core"

type definitions struct{ *conn }

func (s definitions) List() ([]core.Definition, error) {
	return all(s.conn, func(d *core.Definition) []any { return []any{asJSON{d}} }, "SELECT body FROM definitions ORDER BY bridge, id")
}

func (s definitions) Files(bridge, revision string) (files []core.DefinitionFile, err error) {
	const query = "SELECT files FROM definitions WHERE bridge = ? AND revision = ? LIMIT 1"
	_, err = all(s.conn, func(*struct{}) []any { return []any{asJSON{&files}} }, query, bridge, revision)
	return files, err
}

func (s definitions) Replace(bridge string, shared []core.Definition) error {
	err := s.exec("DELETE FROM definitions WHERE bridge = ?", bridge)
	for i := 0; err == nil && i < len(shared); i++ {
		d := shared[i]
		d.Bridge, d.Files = bridge, nil
		_, err = s.insertRow("definitions", columns{{"bridge", bridge}, {"revision", d.Revision}, {"body", asJSON{d}}, {"files", asJSON{shared[i].Files}}})
	}
	return err
}
