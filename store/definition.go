package store

type definitions struct{ *conn }
