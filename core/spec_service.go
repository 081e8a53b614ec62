package core

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"
)

// Add makes the first version of a name, as a draft.
func (s SpecService) Add(ctx context.Context, actor Actor, in SpecAdd) (Spec, error) {
	return s.change(ctx, actor, "add a spec", in, &in.Text, func(tx *tx, text specText) (_ *Spec, err error) {
		spec := &Spec{Kind: SpecKindSpec, Version: 1, Author: tx.stamp()}
		if spec.Name, err = tx.freeSpecName(in.Name); err != nil {
			return nil, err
		}
		if in.Plan || strings.TrimSpace(in.For) != "" || len(text.plan.Tasks) > 0 {
			spec.Kind = SpecKindPlan
		}
		if err := tx.aimPlan(spec, in.For); err != nil {
			return nil, err
		}
		if err := tx.writeDraft(spec, text); err != nil || !in.Submit {
			return spec, err
		}
		return spec, tx.askSignoff(spec, time.Time{})
	})
}

func (tx *tx) freeSpecName(name string) (string, error) {
	name, err := cleanName("spec", name)
	if err != nil {
		return "", err
	}
	if _, err := parseSpecID(name); err == nil {
		return "", Errorf(Invalid, "%q cannot name a spec, since it reads as an id; choose another", name)
	}
	holder, err := tx.newestSpec(name)
	if holder != nil {
		err = Errorf(Conflict, "the name %[1]s is taken by %[2]s; choose another, or change that one with `wb spec revise %[1]s`", holder.Name, holder.ID)
	}
	return name, err
}

// Revise rewrites a draft. For what is approved it starts the next version, and that one stays in
// force until the new one is approved. A change that changes nothing is no error.
func (s SpecService) Revise(ctx context.Context, actor Actor, in SpecRevise) (Spec, error) {
	return s.change(ctx, actor, "revise a spec", in, nonBlank(in.Text), func(tx *tx, text specText) (*Spec, error) {
		old, err := tx.specToChange(in.ID)
		if err != nil {
			return nil, err
		}
		if in.Digest != "" && !strings.EqualFold(strings.TrimSpace(in.Digest), old.Digest) {
			return nil, Errorf(Conflict, "%s has changed %s since you read it; see `wb spec show %[2]s`, and revise that", old.Edited.By, old.ID)
		}
		spec := new(*old)
		if err := tx.aimPlan(spec, in.For); err != nil {
			return nil, err
		}
		if text.markdown == "" {
			if strings.TrimSpace(in.For) == "" {
				return nil, Errorf(Invalid, "give the new text")
			}
			if text, err = tx.storedSpecText(old); err != nil {
				return nil, err
			}
		}
		if old.Document != nil && text.digest != old.Digest {
			spec.Document = &SpecDocument{ID: old.Document.ID, URL: old.Document.URL}
		}
		if text.digest != old.Digest || spec.For != old.For {
			err = tx.rewriteSpec(spec, text)
		}
		if err != nil || !in.Submit {
			return spec, err
		}
		return spec, tx.askSignoff(spec, time.Time{})
	})
}

// Submit opens the card on which the person signs a draft off. It has one open card at most.
func (s SpecService) Submit(ctx context.Context, actor Actor, in SpecSubmit) (Spec, error) {
	return s.change(ctx, actor, "submit a spec", in, nil, func(tx *tx, _ specText) (*Spec, error) {
		spec, err := tx.specToChange(in.ID)
		if err != nil {
			return nil, err
		}
		expires, err := tx.decisionExpiry(in.Expires)
		if err != nil {
			return nil, err
		}
		return spec, tx.askSignoff(spec, expires)
	})
}

// change runs do with the Markdown, if any is given, read outside the writer. It is first rehearsed
// together with a plan's approval, and undone, so that the author meets a plan's faults and not the person.
func (s SpecService) change(ctx context.Context, actor Actor, action string, in any, markdown *string, do func(*tx, specText) (*Spec, error)) (Spec, error) {
	var text specText
	err := actor.require(mayWork, action)
	if err == nil && markdown != nil {
		text, err = readSpecText(*markdown)
	}
	if err != nil {
		return Spec{}, err
	}
	wentWell := errors.New("undo the rehearsal")
	rehearsal := s.engine.commit(ctx, actor, func(tx *tx) error {
		spec, err := do(tx, text)
		if tx.actor = Owner(); err == nil && spec.Kind == SpecKindPlan && spec.Status == SpecDraft {
			_, err = tx.createPlanTasks(spec)
		}
		return cmp.Or(err, wentWell)
	})
	return write(ctx, s.engine, actor, mayWork, action, in, func(tx *tx) (Spec, error) {
		// A repeat of a key does not get this far, so its rehearsal may fail.
		if !errors.Is(rehearsal, wentWell) {
			return Spec{}, rehearsal
		}
		spec, err := do(tx, text)
		if err != nil {
			return Spec{}, err
		}
		return valueOf(tx.spec(spec.ID))
	})
}

func (tx *tx) specToChange(name string) (*Spec, error) {
	spec, err := tx.findSpec(name)
	if err != nil {
		return nil, err
	}
	return spec, tx.permitSpecChange(spec)
}

func (tx *tx) permitSpecChange(spec *Spec) error {
	need := mayPlan
	if spec.Author.ByID != 0 && spec.Author.ByID == tx.actor.SessionID {
		need = mayWork
	}
	if err := tx.actor.require(need, "change "+spec.ID.String()+", which "+spec.Author.By+" wrote"); err != nil {
		return err
	}
	newest, err := tx.newestSpec(spec.Name)
	if err == nil && newest.ID != spec.ID {
		err = Errorf(Conflict, "%s is version %d of %s, and %s is newer; work on that one", spec.ID, spec.Version, spec.Name, newest.ID)
	}
	return err
}

// aimPlan sets the spec that a plan carries out, if one is named. A name stands for its approved version.
func (tx *tx) aimPlan(plan *Spec, name string) error {
	if strings.TrimSpace(name) == "" {
		return nil
	}
	spec, err := tx.newestSpec(name, SpecApproved)
	if err == nil && spec == nil {
		spec, err = tx.findSpec(name)
	}
	if err != nil {
		return err
	}
	if plan.Kind != SpecKindPlan || spec.Kind != SpecKindSpec {
		return Errorf(Invalid, "only a plan is for a spec; %s is a %s, and %s a %s", plan.Name, plan.Kind, spec.Name, spec.Kind)
	}
	plan.For = spec.ID
	return nil
}
