package store

type topics struct{ *conn }
