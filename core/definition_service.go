package core

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strings"
	"time"
)

// A list that is to be fresh waits this long for the bridges, and then gives what is known.
const longestReread = 10 * time.Second

// DefinitionService holds the use cases of agents, crews and skills.
type DefinitionService struct{ engine *engine }

// List gives agents, crews and skills, by kind and name.
func (s DefinitionService) List(ctx context.Context, actor Actor, in DefinitionList) (List[Definition], error) {
	if in.Fresh && actor.may(mayWork) {
		s.reread(ctx)
	}
	return read(ctx, s.engine, actor, mayRead, "list definitions", func(tx *tx) (List[Definition], error) {
		all, err := tx.definitions()
		if err == nil && strings.TrimSpace(in.Kind) != "" {
			var kind DefinitionKind
			kind, err = parseDefinitionKind(in.Kind)
			all = slices.DeleteFunc(all, func(d Definition) bool { return d.Kind != kind })
		}
		for i := 0; err == nil && i < len(all); i++ {
			err = tx.presentDefinition(&all[i])
		}
		slices.SortStableFunc(all, func(a, b Definition) int {
			return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)))
		})
		return sequenced(tx, wholeList(all), err)
	})
}

// reread has the bridges share what they have now. One that fails to leaves its last word standing.
func (s DefinitionService) reread(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, longestReread)
	defer cancel()
	bridges, _ := read(ctx, s.engine, system(), mayRead, "list bridges", func(tx *tx) ([]Bridge, error) { return tx.Bridges.List() })
	for _, bridge := range bridges {
		_, _ = ask(ctx, s.engine, system(), mayRead, "read definitions", None{}, func(tx *tx) (Order, error) {
			return tx.definitionOrder(bridge.ID, DefinitionOrder{Verb: DefinitionVerbRead})
		})
	}
}

// Show gives a definition with its files.
func (s DefinitionService) Show(ctx context.Context, actor Actor, in DefinitionRef) (Definition, error) {
	return read(ctx, s.engine, actor, mayRead, "read a definition", func(tx *tx) (Definition, error) {
		d, err := tx.findDefinition(in, "")
		if err != nil {
			return Definition{}, err
		}
		return tx.wholeDefinition(d)
	})
}

func (tx *tx) wholeDefinition(d *Definition) (_ Definition, err error) {
	if d.Files, err = tx.Definitions.Files(d.Bridge, d.Revision); err == nil {
		err = tx.presentDefinition(d)
	}
	return *d, err
}

// Create has a bridge make a definition. It never replaces one.
func (s DefinitionService) Create(ctx context.Context, actor Actor, in DefinitionCreate) (Definition, error) {
	return s.change(ctx, actor, "create a definition", in, func(tx *tx) (Order, error) {
		wanted, err := in.order()
		if err != nil {
			return Order{}, err
		}
		bridge, err := tx.bridgeToCreateOn(strings.TrimSpace(in.Bridge))
		if err != nil {
			return Order{}, err
		}
		if host := wanted.Persona.Host; host != "" && !bridge.knowsHost(host) {
			return Order{}, Errorf(Invalid, "bridge %s knows no host called %q; see `wb session hosts`", bridge.ID, clip(host, 40))
		}
		if wanted.Kind == DefinitionAgent && bridge.knowsHost(wanted.Persona.Name) {
			return Order{}, Errorf(Conflict, "%s is the name of a host; choose another", wanted.Persona.Name)
		}
		if from := strings.TrimSpace(in.From); from != "" {
			if wanted.Files, err = tx.filesToCopy(wanted, from); err != nil {
				return Order{}, err
			}
		}
		return tx.definitionOrder(bridge.ID, wanted)
	})
}

