package store

import "wb/core"

type uploads struct{ *conn }

func uploadColumns(a *core.Attachment) columns {
	return columns{{"id", &a.ID}, {"size", &a.Size}, {"media_type", &a.MediaType}}
}

func (s uploads) Get(id string) (*core.Attachment, error) {
	return first(s.conn, "uploads", uploadColumns, "id = ?", id)
}

func (s uploads) Data(id string) ([]byte, error) {
	return scalar[[]byte](s.conn, "SELECT data FROM uploads WHERE id = ?", id)
}

func (s uploads) Put(file core.Attachment, data []byte) error {
	return s.exec("INSERT OR IGNORE INTO uploads VALUES (?, ?, ?, coalesce(?, x''))", file.ID, file.Size, file.MediaType, data)
}
