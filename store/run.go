package store

type runs struct{ *conn }