func (in DefinitionCreate) order() (o DefinitionOrder, err error) {
	o.Verb, o.Persona.Host = DefinitionVerbCreate, strings.ToLower(strings.TrimSpace(in.Host))
	if o.Kind, err = parseDefinitionKind(in.Kind); err != nil {
		return o, err
	}
	if o.Persona.Name, err = cleanName("definition", in.Name); err != nil {
		return o, err
	}
	if o.Scope, err = parseChoice("scope to write in", cmp.Or(strings.TrimSpace(in.Scope), string(ScopeProject)), ScopeProject, ScopeUser); err != nil {
		return o, err
	}
	if strings.TrimSpace(in.Role) != "" {
		if o.Persona.Role, err = parseChoice("role", in.Role, RoleController, RoleDeputy, RoleExecutor, RoleLiaison); err != nil {
			return o, err
		}
	}
	if o.Kind != DefinitionAgent && o.Persona.Role != "" || o.Kind == DefinitionSkill && o.Persona.Host != "" {
		return o, Errorf(Invalid, "only an agent has a role, and only an agent or a crew has a host")
	}
	o.Persona.Description, err = cleanLine("the description", in.Description)
	return o, err
}

func (tx *tx) filesToCopy(wanted DefinitionOrder, from string) ([]DefinitionFile, error) {
	if wanted.Persona != (Persona{Name: wanted.Persona.Name}) {
		return nil, Errorf(Invalid, "a copy keeps its description, host and role; edit it afterwards")
	}
	prefix := string(wanted.Kind) + ":"
	original, err := tx.findDefinition(DefinitionRef{ID: prefix + strings.TrimPrefix(from, prefix)}, "")
	if err != nil {
		return nil, err
	}
	files, err := tx.Definitions.Files(original.Bridge, original.Revision)
	if slices.ContainsFunc(files, func(f DefinitionFile) bool { return f.Private }) {
		return nil, Errorf(Conflict, "the mcp.json of %s defines servers of its own, which wb does not write; copy %s by hand", original.Name, original.Folder)
	}
	return files, cmp.Or(err, original.Fault())
}

func (tx *tx) bridgeToCreateOn(wanted string) (*Bridge, error) {
	bridges, err := tx.Bridges.List()
	bridges = slices.DeleteFunc(bridges, func(b Bridge) bool {
		return b.Status != BridgeOnline || wanted != "" && !strings.EqualFold(b.ID, wanted)
	})
	switch {
	case err != nil:
		return nil, err
	case len(bridges) == 0:
		return nil, Errorf(Conflict, "definitions are files on a bridge's machine, and no %s is online; start it with `wb up`", strings.TrimSpace("bridge "+clip(wanted, maxNameChars)))
	case len(bridges) > 1:
		return nil, Errorf(Invalid, "several bridges are online; name the one to keep it on, such as %s", bridges[0].ID)
	}
	return &bridges[0], nil
}

// Edit has a bridge change a definition's files.
func (s DefinitionService) Edit(ctx context.Context, actor Actor, in DefinitionEdit) (Definition, error) {
	return s.change(ctx, actor, "edit a definition", in, func(tx *tx) (_ Order, err error) {
		if in.Revision == "" || len(in.Files)+len(in.Remove) == 0 {
			return Order{}, Errorf(Invalid, "give the revision that you read, and a file to write or remove")
		}
		if err := withinListLimit("the files", len(in.Files)+len(in.Remove)); err != nil {
			return Order{}, err
		}
		files := slices.Clone(in.Files)
		for i := range files {
			if files[i].Text, err = cleanText(clip(files[i].Path, 80), files[i].Text); err != nil {
				return Order{}, err
			}
			files[i].Text += "\n"
		}
		return tx.orderOnDefinition(in.DefinitionRef, DefinitionOrder{Verb: DefinitionVerbEdit, Revision: in.Revision, Files: files, Remove: in.Remove})
	})
}

// Delete has a bridge take a definition away, and gives it as it was. Its sessions go on with what they had.
func (s DefinitionService) Delete(ctx context.Context, actor Actor, in DefinitionDelete) (Definition, error) {
	return s.change(ctx, actor, "delete a definition", in, func(tx *tx) (Order, error) {
		return tx.orderOnDefinition(in.DefinitionRef, DefinitionOrder{Verb: DefinitionVerbDelete, Revision: in.Revision})
	})
}

