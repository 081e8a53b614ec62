package store

type usage struct{ *conn }
