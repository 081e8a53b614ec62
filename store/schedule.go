package store

type schedules struct{ *conn }