func (tx *tx) orderOnDefinition(ref DefinitionRef, wanted DefinitionOrder) (Order, error) {
	d, err := tx.findDefinition(ref, "")
	if err != nil {
		return Order{}, err
	}
	if d.Scope == ScopeBuiltin {
		return Order{}, Errorf(Conflict, "%s is built in; `wb %s new %[1]s --from %[1]s` makes a copy that takes its place", d.Name, d.Kind)
	}
	wanted.Kind, wanted.Folder = d.Kind, d.Folder
	return tx.definitionOrder(d.Bridge, wanted)
}

func (tx *tx) definitionOrder(bridge string, wanted DefinitionOrder) (Order, error) {
	bridges, err := tx.Bridges.List()
	if err == nil && !slices.ContainsFunc(bridges, func(b Bridge) bool { return b.ID == bridge && b.Status == BridgeOnline }) {
		err = Errorf(Conflict, "bridge %s, which has the files, is offline; start it with `wb up`, then try again", bridge)
	}
	order := tx.newBridgeOrder(OrderDefinition, bridge)
	order.Definition = &wanted
	return order, err
}

// change gives the definition as its bridge has shared it since, or else as the bridge's answer has it.
func (s DefinitionService) change(ctx context.Context, actor Actor, action string, in any, compose func(*tx) (Order, error)) (Definition, error) {
	order, err := ask(ctx, s.engine, actor, mayOwn, action, in, compose)
	if err != nil {
		return Definition{}, err
	}
	result := cmp.Or(order.Result.Details.Definition, &DefinitionResult{})
	if result.Definition == nil {
		return Definition{}, cmp.Or(result.Refusal, &Error{Code: Conflict, Message: "the bridge did not say what it changed"})
	}
	return read(ctx, s.engine, actor, mayOwn, action, func(tx *tx) (Definition, error) {
		all, err := tx.definitions()
		d := *result.Definition
		if i := slices.IndexFunc(all, func(now Definition) bool { return now.Bridge == order.Bridge && now.Folder == d.Folder }); i >= 0 {
			return tx.wholeDefinition(&all[i])
		}
		d.ID, d.Status, d.Bridge, d.Verbs = string(d.Kind)+":"+d.Name, DefinitionOK, order.Bridge, []string{}
		return d, err
	})
}

func (tx *tx) learnOfDefinitions(order *StoredOrder, result OrderResult) error {
	if answer := result.Details.Definition; answer != nil && answer.Definition != nil {
		d := answer.Definition
		done := map[DefinitionVerb]string{DefinitionVerbCreate: "created", DefinitionVerbEdit: "edited", DefinitionVerbDelete: "deleted"}
		tx.emit(Event{Kind: "definition." + done[order.Definition.Verb], Subject: string(d.Kind) + ":" + d.Name, Summary: d.Folder})
	}
	return nil
}

// Share records the calling bridge's definitions in place of those that it had.
func (s DefinitionService) Share(ctx context.Context, actor Actor, in DefinitionShare) (None, error) {
	actor.Key = "" // A repeat changes nothing.
	return write(ctx, s.engine, actor, mayBridge, "share definitions", None{}, func(tx *tx) (None, error) {
		before, err := tx.Definitions.List()
		before = slices.DeleteFunc(before, func(d Definition) bool { return d.Bridge != actor.Name })
		same := slices.EqualFunc(before, in.Definitions, func(known, now Definition) bool {
			now.Bridge, now.Files = known.Bridge, nil
			return reflect.DeepEqual(known, now)
		})
		if err != nil || same {
			return None{}, err
		}
		// That a new bridge has what is built in is no news.
		if len(before) > 0 || slices.ContainsFunc(in.Definitions, func(d Definition) bool { return d.Scope != ScopeBuiltin }) {
			tx.emit(Event{Kind: "definition.changed", Subject: actor.Name})
		}
		return None{}, tx.Definitions.Replace(actor.Name, in.Definitions)
	})
}
