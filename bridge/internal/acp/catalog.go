package acp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"wb/bridge/internal/host"
)

// briefly runs the agent for one job, which needs an ability.
func (d *dialect) briefly(ctx context.Context, spec host.Spec, ability host.Ability, job func(*agent) error) error {
	a, err := d.start(ctx, spec, nil)
	if err != nil {
		return err
	}
	defer a.Close()
	if err := a.require(ability); err != nil {
		return err
	}
	return job(a)
}

func (a *agent) require(ability host.Ability) error {
	if reason := a.cannot(ability); reason != "" {
		return fmt.Errorf("%w: %s", host.ErrUnsupported, reason)
	}
	return nil
}

func (d *dialect) discover(ctx context.Context, spec host.Spec) (found []host.Native, err error) {
	err = d.briefly(ctx, spec, host.AbilityDiscover, func(a *agent) error {
		dirs := []string{spec.Session.Directory}
		if spec.Session.Directory == "" && d.directories != nil {
			dirs = d.directories(spec.Env)
		}
		for _, dir := range dirs {
			listed, err := a.list(ctx, dir)
			if err != nil {
				return err
			}
			found = append(found, listed...)
		}
		return nil
	})
	slices.SortStableFunc(found, func(x, y host.Native) int { return y.UpdatedAt.Compare(x.UpdatedAt) })
	return found, err
}

// list returns the stored conversations: those in dir, unless that is empty.
func (a *agent) list(ctx context.Context, dir string) ([]host.Native, error) {
	var request sdk.ListSessionsRequest
	if dir != "" {
		request.Cwd = &dir
	}
	var found []host.Native
	for {
		page, err := call[sdk.ListSessionsResponse](ctx, a, sdk.AgentMethodSessionList, request)
		if err != nil {
			return nil, fmt.Errorf("list the conversations of %s: %w", a.name, err)
		}
		for _, session := range page.Sessions {
			updated, _ := time.Parse(time.RFC3339, value(session.UpdatedAt)) // Zero is unknown.
			found = append(found, host.Native{ID: string(session.SessionId), Title: value(session.Title), Directory: session.Cwd, UpdatedAt: updated})
		}
		if next := value(page.NextCursor); next == "" || next == value(request.Cursor) {
			return found, nil
		}
		request.Cursor = page.NextCursor
	}
}

// models starts a conversation, since only that is told the choices.
func (d *dialect) models(ctx context.Context, spec host.Spec) (models []host.Model, err error) {
	err = d.briefly(ctx, spec, host.AbilityModels, func(a *agent) error {
		request := sdk.NewSessionRequest{Cwd: workingDirectory(spec), McpServers: []sdk.McpServer{}}
		created, err := call[sdk.NewSessionResponse](ctx, a, sdk.AgentMethodSessionNew, request)
		if err != nil {
			return fmt.Errorf("list the models of %s: %w", d.name, err)
		}
		option := modelOption(created.ConfigOptions)
		if option == nil {
			return fmt.Errorf("%w: this version of %s offers no choice of model", host.ErrUnsupported, d.name)
		}
		choices := []sdk.SessionConfigSelectOption(value(option.Options.Ungrouped))
		for _, group := range value(option.Options.Grouped) {
			choices = append(choices, group.Options...)
		}
		for _, choice := range choices {
			models = append(models, host.Model{ID: string(choice.Value), Name: choice.Name, Default: choice.Value == option.CurrentValue})
		}
		return nil
	})
	return models, err
}

func modelOption(options []sdk.SessionConfigOption) *sdk.SessionConfigOptionSelect {
	for _, option := range options {
		if option.Select != nil && value(option.Select.Category) == sdk.SessionConfigOptionCategoryModel {
			return option.Select
		}
	}
	return nil
}

func (d *dialect) archive(ctx context.Context, spec host.Spec) error {
	return d.putAway(ctx, spec, host.AbilityArchive, sdk.AgentMethodSessionArchive)
}

func (d *dialect) delete(ctx context.Context, spec host.Spec) error {
	return d.putAway(ctx, spec, host.AbilityDelete, sdk.AgentMethodSessionDelete)
}

func (d *dialect) putAway(ctx context.Context, spec host.Spec, ability host.Ability, method string) error {
	return d.briefly(ctx, spec, ability, func(a *agent) error {
		_, err := call[struct{}](ctx, a, method, map[string]string{"sessionId": spec.Session.NativeID})
		if errors.Is(err, host.ErrNoConversation) {
			return nil
		}
		return err
	})
}

// value reads an optional field of the protocol.
func value[T any](field *T) (v T) {
	if field != nil {
		v = *field
	}
	return v
}
