package config

import (
	"fmt"
	"strings"
	"time"

	"wb/core"
)

// Patience is core.Patience as it is written, with lengths such as "15m". An empty one is core's default.
type Patience struct {
	Deputy       string `toml:"deputy"`
	Controller   string `toml:"controller"`
	Person       string `toml:"person"`
	OutOfContact string `toml:"out_of_contact"`
}

// Core gives the lengths as the workbench takes them.
func (p Patience) Core() core.Patience {
	return core.Patience{Deputy: length(p.Deputy), Controller: length(p.Controller), Person: length(p.Person), OutOfContact: length(p.OutOfContact)}
}

func (p Patience) check() error {
	for _, setting := range [][2]string{{"deputy", p.Deputy}, {"controller", p.Controller}, {"person", p.Person}, {"out_of_contact", p.OutOfContact}} {
		if setting[1] != "" && length(setting[1]) <= 0 {
			return fmt.Errorf("patience.%s holds %q; write a length of time above zero, such as '90s', '15m' or '1h30m'", setting[0], setting[1])
		}
	}
	return nil
}

// length is 0 for text that is not one.
func length(text string) time.Duration {
	d, _ := time.ParseDuration(strings.ToLower(strings.Join(strings.Fields(text), "")))
	return d
}
