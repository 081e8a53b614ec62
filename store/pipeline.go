package store

type pipelines struct{ *conn }
