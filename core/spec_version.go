package core

import (
	"cmp"
	"fmt"
	"strings"
)

func (tx *tx) storedSpecText(spec *Spec) (specText, error) {
	markdown, plan, err := tx.Specs.Text(spec.ID)
	return specText{markdown: markdown, title: spec.Title, digest: spec.Digest, plan: plan}, err
}

// rewriteSpec gives a draft a new text, or turns spec into the next version. A card that was open
// gives way to a new one, so that a card's id stands for one text.
func (tx *tx) rewriteSpec(spec *Spec, text specText) error {
	card, asked := spec.Signoff, spec.SignoffStatus == DecisionOpen
	if spec.Status != SpecDraft {
		*spec = Spec{Kind: spec.Kind, Name: spec.Name, Version: spec.Version + 1, Author: spec.Author, For: spec.For, Document: spec.Document}
	}
	if tx.actor.SessionID != 0 {
		spec.Author = tx.stamp()
	}
	spec.Signoff, spec.SignoffStatus = 0, ""
	if err := tx.writeDraft(spec, text); err != nil || !asked {
		return err
	}
	d, err := tx.findDecision(card.String())
	if err != nil {
		return err
	}
	if err := tx.drop(d, DecisionWithdrawn, spec.ID.String()+" has changed, and a new card asks for the new text"); err != nil {
		return err
	}
	return tx.askSignoff(spec, d.ExpiresAt)
}

func (tx *tx) writeDraft(spec *Spec, text specText) error {
	if err := text.fits(spec); err != nil {
		return err
	}
	spec.Status, spec.Title, spec.Digest, spec.Edited = SpecDraft, cmp.Or(text.title, spec.Name), text.digest, tx.stamp()
	kind := "revised"
	if spec.ID == 0 {
		if kind = "added"; spec.Version > 1 {
			spec.Author.At = tx.now
		}
		if err := tx.Specs.Insert(spec); err != nil {
			return err
		}
	}
	if err := tx.Specs.SetText(spec.ID, text.markdown, text.plan); err != nil {
		return err
	}
	return tx.recordSpec(spec, kind, "")
}

// followDocument links the newest version of a spec to a document, or takes in a new revision of it.
// Blank Markdown keeps the text. It gives the version that then follows the document.
func (tx *tx) followDocument(spec *Spec, markdown string, document SpecDocument) (*Spec, error) {
	spec, err := tx.findSpec(spec.Name)
	if err != nil {
		return nil, err
	}
	text, err := tx.storedSpecText(spec)
	if err == nil && strings.TrimSpace(markdown) != "" {
		text, err = readSpecText(markdown)
	}
	if err != nil {
		return nil, err
	}
	sameText, was := text.digest == spec.Digest, spec.Document
	spec.Document = &document
	switch {
	case sameText && was != nil && *was == document:
		return spec, nil
	case sameText && spec.Status != SpecDraft:
		return spec, tx.recordSpec(spec, "linked", document.URL)
	}
	return spec, tx.rewriteSpec(spec, text)
}

// recordSpec saves a spec, and says in an event what happened to it.
func (tx *tx) recordSpec(spec *Spec, kind, text string) error {
	tx.emitSpec(spec, kind, text)
	return tx.Specs.Update(spec)
}

func (tx *tx) emitSpec(spec *Spec, kind, text string) {
	tx.emit(Event{Kind: "spec." + kind, Subject: spec.ID.String(), SessionID: spec.Author.ByID, Summary: joinNonBlank(spec.label(), cmp.Or(text, spec.Title))})
}

func (s *Spec) label() string { return fmt.Sprintf("%s v%d", s.Name, s.Version) }
