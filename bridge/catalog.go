package bridge

import (
	"context"

	"wb/bridge/internal/host"
	"wb/core"
)

func (b *bridge) models(j *job, result *core.OrderResult) error {
	p, spec, err := b.prepare(j.Session)
	if err == nil {
		err = b.require(p.Name, host.AbilityModels, p.Models != nil)
	}
	if err != nil {
		return err
	}
	return promptly(j.ctx, func(ctx context.Context) error {
		models, err := p.Models(ctx, spec)
		result.Details = &core.OrderDetails{}
		for _, model := range models {
			result.Details.Models = append(result.Details.Models, core.Model(model))
		}
		return err
	})
}

// discover tells the server of no conversation outside the allowed directories.
func (b *bridge) discover(j *job, result *core.OrderResult) error {
	p, spec, err := b.prepare(j.Session)
	if err == nil {
		err = b.require(p.Name, host.AbilityDiscover, p.Discover != nil)
	}
	if err != nil {
		return err
	}
	spec.Session.Directory = ""
	return promptly(j.ctx, func(ctx context.Context) error {
		all, err := p.Discover(ctx, spec)
		result.Details = &core.OrderDetails{}
		for _, native := range all {
			if native.Directory == "" || b.allows(native.Directory) != nil {
				continue
			}
			found := core.Discovered{ID: native.ID, Title: native.Title, Directory: native.Directory, UpdatedAt: native.UpdatedAt}
			if native.Held {
				found.Open = new(true)
			}
			result.Details.Discovered = append(result.Details.Discovered, found)
		}
		return err
	})
}
