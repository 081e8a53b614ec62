package store

import (
	"time"

	"wb/core"
)

type keys struct{ *conn }

func keyColumns(r *core.KeyedResult) columns {
	return columns{{"at", millis{&r.At}}, {"request", &r.Request}, {"response", &r.Response}}
}

func (s keys) Get(actor, key string) (*core.KeyedResult, error) {
	return first(s.conn, "keyed_results", keyColumns, "actor = ? AND key = ?", actor, key)
}

func (s keys) Put(actor, key string, result core.KeyedResult) error {
	return s.replaceRow("keyed_results", append(keyColumns(&result), column{"actor", actor}, column{"key", key}))
}

func (s keys) DeleteBefore(limit time.Time) error {
	return s.exec("DELETE FROM keyed_results WHERE at < ?", millis{&limit})
}
