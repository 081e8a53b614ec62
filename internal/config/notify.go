package config

type Notify []struct{}

func (c *Notify) check() error { return nil }

func (c *Notify) expandPaths(func(key string, path *string)) {}
