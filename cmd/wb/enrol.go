package main

import (
	"context"
	"crypto/rand"
	"os"
	"regexp"
	"strings"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/sshlink"
)

// workstationName has a random end, since two machines often have one name.
func workstationName() string {
	host, _ := os.Hostname()
	name := regexp.MustCompile(`[A-Za-z0-9][\w-]{0,23}`).FindString(host)
	if name == "" {
		name = "workstation"
	}
	return name + "-" + strings.ToLower(rand.Text()[:4])
}

// enrol gives a workstation an owner's and a bridge's token of its own, so that it can be revoked
// alone. A token that still works is kept, and so a running bridge is not cut off.
func enrol(ctx context.Context, as func(secret string) *client.Client, ownerSecret string, held sshlink.Enrolment) (*sshlink.Enrolment, error) {
	owner := as(ownerSecret)
	defer owner.Close()
	tokens, err := client.Call(ctx, owner, api.TokenList, core.TokenList{All: true})
	if err != nil {
		return nil, err
	}
	known, active := map[string]bool{}, map[string]bool{}
	for _, token := range tokens.Items {
		known[token.ID], active[token.ID] = true, active[token.ID] || token.Status == core.TokenActive
	}
	if held.Known && !known[held.Name] {
		return nil, core.Errorf(core.Conflict, "that is not the workbench which this home is connected to; give it a home of its own with `wb connect -w NEW-NAME ADDRESS`")
	}
	for kind, secret := range map[core.TokenKind]*string{core.TokenOwner: &held.Owner, core.TokenBridge: &held.Bridge} {
		name := held.Name
		if kind == core.TokenOwner {
			name += ".owner"
		}
		if caller, err := callerOf(ctx, as(*secret)); err == nil && caller.Name == name {
			continue
		} else if err != nil && core.CodeOf(err) != core.Unauthenticated {
			return nil, err
		}
		var issued core.IssuedToken
		if active[name] {
			issued, err = client.Call(ctx, owner, api.TokenRotate, core.Ref{ID: name})
		} else {
			issued, err = client.Call(ctx, owner, api.TokenCreate, core.TokenCreate{Name: name, Kind: string(kind)})
		}
		if err != nil {
			return nil, err
		}
		if *secret = issued.Secret; *secret == "" {
			return nil, core.Errorf(core.Unreachable, "the new token was lost on its way; run `wb connect` again")
		}
	}
	return &held, nil
}

// callerOf asks whose token c has, and closes c.
func callerOf(ctx context.Context, c *client.Client) (core.Caller, error) {
	defer c.Close()
	status, err := client.Call(ctx, c, api.Status, core.None{})
	return status.Caller, err
}
