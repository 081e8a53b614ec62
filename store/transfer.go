package store

type transfers struct{ *conn }
