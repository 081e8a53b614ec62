package store

import "wb/core"

type versions struct{ *conn }

func versionColumns(v *core.Version) columns {
	return columns{
		{"name", &v.ID}, {"status", &v.Status}, {"goal", &v.Goal}, {"due", &v.Due},
		{"created_at", millis{&v.CreatedAt}}, {"release", asJSON{&v.Release}},
	}
}

func (s versions) Get(name string) (*core.Version, error) {
	return first(s.conn, "versions", versionColumns, "folded_name = ?", folded(name))
}

func (s versions) List() ([]core.Version, error) {
	return all(s.conn, fieldsOf(versionColumns), "SELECT "+namesOf(versionColumns)+" FROM versions ORDER BY position")
}

func (s versions) Insert(version core.Version, before string) error {
	position, err := scalar[int](s.conn, "SELECT coalesce((SELECT position FROM versions WHERE name = ?), count(*)) FROM versions", before)
	if err != nil {
		return err
	}
	if err := s.exec("UPDATE versions SET position = position + 1 WHERE position >= ?", position); err != nil {
		return err
	}
	_, err = s.insertRow("versions", append(versionColumns(&version), column{"folded_name", folded(version.ID)}, column{"position", position}))
	return err
}

func (s versions) Update(version core.Version) error {
	return s.updateRow("versions", versionColumns(&version), column{"name", version.ID})
}
