package config

type Feishu struct{}

func (c *Feishu) check() error { return nil }

func (c *Feishu) expandPaths(func(key string, path *string)) {}
