package core

import (
	"context"
	"strings"
	"time"
)

// specRequest tells an agent how to hand in a spec.
const specRequest = "Write a spec in Markdown, and hand it in with `wb spec add NAME --file FILE --submit`. Build nothing until the person has signed it off."

// SpecService holds the use cases of specs and plans.
type SpecService struct{ engine *engine }

// List gives a page of versions, without their text.
func (s SpecService) List(ctx context.Context, actor Actor, in SpecList) (List[Spec], error) {
	return read(ctx, s.engine, actor, mayRead, "list specs", func(tx *tx) (list List[Spec], err error) {
		window, err := in.window()
		if err != nil {
			return list, err
		}
		var filter SpecFilter
		if filter.Statuses, err = parseChoices("spec status", in.Status, SpecDraft, SpecApproved, SpecExecuting, SpecCompleted, SpecSuperseded); err != nil {
			return list, err
		}
		if filter.Statuses == nil && !in.All {
			filter.Statuses = []SpecStatus{SpecDraft, SpecApproved, SpecExecuting, SpecCompleted}
		}
		if strings.TrimSpace(in.Kind) != "" {
			if filter.Kind, err = parseChoice("kind of spec", in.Kind, SpecKindSpec, SpecKindPlan); err != nil {
				return list, err
			}
		}
		list, err = tx.Specs.List(filter, window)
		return sequenced(tx, list, err)
	})
}

// Show gives a version by its id, or the newest of a name.
func (s SpecService) Show(ctx context.Context, actor Actor, in Ref) (SpecDetail, error) {
	return read(ctx, s.engine, actor, mayRead, "read a spec", func(tx *tx) (detail SpecDetail, err error) {
		if detail.Spec, err = valueOf(tx.findSpec(in.ID)); err != nil {
			return detail, err
		}
		if detail.Text, _, err = tx.Specs.Text(detail.ID); err != nil {
			return detail, err
		}
		if detail.Comments, err = tx.Specs.Comments(detail.ID); err != nil {
			return detail, err
		}
		versions, err := tx.Specs.List(SpecFilter{Name: detail.Name}, Window{})
		if err != nil {
			return detail, err
		}
		detail.Versions, detail.Verbs = versions.Items, []string{}
		if tx.permitSpecChange(&detail.Spec) == nil {
			detail.Verbs = append(detail.Verbs, "revise")
			if detail.SignoffStatus != DecisionOpen && tx.requireSignable(&detail.Spec) == nil {
				detail.Verbs = append(detail.Verbs, "submit")
			}
		}
		if actor.may(mayNote) {
			detail.Verbs = append(detail.Verbs, "comment")
		}
		detail.Work, _, err = tx.briefs(TaskFilter{IDs: detail.Tasks}, 0)
		return detail, err
	})
}

func (tx *tx) spec(id SpecID) (*Spec, error) {
	spec, err := tx.Specs.Get(id)
	if err == nil && spec == nil {
		err = Errorf(NotFound, "there is no spec %s; see `wb spec list --all`", id)
	}
	return spec, err
}

// findSpec takes an id, or a name for its newest version.
func (tx *tx) findSpec(name string) (*Spec, error) {
	if id, err := parseSpecID(name); err == nil {
		return tx.spec(id)
	}
	spec, err := tx.newestSpec(name)
	if err == nil && spec == nil {
		err = Errorf(NotFound, "there is no spec named %q; see `wb spec list`", clip(name, maxNameChars))
	}
	return spec, err
}

// newestSpec gives the last version of a name that has one of the statuses, if any are given, or nil.
func (tx *tx) newestSpec(name string, statuses ...SpecStatus) (*Spec, error) {
	if name = strings.TrimSpace(name); name == "" {
		return nil, Errorf(Invalid, "name a spec; see `wb spec list`")
	}
	list, err := tx.Specs.List(SpecFilter{Name: name, Statuses: statuses}, Window{Limit: 1})
	if err != nil || len(list.Items) == 0 {
		return nil, err
	}
	return &list.Items[0], nil
}

// specWrittenSince gives the newest version whose text a session saved at or after a time, or nil.
func (tx *tx) specWrittenSince(session SessionID, since time.Time) (*Spec, error) {
	list, err := tx.Specs.List(SpecFilter{Author: session}, Window{})
	for _, spec := range list.Items {
		if spec.Edited.ByID == session && !spec.Edited.At.Before(since) {
			return &spec, err
		}
	}
	return nil, err
}

func (tx *tx) eachSpec(filter SpecFilter, do func(*Spec) error) error {
	list, err := tx.Specs.List(filter, Window{})
	for i := 0; err == nil && i < len(list.Items); i++ {
		err = do(&list.Items[i])
	}
	return err
}
