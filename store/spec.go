package store

type specs struct{ *conn }
