package config

import (
	"errors"

	"wb/core"
)

// Patience is core.Patience as it is written. An empty length is core's default.
type Patience struct {
	Deputy       Span `toml:"deputy"`
	Controller   Span `toml:"controller"`
	Person       Span `toml:"person"`
	OutOfContact Span `toml:"out_of_contact"`
}

// Core gives the lengths as the workbench takes them.
func (p Patience) Core() core.Patience {
	return core.Patience{Deputy: p.Deputy.Or(0), Controller: p.Controller.Or(0), Person: p.Person.Or(0), OutOfContact: p.OutOfContact.Or(0)}
}

func (p Patience) check() error {
	return errors.Join(p.Deputy.check("patience.deputy"), p.Controller.check("patience.controller"),
		p.Person.check("patience.person"), p.OutOfContact.check("patience.out_of_contact"))
}
