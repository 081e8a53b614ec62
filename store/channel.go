package store

type channels struct{ *conn }
