package config

type Repos map[string]struct{}

func (c *Repos) check() error { return nil }

func (c *Repos) expandPaths(func(key string, path *string)) {}
