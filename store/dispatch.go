package store

type dispatches struct{ *conn }
