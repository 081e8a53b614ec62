package core

import (
	"context"
	"strings"
)

// followed reports whether a spec's text is a revision of its document. Text that was since revised in wb is not.
func (d *SpecDocument) followed() bool { return d != nil && d.Revision != "" }

func (c ChatComment) origin() string { return c.Place.Document + "/" + c.Place.Comment }

// LinkSpec takes the text of a spec from a Feishu document, and has it follow that from now on.
func (s TopicService) LinkSpec(ctx context.Context, actor Actor, in SpecLink) (Spec, error) {
	const action = "link a spec to a document"
	if _, err := read(ctx, s.engine, actor, mayWork, action, func(tx *tx) (*Spec, error) { return tx.findSpec(in.ID) }); err != nil {
		return Spec{}, err
	}
	if s.engine.Channels.Chat == nil {
		return Spec{}, Errorf(Unsupported, "Feishu is off; add [feishu] with `wb config edit`, then run `wb restart`")
	}
	document, text, err := s.engine.Channels.Chat.Document(ctx, strings.TrimSpace(in.URL))
	if CodeOf(err) == Internal {
		err = Errorf(Conflict, "the document cannot be read: %v", err)
	}
	if err != nil {
		return Spec{}, err
	}
	return write(ctx, s.engine, actor, mayWork, action, in, func(tx *tx) (Spec, error) {
		spec, err := tx.findSpec(in.ID)
		if err != nil {
			return Spec{}, err
		}
		other, err := tx.specOfDocument(document.ID)
		if err != nil {
			return Spec{}, err
		}
		if other != nil && other.Name != spec.Name {
			return Spec{}, Errorf(Conflict, "that document is linked to the spec %s; its comments can go to only one", other.Name)
		}
		return valueOf(tx.followDocument(spec, text, document))
	})
}

// specOfDocument gives the newest version of the spec that is linked to a document, or nil.
func (tx *tx) specOfDocument(id string) (*Spec, error) {
	linked, err := tx.Specs.List(SpecFilter{Document: id}, Window{Limit: 1})
	if err != nil || len(linked.Items) == 0 {
		return nil, err
	}
	spec, err := tx.findSpec(linked.Items[0].Name)
	if err != nil || spec.Document == nil || spec.Document.ID != id {
		return nil, err
	}
	return spec, nil
}

// catchUp takes in the present revision of a document. A new one withdraws the open sign-off, and opens another.
func (e *engine) catchUp(ctx context.Context, id string) error {
	spec, err := read(ctx, e, system(), mayRead, "find a spec", func(tx *tx) (*Spec, error) { return tx.specOfDocument(id) })
	if err != nil || spec == nil || !spec.Document.followed() {
		return err
	}
	document, text, err := e.Channels.Chat.Document(ctx, spec.Document.URL)
	if err != nil || document == *spec.Document {
		return err
	}
	return e.commit(ctx, system(), func(tx *tx) error {
		spec, err := tx.specOfDocument(id)
		if err == nil && spec != nil && spec.Document.followed() {
			_, err = tx.followDocument(spec, text, document)
		}
		return err
	})
}

// passOnComment wakes a spec's author. A text that cannot be taken in does not keep the comment back.
func (h *hearing) passOnComment(ctx context.Context) error {
	text, err := h.Channels.Chat.CommentText(ctx, *h.Comment)
	if err != nil {
		return err
	}
	if err := h.catchUp(ctx, h.Place.Document); err != nil {
		h.Log.Warn("take in a document's revision", "error", err)
	}
	return h.finish(ctx, func(tx *tx) error {
		spec, err := tx.specOfDocument(h.Place.Document)
		if err != nil {
			return err
		}
		if spec == nil {
			return Errorf(NotFound, "no spec is linked to this document; link one with `wb spec link SPEC URL`")
		}
		_, err = tx.commentOnSpec(spec, SpecComment{Text: text, Origin: h.Comment.origin()})
		return err
	})
}

// answerInDocument posts the answer to a comment that was made in a document.
func (tx *tx) answerInDocument(asked, answer SpecComment) error {
	document, comment, found := strings.Cut(asked.Origin, "/")
	if !found || tx.engine.Channels.Chat == nil {
		return nil
	}
	return tx.postNote(ChatPlace{Document: document, Comment: comment}, ChatNote{Kind: "answer", Subject: answer.Text})
}
