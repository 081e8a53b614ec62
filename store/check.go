package store

type checks struct{ *conn }
