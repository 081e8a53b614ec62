package config

type ACPBridge struct{}

func (c *ACPBridge) check() error { return nil }
