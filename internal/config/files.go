package config

type Files struct{}

func (c *Files) check() error { return nil }
